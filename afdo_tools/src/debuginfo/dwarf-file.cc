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

#include "debuginfo/dwarf-file.h"
#include "support/diagnostic.h"
#include "support/input-file.h"

#include <elfutils/version.h>

namespace afdo {

/* ELFCOMPRESS_ZSTD, which older headers lack.  */
static const unsigned zstd_compression = 2;

const char *
string_attribute (Dwarf_Die &die, unsigned name)
{
  Dwarf_Attribute attribute;
  const char *text = dwarf_formstring (dwarf_attr (&die, name, &attribute));
  return text ? text : "";
}

void
read_ranges (Dwarf_Die &die, std::vector<address_range> &ranges)
{
  Dwarf_Addr base, start, end;
  for (ptrdiff_t next = 0;
       (next = dwarf_ranges (&die, next, &base, &start, &end)) > 0;)
    if (start <= end)
      ranges.push_back ({ start, end });
}

/* Decompress the debug sections of FILE that we use, and hide the others.
   libdw would decompress them all, and pass over a failure in silence.  */

static void
prepare_sections (const elf_file &file)
{
  for (const elf_section &s : file.sections ())
    {
      GElf_Shdr header;
      GElf_Chdr compression;
      if (!std::string_view (s.name).starts_with (".debug_")
	  || !gelf_getshdr (s.handle, &header) || header.sh_type == SHT_NOBITS
	  || !gelf_getchdr (s.handle, &compression))
	continue;
      auto named = [&] (const char *prefix) {
	return std::string_view (s.name + strlen (".debug_"))
	  .starts_with (prefix);
      };
      if (named ("loc") || named ("mac") || named ("frame") || named ("pub")
	  || named ("gnu_pub") || named ("aranges"))
	{
	  header.sh_type = SHT_NOBITS;
	  gelf_update_shdr (s.handle, &header);
	}
      else if (elf_compress (s.handle, 0, 0) < 0)
	{
	  if (compression.ch_type == zstd_compression)
	    fatal (_ ("%s: reading its zstd-compressed debug information needs "
		      "elfutils 0.189 or later, with zstd support, and afdo "
		      "was built with 0.%d; rebuild afdo, or run 'objcopy "
		      "--decompress-debug-sections'"),
		   file.name (), _ELFUTILS_VERSION);
	  fatal (_ ("%s: cannot decompress %s: %s; copy or build it again"),
		 file.name (), s.name, elf_errmsg (-1));
	}
    }
}

/* Return the sections of FILE, which libdw has opened, for line tables.  */

static line_sections
line_sections_of (const elf_file &file)
{
  auto data = [&] (const char *kind) {
    const elf_section *section = file.debug_section (kind);
    return section ? section->data () : bytes ();
  };
  return { data ("line"), data ("line_str"), data ("str"), file.is_swapped () };
}

void
dwarf_file::damaged (const char *what) const
{
  fatal (_ (
	   "%s: the debug information is damaged (%s); copy or build it again"),
	 m_binary.debug ().name (), what);
}

Dwarf *
dwarf_file::open (const elf_file &file)
{
  prepare_sections (file);
  Dwarf *handle = dwarf_begin_elf (file.handle (), DWARF_C_READ, nullptr);
  if (!handle)
    damaged (dwarf_errmsg (-1));
  m_all_handles.push_back (handle);
  return handle;
}

/* Open the file that dwz made, if there is one.  libdw would take any file of
   the right name, and carry on without one.  */

void
dwarf_file::find_supplement ()
{
  const elf_file &file = m_binary.debug ();
  if (const elf_section *link = file.section (".gnu_debugaltlink"))
    {
      cursor in (link->data ());
      const char *path = in.c_string ();
      m_supplement
	= m_binary.open_supplement (path, to_hex (in.take (in.left ())));
    }
  else if (const elf_section *standard = file.debug_section ("sup"))
    {
      /* The name follows a version and a flag.  */
      m_supplement = m_binary.open_supplement (
	cursor (slice (standard->data (), 3)).c_string (), "");
    }
}

dwarf_file::dwarf_file (const binary &file, unsigned threads) : m_binary (file)
{
  while (m_handles.size () < threads)
    m_handles.push_back (open (file.debug ()));
  m_lines = line_sections_of (file.debug ());
  find_supplement ();
  if (!m_supplement)
    return;
  for (Dwarf *handle : m_handles)
    dwarf_setalt (handle, open (*m_supplement));
  m_supplement_lines = line_sections_of (*m_supplement);
}

dwarf_file::~dwarf_file ()
{
  for (Dwarf *handle : m_all_handles)
    dwarf_end (handle);
}

Dwarf_Die
dwarf_file::full_unit (Dwarf_Die unit) const
{
  uint8_t type;
  Dwarf_Die split = {};
  if (dwarf_cu_info (unit.cu, nullptr, &type, nullptr, &split, nullptr, nullptr,
		     nullptr))
    damaged (dwarf_errmsg (-1));
  if (type != DW_UT_skeleton)
    return unit;
  if (split.addr)
    return split;

  std::string name = string_attribute (unit, DW_AT_dwo_name);
  name += string_attribute (unit, DW_AT_GNU_dwo_name);
  std::string package = m_binary.debug ().path () + ".dwp";
  if (is_regular_file (package) && !_ELFUTILS_PREREQ (0, 191))
    fatal (_ ("%s: reading a DWARF package needs elfutils 0.191 or later, and "
	      "afdo was built with 0.%d; rebuild afdo, or keep the .dwo files"),
	   package.c_str (), _ELFUTILS_VERSION);
  std::string directory = string_attribute (unit, DW_AT_comp_dir);
  if (auto file
      = elf_file::open (name[0] == '/' ? name : directory + "/" + name))
    prepare_sections (**file);
  fatal (_ ("%s: part of its debug information is in %s, which is missing or "
	    "from another build; put that beside the binary or in %s"),
	 m_binary.name (), name.c_str (), directory.c_str ());
}

line_table
dwarf_file::lines_of (Dwarf_Die unit) const
{
  uint8_t type = 0;
  dwarf_cu_info (unit.cu, nullptr, &type, nullptr, nullptr, nullptr, nullptr,
		 nullptr);
  Dwarf_Attribute attribute;
  Dwarf_Word offset;
  if (type == DW_UT_split_type
      || dwarf_formudata (dwarf_attr (&unit, DW_AT_stmt_list, &attribute),
			  &offset))
    offset = UINT64_MAX;
  bool supplementary
    = m_supplement
      && dwarf_getelf (dwarf_cu_getdwarf (unit.cu)) == m_supplement->handle ();
  return line_table (supplementary ? m_supplement_lines : m_lines, offset,
		     string_attribute (unit, DW_AT_comp_dir));
}

} // namespace afdo
