/* Finding the source functions of a profile.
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

#ifndef AFDO_MATCH_PROFILE_OUTLINE_H
#define AFDO_MATCH_PROFILE_OUTLINE_H

#include "match/outline.h"

namespace afdo {

/* Name the instances and call targets of SOURCE by
   their tags in OLD, and return those tags.  OLD is the outline of its binary,
   or is empty; add to it the functions that it lacks, as far as SOURCE shows
   them.  NOW, the outline of the new binary, then tells which names are
   shared.  */
std::vector<identifier> tag_profile (profile &source, outline &old,
				     const outline &now);

/* Return the share of the counts in SOURCE, as tagged, that are on lines of the
   binary that OLD outlines.  */
double share_explained (const profile &source, const outline &old);

} // namespace afdo

#endif
