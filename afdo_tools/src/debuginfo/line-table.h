/* Decoding DWARF line tables.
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

#ifndef AFDO_DEBUGINFO_LINE_TABLE_H
#define AFDO_DEBUGINFO_LINE_TABLE_H

#include "debuginfo/function-info.h"
#include "support/cursor.h"

namespace afdo {

/* The sections that line tables refer to.  */

struct line_sections
{
  bytes line;
  bytes line_str;
  bytes str;
  bool swapped;
};

/* A sequence covers RANGE.  Those of its rows that were kept are FIRST up to
   but not including LAST, in order.  */

struct line_sequence
{
  address_range range;
  size_t first;
  size_t last;
};

/* What was wanted of a line table.  */

struct line_rows
{
  std::vector<line_row> rows;
  std::vector<line_sequence> sequences;
  /* True if anywhere in the table a row that is is_stmt has no code, and the
     next is not is_stmt.  That is how GCC's statement markers look.  */
  bool shows_markers = false;
};

/* The line table of one unit, in DWARF 2 to 5.  libdw has a decoder too, but
   it cuts discriminators to 24 bits, mixes up sequences that overlap, and
   takes several times as long.  */

class line_table
{
public:
  /* Read the header at OFFSET, for a unit compiled in DIRECTORY.  */
  line_table (const line_sections &sections, uint64_t offset,
	      const char *directory);

  bool failed () const { return m_failed; }

  /* Set the path and file of FUNCTION from the file numbered INDEX.  */
  void describe_file (uint64_t index, declaration &function);

  /* Set RESULT to the rows of the table that are in WANTED, whose ranges are
     in order and do not overlap.  Return false if it is damaged.  */
  bool decode (std::span<const address_range> wanted, line_rows &result);

private:
  struct file_entry
  {
    const char *name;
    uint64_t directory;
    /* These are worked out when first needed.  */
    uint32_t hash;
    identifier path;
  };

  void read_old_entries (cursor &, const char *directory);
  std::vector<file_entry> read_entries (cursor &, const line_sections &) const;
  uint32_t file_hash (uint64_t index);

  bool m_failed = true;
  bool m_swapped;
  bool m_is_64_bit = false;
  uint8_t m_address_unit = 1;
  bool m_default_is_stmt = true;
  int m_line_base = 0;
  uint8_t m_line_range = 1;
  uint8_t m_opcode_base = 1;
  bytes m_operand_counts;
  bytes m_program;
  std::vector<file_entry> m_directories;
  std::vector<file_entry> m_files;
};

} // namespace afdo

#endif
