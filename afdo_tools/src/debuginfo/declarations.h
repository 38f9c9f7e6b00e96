/* Finding where the functions in DIEs were declared.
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

#ifndef AFDO_DEBUGINFO_DECLARATIONS_H
#define AFDO_DEBUGINFO_DECLARATIONS_H

#include "debuginfo/dwarf-file.h"

#include <unordered_map>

namespace afdo {

struct die_attributes;

/* Follows DIEs back to their declarations, which may be in other units or
   files, and remembers the answers.  For use by one thread.  */

class declaration_cache
{
public:
  /* Start on UNIT, of FILE, whose DIEs are in FULL.  A split unit's lines and
     files are those of its skeleton.  */
  declaration_cache (const dwarf_file &file, Dwarf_Die unit, Dwarf_Die full)
    : m_file (file)
  {
    m_tables.emplace (full.cu, file.lines_of (unit));
  }

  /* Return the declaration of the function DIE.  */
  declaration of (Dwarf_Die die);

  /* Return the declaration of the function that REFERENCE refers to.  */
  declaration of (Dwarf_Attribute reference);

  /* Return the line table of the unit CU.  */
  line_table &lines_of (Dwarf_CU *cu);

private:
  void take_place (const die_attributes &, declaration &);
  void take_place_of_closure (Dwarf_Die function, declaration &);
  void take_place_of_class (Dwarf_Die function, declaration &);

  const dwarf_file &m_file;
  /* Keyed by the address of the DIE, since offsets repeat from file to
     file.  */
  std::unordered_map<const void *, declaration> m_declarations;
  std::unordered_map<Dwarf_CU *, line_table> m_tables;
};

/* The attributes of a DIE that we use, all read in one pass over it.  Those
   that it lacks have a code of 0.  */

struct die_attributes
{
  explicit die_attributes (Dwarf_Die &die);

  Dwarf_Attribute name = {}, linkage_name = {}, origin = {}, type = {};
  Dwarf_Attribute decl_file = {}, decl_line = {}, decl_column = {};
  Dwarf_Attribute call_line = {}, discriminator = {}, entry_pc = {},
		  entry_view = {};
};

/* Return the constant in ATTRIBUTE, or 0.  */
uint64_t constant_of (Dwarf_Attribute attribute);

} // namespace afdo

#endif
