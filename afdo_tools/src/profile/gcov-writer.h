/* Writing profiles as GCC reads them.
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

#ifndef AFDO_PROFILE_GCOV_WRITER_H
#define AFDO_PROFILE_GCOV_WRITER_H

#include "profile/gcov-tags.h"
#include "profile/profile.h"

namespace afdo {

/* Return SOURCE encoded in VERSION.  Before version 3, files and times are
   left out.  */
std::string encode_profile (const profile &source, unsigned version);

/* Make that the contents of PATH.  */
void write_profile (const std::string &path, const profile &source,
		    unsigned version);

} // namespace afdo

#endif
