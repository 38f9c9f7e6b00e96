/* Counts for code that we cannot decode.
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

#ifndef AFDO_FLOW_RAW_COUNTS_H
#define AFDO_FLOW_RAW_COUNTS_H

#include "flow/flow-graph.h"

namespace afdo {

/* Return a graph with no edges whose blocks have the COUNTS of FUNCTION as
   they stand: its executed ranges if USE_RANGES, otherwise its samples.  */
flow_graph raw_counts (const function_info &function,
		       const address_counts &counts, bool use_ranges);

} // namespace afdo

#endif
