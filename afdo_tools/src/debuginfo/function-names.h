/* Naming functions after their symbols.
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

#ifndef AFDO_DEBUGINFO_FUNCTION_NAMES_H
#define AFDO_DEBUGINFO_FUNCTION_NAMES_H

#include "binary/symbols.h"
#include "debuginfo/function-info.h"

namespace afdo {

/* Name each of FUNCTIONS after the right one of SYMBOLS, since a DIE has no
   clone suffix, and no mangled name if it has internal linkage.  Leave each
   function once, in order of entry points, and relate those that share code.  */
void name_functions (std::vector<function_info> &functions,
		     const symbol_table &symbols);

} // namespace afdo

#endif
