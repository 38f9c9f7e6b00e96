/* The text form of a profile.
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

#ifndef AFDO_PROFILE_PROFILE_TEXT_H
#define AFDO_PROFILE_PROFILE_TEXT_H

#include "profile/profile.h"
#include "support/output-file.h"

namespace afdo {

/* Return true if DATA starts like the text form.  */
bool is_profile_text (bytes data);

/* Give EMIT the text form of SOURCE.  */
void profile_to_text (const profile &source, const byte_sink &emit);

/* Parse TEXT, which came from the file called NAME.  */
or_error<profile> profile_from_text (const char *name, bytes text);

} // namespace afdo

#endif
