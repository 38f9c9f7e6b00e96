/* The language and compiler of a unit.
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

#include "debuginfo/unit-info.h"

namespace afdo {

static const char *
language_name (int code)
{
  /* These are C++17, C++20 and C17, which elfutils 0.188 does not name.  */
  const int newer_cxx[] = { 0x2a, 0x2b }, newer_c = 0x2c;
  switch (code == newer_cxx[0] || code == newer_cxx[1] ? DW_LANG_C_plus_plus
	  : code == newer_c			       ? DW_LANG_C
						       : code)
    {
    case DW_LANG_C:
    case DW_LANG_C89:
    case DW_LANG_C99:
    case DW_LANG_C11:
      return "C";
    case DW_LANG_C_plus_plus:
    case DW_LANG_C_plus_plus_03:
    case DW_LANG_C_plus_plus_11:
    case DW_LANG_C_plus_plus_14:
      return "C++";
    case DW_LANG_Fortran77:
    case DW_LANG_Fortran90:
    case DW_LANG_Fortran95:
    case DW_LANG_Fortran03:
    case DW_LANG_Fortran08:
      return "Fortran";
    case DW_LANG_Ada83:
    case DW_LANG_Ada95:
      return "Ada";
    case DW_LANG_ObjC:
      return "Objective-C";
    case DW_LANG_ObjC_plus_plus:
      return "Objective-C++";
    case DW_LANG_D:
      return "D";
    case DW_LANG_Go:
      return "Go";
    case DW_LANG_Modula2:
      return "Modula-2";
    case DW_LANG_Rust:
      return "Rust";
    default:
      return "unknown";
    }
}

unit_info
describe_unit (Dwarf_Die unit)
{
  const char *producer = string_attribute (unit, DW_AT_producer);
  /* As in "GNU C++17 12.2.0 -O2", but not the assembler's "GNU AS 2.40".  */
  unsigned gcc = 0;
  if (!strncmp (producer, "GNU ", 4) && strncmp (producer, "GNU AS ", 7) != 0)
    if (const char *version = strchr (producer + 4, ' '))
      gcc = strtoul (version, nullptr, 10);
  return { identifier (string_attribute (unit, DW_AT_name)),
	   identifier (string_attribute (unit, DW_AT_comp_dir)),
	   language_name (dwarf_srclang (&unit)),
	   identifier (producer),
	   gcc,
	   false };
}

} // namespace afdo
