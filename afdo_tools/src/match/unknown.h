/* Telling GCC that new code is unknown, rather than cold.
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

#ifndef AFDO_MATCH_UNKNOWN_H
#define AFDO_MATCH_UNKNOWN_H

#include "match/reinline.h"
#include "match/remap.h"

namespace afdo {

/* Add unknown positions for the code of PROGRAM that is new, going by VERSIONS.  Return the tags of the functions that may
   well run, though they have no counts.  */
std::vector<identifier> allow_for_new_code (matched_program &program,
					    const version_pair &versions);

} // namespace afdo

#endif
