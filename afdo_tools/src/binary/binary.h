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

#ifndef AFDO_BINARY_BINARY_H
#define AFDO_BINARY_BINARY_H

#include "binary/symbols.h"

namespace afdo {

/* Where to look for debug information that is not in the binary.  */

struct debug_search
{
  /* Files that the user named.  */
  std::vector<std::string> files;
  /* Directories laid out like /usr/lib/debug, which is tried last.  */
  std::vector<std::string> directories;
  /* Whether to ask debuginfod servers for what those lack.  */
  bool use_debuginfod = false;
};

class binary
{
public:
  /* Open the binary or debug file at PATH.  It is a fatal error if it is not
     a usable ELF file.  */
  binary (const std::string &path, const debug_search &search);

  /* Likewise for FILE, which is open.  */
  binary (std::unique_ptr<elf_file> file, const debug_search &search);

  /* The file as the user named it.  */
  const elf_file &named () const { return *m_named; }
  const char *name () const { return m_named->name (); }

  /* The file with the machine code; without it if has_code is false.  */
  const elf_file &code () const { return m_code ? *m_code : *m_named; }

  /* Return false if all we have is a separate debug file.  */
  bool has_code () const;

  /* Take the machine code from the file at PATH, if it is the same build.  */
  void try_code_from (const std::string &path);

  /* Return true if there is a file for debug to return.  */
  bool has_debug_info () const;

  /* Return the file with the debug information.  It is a fatal error if there
     is none.  */
  const elf_file &debug () const;

  /* Return the file into which dwz moved what debug shares with other files,
     given its PATH and BUILD_ID, which may be empty.  */
  std::unique_ptr<elf_file> open_supplement (const std::string &path,
					     const std::string &build_id) const;

  /* The file with the fullest symbol table, and the functions in that.  */
  const elf_file &symbol_file () const;
  const symbol_table &symbols () const { return m_symbols; }

private:
  std::vector<std::string> build_id_paths (const std::string &build_id) const;
  void find_debug_file (const std::vector<std::string> &named);

  std::vector<std::string> m_directories;
  bool m_use_debuginfod;
  std::unique_ptr<elf_file> m_named;
  std::unique_ptr<elf_file> m_code;
  std::unique_ptr<elf_file> m_debug;
  /* A file that was in the place of the debug file, but is another build's.  */
  std::string m_stale;
  symbol_table m_symbols;
};

} // namespace afdo

#endif
