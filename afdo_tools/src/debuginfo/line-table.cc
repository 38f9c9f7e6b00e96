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

#include "debuginfo/line-table.h"

#include <dwarf.h>
#include "hashtab.h"

namespace afdo {

/* Read the directories and files of a table before DWARF 5 from IN.  Both are
   numbered from 1, and directory 0 is DIRECTORY.  */

void
line_table::read_old_entries (cursor &in, const char *directory)
{
  m_directories.push_back ({ directory, 0, 0, {} });
  for (const char *name; *(name = in.c_string ());)
    m_directories.push_back ({ name, 0, 0, {} });
  m_files.push_back ({ "", 0, 0, {} });
  for (const char *name; *(name = in.c_string ());)
    {
      m_files.push_back ({ name, in.uleb (), 0, {} });
      in.uleb ();
      in.uleb ();
    }
}

/* Read a list of directories or files in DWARF 5 from IN.  */

std::vector<line_table::file_entry>
line_table::read_entries (cursor &in, const line_sections &sections) const
{
  std::vector<std::pair<uint64_t, uint64_t>> fields (in.u8 ());
  for (auto &field : fields)
    field = { in.uleb (), in.uleb () };
  std::vector<file_entry> entries;
  for (uint64_t count = in.uleb (); count && !fields.empty () && !in.failed ();
       count--)
    {
      file_entry entry = { "", 0, 0, {} };
      for (auto [content, form] : fields)
	{
	  const char *text = "";
	  uint64_t number = 0;
	  switch (form)
	    {
	    case DW_FORM_string:
	      text = in.c_string ();
	      break;
	    case DW_FORM_strp:
	    case DW_FORM_line_strp:
	      number = m_is_64_bit ? in.u64 () : in.u32 ();
	      text = cursor (slice ((form == DW_FORM_strp ? sections.str
							  : sections.line_str),
				    number))
		       .c_string ();
	      break;
	    case DW_FORM_udata:
	      number = in.uleb ();
	      break;
	    case DW_FORM_data1:
	      number = in.u8 ();
	      break;
	    case DW_FORM_data2:
	      number = in.u16 ();
	      break;
	    case DW_FORM_data4:
	      number = in.u32 ();
	      break;
	    case DW_FORM_data8:
	      number = in.u64 ();
	      break;
	    case DW_FORM_data16:
	      in.take (16);
	      break;
	    case DW_FORM_block:
	      in.take (in.uleb ());
	      break;
	    default:
	      in.fail ();
	    }
	  if (content == DW_LNCT_path)
	    entry.name = text;
	  else if (content == DW_LNCT_directory_index)
	    entry.directory = number;
	}
      entries.push_back (entry);
    }
  return entries;
}

line_table::line_table (const line_sections &sections, uint64_t offset,
			const char *directory)
  : m_swapped (sections.swapped)
{
  cursor section (slice (sections.line, offset), m_swapped);
  uint64_t length = section.u32 ();
  m_is_64_bit = length == UINT32_MAX;
  cursor unit (section.take (m_is_64_bit ? section.u64 () : length), m_swapped);
  unsigned version = unit.u16 ();
  if (version >= 5)
    unit.take (2);
  cursor in (unit.take (m_is_64_bit ? unit.u64 () : unit.u32 ()), m_swapped);
  m_program = unit.take (unit.left ());

  m_address_unit = in.u8 ();
  if (version >= 4)
    in.u8 ();
  m_default_is_stmt = in.u8 ();
  m_line_base = int8_t (in.u8 ()); // NOLINT(bugprone-signed-char-misuse)
  m_line_range = in.u8 ();
  m_opcode_base = in.u8 ();
  m_operand_counts = in.take (m_opcode_base - 1);
  if (version >= 5)
    {
      m_directories = read_entries (in, sections);
      m_files = read_entries (in, sections);
    }
  else
    read_old_entries (in, directory);
  m_failed = in.failed () || version < 2 || version > 5 || !m_line_range;
}

uint32_t
line_table::file_hash (uint64_t index)
{
  if (index >= m_files.size ())
    return 0;
  file_entry &file = m_files[index];
  if (!file.hash)
    file.hash = htab_hash_string (lbasename (file.name));
  return file.hash;
}

void
line_table::describe_file (uint64_t index, declaration &function)
{
  if (index >= m_files.size ())
    return;
  file_entry &file = m_files[index];
  if (file.path.empty ())
    {
      std::string path = file.name;
      auto prefix = [&] (uint64_t i) {
	if (path[0] != '/' && i < m_directories.size ()
	    && *m_directories[i].name)
	  path = m_directories[i].name + ("/" + path);
      };
      if (file.directory)
	prefix (file.directory);
      prefix (0);
      file.path = identifier (path);
    }
  function.path = file.path;
  function.file = file_hash (index);
}

namespace {

/* Sifts the rows of a line table as they are decoded.  */

class row_collector
{
public:
  row_collector (std::span<const address_range> wanted, line_rows &result)
    : m_wanted (wanted), m_result (result)
  {
    result.rows.clear ();
    result.sequences.clear ();
    result.shows_markers = false;
  }

