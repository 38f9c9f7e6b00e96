/* Telling GCC what it would otherwise get wrong.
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

#ifndef AFDO_PROFILE_HINTS_H
#define AFDO_PROFILE_HINTS_H

#include "profile/dialect.h"

namespace afdo {

/* Append to EXTRAS what TARGET needs to know of the aliases of FUNCTION.  */
void add_alias_hints (const compiled_function &function, dialect target,
		      std::vector<function_profile> &extras);

/* Add to RESULT what TARGET needs in order to draw the right conclusions.  */
void add_hints (profile &result, dialect target);

/* Leave in SOURCE only what was measured.  */
void strip_hints (profile &source);

/* Likewise, but keep the requests for inlining, which suit any release.  */
void strip_release_hints (profile &source);

} // namespace afdo

#endif
