/* The numbers that mark the parts of a profile.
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

#ifndef AFDO_PROFILE_GCOV_TAGS_H
#define AFDO_PROFILE_GCOV_TAGS_H

#include "support/system.h"

namespace afdo {

constexpr unsigned newest_gcov_version = 3;

/* A position that GCC never looks up.  If it comes first in an instance, with a
   count of 0, it marks a hint.  */
constexpr uint32_t hint_key = 0x8000ffff;

constexpr uint32_t gcov_magic = 0x67636461;
constexpr uint32_t summary_tag = 0xa8000000;
constexpr uint32_t names_tag = 0xaa000000;
constexpr uint32_t functions_tag = 0xac000000;
constexpr uint32_t modules_tag = 0xae000000;
constexpr uint32_t working_set_tag = 0xaf000000;

} // namespace afdo

#endif
