/* Finding the functions at given addresses.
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

#ifndef AFDO_DEBUGINFO_FUNCTIONS_H
#define AFDO_DEBUGINFO_FUNCTIONS_H

#include "binary/binary.h"
#include "debuginfo/function-info.h"

namespace afdo {

/* Return the functions of FILE that contain one of ADDRESSES and have debug
   information, in order of their entry points.  ADDRESSES is sorted.  By
   default the inside of each is read.  */
std::vector<function_info>
read_functions (const binary &file, const std::vector<uint64_t> &addresses,
		const inside_test &wants_inside = nullptr);

struct compiler_info
{
  /* The major version of the GCC that compiled most units, or 0 if it compiled
     none.  */
  unsigned gcc = 0;
  /* Whether some unit is_mended.  */
  bool is_mended = false;
};

compiler_info main_compiler (const binary &file);

} // namespace afdo

#endif
