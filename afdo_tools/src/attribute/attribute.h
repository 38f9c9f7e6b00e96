/* Turning block counts into the profile of a function.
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

#ifndef AFDO_ATTRIBUTE_ATTRIBUTE_H
#define AFDO_ATTRIBUTE_ATTRIBUTE_H

#include "binary/binary.h"
#include "flow/flow-graph.h"
#include "profile/profile.h"

namespace afdo {

/* Return the counts of GRAPH by source position.  GRAPH is that of FUNCTION,
   which is in FILE.  */
instance attribute_function (const binary &file, const function_info &function,
			     const flow_graph &graph);

} // namespace afdo

#endif
