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

#include "flow/time-model.h"

namespace afdo {

/* The count of an ordinary instruction that has one sample.  Inferred counts
   are fractions, and a profile holds integers.  */
static const double count_per_sample = 1000;

flow_evidence
time_evidence (const flow_graph &graph, const address_counts &counts)
{
  std::vector<double> samples (graph.instructions.size ());
  for_each_count (counts, sampled_address, graph.ranges,
		  [&] (const address_count &sample) {
		    uint32_t i = graph.instruction_at (sample.from);
		    if (i != no_index)
		      samples[i] = sample.count;
		  });

  flow_evidence evidence = { std::vector<observation> (graph.blocks.size ()),
			     {},
			     TUNE ("DISP", 0.5) };
  for (size_t b = 0; b < graph.blocks.size (); b++)
    for (uint32_t i = graph.blocks[b].first; i < graph.blocks[b].last; i++)
      {
	evidence.blocks[b].samples += samples[i];
	evidence.blocks[b].exposure += 1 / count_per_sample;
      }
  return evidence;
}

} // namespace afdo
