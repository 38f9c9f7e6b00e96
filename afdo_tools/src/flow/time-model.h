/* What samples of time say about execution counts.
   Copyright (C) 2027 Free Software Foundation, Inc.

This file is part of GCC.

GCC is free software; you can redistribute it and/or modify it under
the terms of the GNU General Public License as published by the Free
Software Foundation; either version 3, or (at your option) any later
version.

GCC is distributed in the hope that it will be useful, but WITHOUT ANY
WARRANTY; without even the implied warranty of MERCHANTABILITY or
FITNESS FOR A PARTICULAR PURPOSE.  See the GNU General Public License
for more details.

You should have received a copy of the GNU General Public License
along with GCC; see the file COPYING3.  If not see
<http://www.gnu.org/licenses/>.  */

#ifndef AFDO_FLOW_TIME_MODEL_H
#define AFDO_FLOW_TIME_MODEL_H

#include "flow/inference.h"

namespace afdo {

/* What the time in a callee says of the call at ADDRESS: that it ran COUNT
   times, with as much weight as INSTRUCTIONS instructions of the caller's.  */

struct call_evidence
{
  uint64_t address;
  double count;
  double instructions;
};

/* Return the evidence that the sampled addresses among COUNTS, and CALLS, give
   about the blocks of GRAPH.  The samples measure BASIS.  CALLS is in order of address.  */
flow_evidence time_evidence (const flow_graph &graph,
			     const address_counts &counts, sample_basis basis,
			     std::span<const call_evidence> calls);

/* Return the entry count that SAMPLES suggest for a function of usual length.  */
double typical_entries (uint64_t samples);

/* Return the evidence about the calls in GRAPHS, which have counts from their
   own samples alone, that comes from comparing callers with callees.  */
std::vector<call_evidence>
compare_calls (const std::vector<flow_graph> &graphs);

} // namespace afdo

#endif
