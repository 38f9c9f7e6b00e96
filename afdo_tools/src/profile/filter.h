/* Leaving things out of a profile.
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

#ifndef AFDO_PROFILE_FILTER_H
#define AFDO_PROFILE_FILTER_H

#include "profile/profile.h"

namespace afdo {

/* Remove from SOURCE the functions and inlined instances whose totals are
   below LEAST.  */
void prune (profile &source, uint64_t least);

/* Return true if the function NAME matches one of the shell PATTERNS, as it is
   or demangled, with or without its parameters and clone suffixes.  */
bool name_matches (identifier name, const std::vector<std::string> &patterns);

} // namespace afdo

#endif