  void add (const line_row &row)
  {
    if (m_is_empty)
      m_start = row.address;
    else if (row.address < m_address)
      m_is_ordered = false;
    if (!m_result.shows_markers)
      m_result.shows_markers
	= row.address == m_address && m_is_stmt && !row.is_stmt;
    m_is_empty = false;
    m_address = row.address;
    m_is_stmt = row.is_stmt;
    if (!m_stretch.contains (row.address))
      find_stretch ();
    if (m_is_wanted)
      m_result.rows.push_back (row);
  }

  /* End the sequence in hand at END.  */
  void end_sequence (uint64_t end)
  {
    size_t last = m_result.rows.size ();
    /* The addresses of discarded code can wrap round.  */
    if (!m_is_empty && m_is_ordered)
      m_result.sequences.push_back ({ { m_start, end }, m_first, last });
    m_first = last;
    m_is_empty = m_is_ordered = true;
  }

private:
  void find_stretch ();

  std::span<const address_range> m_wanted;
  line_rows &m_result;
  /* The sequence in hand, and its last row.  */
  size_t m_first = 0;
  bool m_is_empty = true, m_is_ordered = true;
  uint64_t m_start = 0, m_address = 0;
  bool m_is_stmt = false;
  /* The wanted range, or the gap between two, that has M_ADDRESS.  */
  address_range m_stretch = {};
  bool m_is_wanted = false;
};

} // namespace

void
row_collector::find_stretch ()
{
  size_t i = partition_index (m_wanted,
			      [address = m_address] (const address_range &r) {
				return r.end <= address;
			      });
  uint64_t next = i < m_wanted.size () ? m_wanted[i].start : UINT64_MAX;
  m_is_wanted = i < m_wanted.size () && next <= m_address;
  m_stretch = m_is_wanted ? m_wanted[i]
			  : address_range{ i ? m_wanted[i - 1].end : 0, next };
}

bool
line_table::decode (std::span<const address_range> wanted, line_rows &result)
{
  row_collector collector (wanted, result);
  if (m_failed)
    return false;

  /* What each special opcode adds to the address and the line.  */
  struct
  {
    uint32_t address;
    int32_t line;
  } steps[256] = {};
  for (unsigned i = 0; i + m_opcode_base < 256; i++)
    steps[i + m_opcode_base] = { i / m_line_range * m_address_unit,
				 m_line_base + int (i % m_line_range) };

  const line_row initial = { 0, 1, 0, file_hash (1), 0, m_default_is_stmt };
  line_row row = initial;
  auto emit = [&] {
    collector.add (row);
    row.discriminator = 0;
  };

  cursor in (m_program, m_swapped);
  while (in.left ())
    {
      uint8_t opcode = in.u8 ();
      if (opcode >= m_opcode_base)
	{
	  row.address += steps[opcode].address;
	  row.line += steps[opcode].line;
	  emit ();
	  continue;
	}
      switch (opcode)
	{
	case 0:
	  {
	    cursor extended (in.take (in.uleb ()), m_swapped);
	    uint8_t operation = extended.u8 ();
	    if (operation == DW_LNE_set_address)
	      row.address
		= extended.left () == 4 ? extended.u32 () : extended.u64 ();
	    else if (operation == DW_LNE_set_discriminator)
	      row.discriminator = extended.uleb ();
	    else if (operation == DW_LNE_end_sequence)
	      {
		collector.end_sequence (row.address);
		row = initial;
	      }
	    break;
	  }
	case DW_LNS_copy:
	  emit ();
	  break;
	case DW_LNS_advance_pc:
	  row.address += in.uleb () * m_address_unit;
	  break;
	case DW_LNS_advance_line:
	  row.line += uint32_t (in.sleb ());
	  break;
	case DW_LNS_set_file:
	  row.file = file_hash (in.uleb ());
	  break;
	case DW_LNS_set_column:
	  row.column = in.uleb ();
	  break;
	case DW_LNS_negate_stmt:
	  row.is_stmt = !row.is_stmt;
	  break;
	case DW_LNS_const_add_pc:
	  row.address += steps[255].address;
	  break;
	case DW_LNS_fixed_advance_pc:
	  row.address += in.u16 ();
	  break;
	default:
	  for (unsigned i = m_operand_counts[opcode - 1]; i; i--)
	    in.uleb ();
	}
    }
  return !in.failed ();
}

} // namespace afdo
