/* Finding the calls that would repay inlining.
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

#ifndef AFDO_PROFILE_INLINABLE_H
#define AFDO_PROFILE_INLINABLE_H

#include "profile/assemble.h"

namespace afdo {

/* Set is_inlinable for the hottest calls among FUNCTIONS.  */
void mark_inlinable_calls (std::vector<compiled_function> &functions);

} // namespace afdo

#endif
