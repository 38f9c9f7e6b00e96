/* What debug information says about one function.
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

#ifndef AFDO_DEBUGINFO_FUNCTION_INFO_H
#define AFDO_DEBUGINFO_FUNCTION_INFO_H

#include "binary/elf-file.h"
#include "support/identifier.h"

namespace afdo {

/* A row of a line table.  The last row at an address describes the code
   there.  */

struct line_row
{
  uint64_t address;
  uint32_t line;
  uint32_t discriminator;
  /* A hash of the file's base name: enough to tell if two are the same.  */
  uint32_t file;
  uint16_t column;
  bool is_stmt;
};

/* A function as its source declares it.  */

struct declaration
{
  /* The linkage name, or the plain one if there is none.  */
  identifier name;
  identifier path;
  /* As in line_row.  */
  uint32_t file;
  /* The line that a profile's offsets count from, or 0 if it is unknown.  */
  uint32_t line;
  uint16_t column;
};

/* A function's own body, or a copy of another that is inlined in it.  */

struct inline_frame
{
  declaration function;
  /* The frame that makes the call, or no_index.  */
  uint32_t parent;
  uint32_t call_line;
  uint32_t call_discriminator;
  /* The frame is entered at the row numbered ENTRY_VIEW at ENTRY.  */
  uint32_t entry_view;
  uint64_t entry;
};

/* Code that belongs to FRAME or to frames inside it.  An empty range holds
   statements that were left with no code.  */

struct frame_range
{
  address_range range;
  uint32_t frame;
};

/* The compilation unit that a function is in.  */

struct unit_info
{
  /* The source file that was compiled.  */
  identifier name;
  /* Where it was compiled.  */
  identifier directory;
  const char *language;
  /* The compiler and its options.  */
  identifier producer;
  /* The major version of GCC, or 0 for another compiler.  */
  unsigned gcc;
  /* True if rows that are is_stmt stand for GCC's statement markers, which
     stay in place, and are copied with their blocks, as code is optimized.  */
  bool has_markers;

  /* Return true if that GCC has the changes in gcc/afdo-series.  */
  bool is_mended () const
  {
    return gcc == 16
	   && std::string_view (producer.c_str ()).ends_with (" +afdo");
  }
};

/* Says whether to read the inside, which is the inlined frames and the rows, of
   the function that has the given ranges.  */
using inside_test = std::function<bool (const std::vector<address_range> &)>;

/* A function that has code of its own.  */

struct function_info
{
  /* The symbol, with any clone suffix.  */
  identifier name;
  /* The symbols of other functions that share the code but have no debug
     information for it.  */
  std::vector<identifier> aliases;
  /* How many function_info objects share the code, this one included.  */
  unsigned twins = 1;
  unit_info unit;
  /* The same, unless UNIT is one that link-time optimization made up.  */
  unit_info source_unit;
  uint64_t entry;
  /* By address.  A cold part is one of these.  */
  std::vector<address_range> ranges;
  /* The function's own first, and each before those inside it.  */
  std::vector<inline_frame> frames;
  /* Those of the inlined frames, by start.  */
  std::vector<frame_range> frame_ranges;
  /* By address, then in the order of the line table.  */
  std::vector<line_row> rows;
};

} // namespace afdo

#endif
