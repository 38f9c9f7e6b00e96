/* ELF files.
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

#ifndef AFDO_BINARY_ELF_FILE_H
#define AFDO_BINARY_ELF_FILE_H

#include "support/system.h"

#include <gelf.h>

namespace afdo {

/* The addresses from START up to but not including END.  */

struct address_range
{
  uint64_t start;
  uint64_t end;

  bool contains (uint64_t address) const
  {
    return address >= start && address < end;
  }
};

struct elf_section
{
  const char *name;
  GElf_Shdr header;
  Elf_Scn *handle;

  bool is_code () const
  {
    return (header.sh_flags & SHF_EXECINSTR) && (header.sh_flags & SHF_ALLOC);
  }

  /* Return the contents, which are empty if the file lacks them.  */
  bytes data () const;
};

/* An executable, shared library, kernel module or debug file.  */

class elf_file
{
public:
  /* Open the file known as PATH, by way of LOCATION unless that is empty.  */
  static or_error<std::unique_ptr<elf_file>>
  open (const std::string &path, const std::string &location = "");
  elf_file (const elf_file &) = delete;
  elf_file &operator= (const elf_file &) = delete;
  ~elf_file ();

  const std::string &path () const { return m_path; }
  const char *name () const { return m_path.c_str (); }
  Elf *handle () const { return m_elf; }
  const GElf_Ehdr &header () const { return m_header; }
  bytes image () const { return m_image; }

  /* In hexadecimal, or empty.  */
  const std::string &build_id () const { return m_build_id; }

  /* Return a digest of the code and data, below 2^63, to stand in for a build id.
     Stripping the file does not change it.  It is 0 if the file lacks them.  */
  uint64_t checksum () const;

  /* The segments that are loaded for execution.  */
  const std::vector<GElf_Phdr> &code_segments () const
  {
    return m_code_segments;
  }

  /* All sections, by index.  Those of a kernel module have been given
     addresses, and relocated to match.  */
  const std::vector<elf_section> &sections () const { return m_sections; }

  /* Return the section called NAME, or null if it has no contents here.  */
  const elf_section *section (const char *name) const;

  /* Likewise for ".debug_" followed by KIND, however it is compressed.  */
  const elf_section *debug_section (const char *kind) const;

  /* Return true if ADDRESS is in a section of code.  */
  bool is_code (uint64_t address) const;

  /* Return the bytes from ADDRESS to the end of its section.  */
  bytes memory_at (uint64_t address) const;

  /* Return true if the byte order is not the host's.  */
  bool is_swapped () const;

private:
  explicit elf_file (std::string path) : m_path (std::move (path)) {}
  const char *read_headers (const std::string &location);

  /* A section that is loaded.  */
  struct region
  {
    address_range range;
    bytes data;
    bool is_code;
  };

  const region *region_at (uint64_t address) const;

  std::string m_path;

  int m_descriptor = -1;
  Elf *m_elf = nullptr;
  GElf_Ehdr m_header = {};
  bytes m_image;
  std::string m_build_id;
  std::vector<GElf_Phdr> m_code_segments;
  std::vector<elf_section> m_sections;
  std::vector<region> m_regions;
  mutable std::optional<uint64_t> m_checksum;
};

/* Return the build id of the file PATH, or "" if none can be read.  */
std::string build_id_of (const std::string &path);

/* Return true if the build ids A and B, in hexadecimal, are the same as far
   as a recording can tell.  */
bool same_build_id (const std::string &a, const std::string &b);

} // namespace afdo

#endif
