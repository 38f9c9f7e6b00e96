/* Opening debug information with libdw.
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

#ifndef AFDO_DEBUGINFO_DWARF_FILE_H
#define AFDO_DEBUGINFO_DWARF_FILE_H

#include "binary/binary.h"
#include "debuginfo/line-table.h"

#include <dwarf.h>
#include <elfutils/libdw.h>

namespace afdo {

/* The debug information of a binary.  libdw fills its caches with no locking,
   so each thread has a handle of its own; all share one mapped file.  */

class dwarf_file
{
public:
  /* Open the debug information of FILE for THREADS threads.  */
  dwarf_file (const binary &file, unsigned threads);
  dwarf_file (const dwarf_file &) = delete;
  dwarf_file &operator= (const dwarf_file &) = delete;
  ~dwarf_file ();

  const binary &owner () const { return m_binary; }
  Dwarf *handle (unsigned worker) const { return m_handles[worker]; }

  /* Return the DIE whose children describe UNIT: its own, or that of its
     split unit.  It is a fatal error if a split unit cannot be read.  */
  Dwarf_Die full_unit (Dwarf_Die unit) const;

  /* Return the line table of UNIT, which has failed if there is none.  */
  line_table lines_of (Dwarf_Die unit) const;

  /* Stop, saying that the debug information is damaged in WHAT way.  */
  [[noreturn]] void damaged (const char *what) const;

private:
  Dwarf *open (const elf_file &file);
  void find_supplement ();

  const binary &m_binary;
  std::unique_ptr<elf_file> m_supplement;
  std::vector<Dwarf *> m_handles;
  std::vector<Dwarf *> m_all_handles;
  line_sections m_lines = {};
  line_sections m_supplement_lines = {};
};

/* Return the string in attribute NAME of DIE, or "".  */
const char *string_attribute (Dwarf_Die &die, unsigned name);

/* Append the address ranges of DIE to RANGES, in the order listed.  */
void read_ranges (Dwarf_Die &die, std::vector<address_range> &ranges);

} // namespace afdo

#endif
