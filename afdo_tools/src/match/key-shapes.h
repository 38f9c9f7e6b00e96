/* What a function's code shows of each source position.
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

#ifndef AFDO_MATCH_KEY_SHAPES_H
#define AFDO_MATCH_KEY_SHAPES_H

#include "attribute/locate.h"
#include "match/outline.h"

namespace afdo {

/* Give SHAPES, one for each frame, the keys of OCCURRENCES, which are in
   FUNCTION and its GRAPH.  */
void find_keys (const function_info &function, const flow_graph &graph,
		std::vector<occurrence> &&occurrences,
		const std::vector<source_shape *> &shapes);

} // namespace afdo

#endif
