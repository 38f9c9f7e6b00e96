/* Reading the sampled functions of one compilation unit.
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

#ifndef AFDO_DEBUGINFO_UNIT_READER_H
#define AFDO_DEBUGINFO_UNIT_READER_H

#include "debuginfo/declarations.h"

#include <array>

namespace afdo {

/* Reads units on behalf of one thread.  */

class unit_reader
{
public:
  unit_reader (const dwarf_file &file, const inside_test &wants_inside)
    : m_file (file), m_wants_inside (wants_inside)
  {
  }

  /* Return those functions of UNIT that contain one of WANTED, a sorted list
     of addresses in it.  Their names are those in the debug information.  */
  std::vector<function_info> read (Dwarf_Die unit,
				   const std::vector<uint64_t> &wanted);

private:
  /* Where to look for functions.  */
  enum class search
  {
    /* Outside any class or function.  */
    outside,
    /* Inside those, from a scope that is outside.  */
    going_inside,
    everywhere
  };

  int tag_of (Dwarf_Die &die);
  template <typename Visitor>
  const uint8_t *for_each_child (Dwarf_Die &parent, Visitor visit);
  const uint8_t *find_functions (Dwarf_Die &scope, search where,
				 unsigned depth);
  const uint8_t *read_function (Dwarf_Die &die);
  const uint8_t *read_scope (Dwarf_Die &scope, uint32_t frame, unsigned depth);
  uint32_t read_inlined_call (Dwarf_Die &die, uint32_t parent);
  unit_info source_unit_of (Dwarf_Die &function) const;
  void release_until (const void *end);

  const dwarf_file &m_file;
  const inside_test &m_wants_inside;
  /* The offset in the file up to which pages have been given back.  */
  size_t m_released = 0;

  /* The unit in hand.  */
  std::unique_ptr<declaration_cache> m_declarations;
  unit_info m_unit = {};
  const uint8_t *m_unit_end = nullptr;
  std::span<const uint64_t> m_wanted;
  /* For each of M_WANTED, whether its function has been found.  */
  std::vector<bool> m_found;
  /* Those functions whose insides are wanted, and the others.  */
  std::vector<function_info> m_functions, m_extents;
  /* The abbreviation that each code of one byte stands for, once met.  */
  std::array<Dwarf_Abbrev *, 128> m_abbreviations = {};
  line_rows m_lines;

  /* The frames of the function in hand, and their ranges.  */
  std::vector<inline_frame> m_frames;
  std::vector<frame_range> m_frame_ranges;

  /* The ranges of the DIE in hand.  */
  std::vector<address_range> m_ranges;
};

} // namespace afdo

#endif
