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

/* Return the evidence that the sampled addresses among COUNTS give about the
   blocks of GRAPH.  */
flow_evidence time_evidence (const flow_graph &graph,
			     const address_counts &counts);

} // namespace afdo

#endif
