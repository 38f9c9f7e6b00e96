/* Showing a call graph and its groups.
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

#ifndef AFDO_VIEW_GROUPS_VIEW_H
#define AFDO_VIEW_GROUPS_VIEW_H

#include "groups/call-graph.h"

namespace afdo {

/* Return the groups of PROGRAM, and the callers and callees of its TOP hottest
   functions.  */
std::string groups_as_text (const grouped_program &program, size_t top);
std::string groups_as_json (const grouped_program &program, size_t top);

/* Return the TOP heaviest edges of PROGRAM as a graph for Graphviz.  */
std::string groups_as_dot (const grouped_program &program, size_t top);

} // namespace afdo

#endif
