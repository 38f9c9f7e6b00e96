/* Putting together the functions that GCC split.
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

#ifndef AFDO_PROFILE_SPLIT_FUNCTIONS_H
#define AFDO_PROFILE_SPLIT_FUNCTIONS_H

#include "profile/assemble.h"

namespace afdo {

/* GCC splits a function into a header, which it inlines, and a part, which the
   header calls.  It reads the profile before that, and would inline the whole
   with counts for the header alone.  So move each such header in FUNCTION to
   HEADERS, to be added to the function that it is from, and leave a call.  */
void detach_headers (function_profile &function,
		     std::vector<function_profile> &headers);

/* Add each of HEADERS, which are in the order of FUNCTIONS, to the one of those
   that has its name, if there is one, and remove it.  */
void attach_headers (std::vector<compiled_function> &functions,
		     std::vector<std::vector<function_profile>> &headers);

} // namespace afdo

#endif
