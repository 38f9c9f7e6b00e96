/* A binary, and the files that hold its debug information.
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

#include "binary/binary.h"
#include "binary/debuginfod.h"
#include "support/diagnostic.h"
#include "support/input-file.h"

#include <elfutils/libdwelf.h>
#include <zlib.h>

namespace afdo {

static const char system_debug_directory[] = "/usr/lib/debug";

static bool
has_dwarf (const elf_file &file)
{
  return file.debug_section ("info") && file.debug_section ("line");
}

static bool
has_instructions (const elf_file &file)
{
  return std::ranges::any_of (file.sections (), [] (const elf_section &s) {
    return s.is_code () && !s.data ().empty ();
  });
}

/* Return true unless DEBUG can be shown to have been split from some other
   build than STRIPPED.  */

static bool
belong_together (const elf_file &stripped, const elf_file &debug)
{
  if (!stripped.build_id ().empty () || !debug.build_id ().empty ())
    return stripped.build_id () == debug.build_id ();
  GElf_Word checksum;
  return !dwelf_elf_gnu_debuglink (stripped.handle (), &checksum)
	 || debug.image ().empty ()
	 || checksum
	      == crc32_z (0, debug.image ().data (), debug.image ().size ());
}

std::vector<std::string>
binary::build_id_paths (const std::string &build_id) const
{
  std::vector<std::string> paths;
  if (build_id.size () > 2)
    for (const std::string &directory : m_directories)
      paths.push_back (directory + "/.build-id/" + build_id.substr (0, 2) + "/"
		       + build_id.substr (2) + ".debug");
  return paths;
}

/* Look for the debug file among those that the user NAMED, then where GDB
   would.  */

void
binary::find_debug_file (const std::vector<std::string> &named)
{
  for (const std::string &path : named)
    or_fatal (elf_file::open (path));
  std::vector<std::string> paths = named;
  for (const std::string &path : build_id_paths (m_named->build_id ()))
    paths.push_back (path);
  GElf_Word checksum;
  if (const char *link
      = dwelf_elf_gnu_debuglink (m_named->handle (), &checksum))
    {
      std::string home = directory_of (real_path (m_named->path ()));
      paths.push_back (home + link);
      paths.push_back (home + ".debug/" + link);
      for (const std::string &directory : m_directories)
	{
	  paths.push_back (directory + home + link);
	  paths.push_back (directory + "/" + link);
	}
    }
  auto take = [&] (const std::string &path) {
    auto file = elf_file::open (path).value_or (nullptr);
    if (!file || !has_dwarf (*file))
      return false;
    if (belong_together (*m_named, *file))
      m_debug = std::move (file);
    else if (m_stale.empty ())
      m_stale = path;
    return bool (m_debug);
  };
  if (std::ranges::none_of (paths, take) && m_use_debuginfod
      && !has_dwarf (*m_named))
    take (fetch_debug_file (m_named->build_id ()));
}

binary::binary (const std::string &path, const debug_search &search)
  : binary (or_fatal (elf_file::open (path)), search)
{
}

binary::binary (std::unique_ptr<elf_file> file, const debug_search &search)
  : m_use_debuginfod (search.use_debuginfod), m_named (std::move (file))
{
  /* Each may also be where a debug package was unpacked.  */
  for (const std::string &directory : search.directories)
    m_directories.insert (m_directories.end (),
			  { directory, directory + system_debug_directory });
  m_directories.emplace_back (system_debug_directory);
  if (!has_dwarf (*m_named) || !search.files.empty ())
    find_debug_file (search.files);
  m_symbols = symbol_table (symbol_file ());
}

bool
binary::has_code () const
{
  return has_instructions (code ());
}

void
binary::try_code_from (const std::string &path)
{
  if (has_code () || !is_regular_file (path))
    return;
  auto file = elf_file::open (path).value_or (nullptr);
  if (file && has_instructions (*file) && belong_together (*file, *m_named))
    m_code = std::move (file);
}

bool
binary::has_debug_info () const
{
  return m_debug || has_dwarf (*m_named);
}

const elf_file &
binary::debug () const
{
  if (has_debug_info ())
    return m_debug ? *m_debug : *m_named;
  if (!m_stale.empty ())
    fatal (_ ("%s: the debug file %s is from another build; give the matching "
	      "one with --debug-file"),
	   name (), m_stale.c_str ());
  GElf_Word checksum;
  if (const char *link
      = dwelf_elf_gnu_debuglink (m_named->handle (), &checksum))
    fatal (_ ("%s: no debug information, and its debug file %s was not found; "
	      "install that, or give --debug-file or --debug-dir"),
	   name (), link);
  fatal (_ ("%s: no debug information; build it with -g and record again, or "
	    "give --debug-file"),
	 name ());
}

const elf_file &
binary::symbol_file () const
{
  return m_debug && m_debug->section (".symtab") ? *m_debug : *m_named;
}

std::unique_ptr<elf_file>
binary::open_supplement (const std::string &path,
			 const std::string &build_id) const
{
  std::string home = directory_of (real_path (debug ().path ()));
  std::vector<std::string> paths = build_id_paths (build_id);
  paths.push_back (path[0] == '/' ? path : home + path);
  paths.push_back (home + lbasename (path.c_str ()));
  /* A debug package may have been unpacked somewhere else than at the root.  */
  for (const std::string &directory : m_directories)
    paths.push_back (directory + "/"
		     + path.substr (path.starts_with (system_debug_directory)
				      ? strlen (system_debug_directory)
				      : 0));
  for (const std::string &candidate : paths)
    {
      auto file = elf_file::open (candidate).value_or (nullptr);
      if (file && (build_id.empty () || file->build_id () == build_id))
	return file;
    }
  if (m_use_debuginfod)
    if (auto file = elf_file::open (fetch_debug_file (build_id)))
      return *std::move (file);
  fatal (_ ("%s: part of its debug information is in %s, which is missing or "
	    "from another build; install that, or give --debug-dir"),
	 name (), path.c_str ());
}

} // namespace afdo
