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

#include "binary/elf-file.h"
#include "binary/kernel-module.h"
#include "support/input-file.h"
#include "support/text.h"

#include <elfutils/libdwelf.h>
#include <fcntl.h>
#include <unistd.h>
#include <zlib.h>

namespace afdo {

bytes
elf_section::data () const
{
  Elf_Data *data
    = header.sh_type == SHT_NOBITS ? nullptr : elf_getdata (handle, nullptr);
  return data && data->d_buf
	   ? bytes (static_cast<uint8_t *> (data->d_buf), data->d_size)
	   : bytes ();
}

/* Read the headers of the file at LOCATION.  Return what is wrong, or null.  */

const char *
elf_file::read_headers (const std::string &location)
{
  m_descriptor = ::open (location.c_str (), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (m_descriptor < 0)
    return xstrerror (errno);
  if (!is_regular_file (location))
    return _ ("not a regular file; name the program or library itself");
  elf_version (EV_CURRENT);
  m_elf = elf_begin (m_descriptor, ELF_C_READ_MMAP, nullptr);
  if (!gelf_getehdr (m_elf, &m_header))
    return _ ("not an ELF file; name the program or library itself");
  size_t size = 0;
  if (m_header.e_type == ET_REL)
    {
      /* Relocating needs a copy that can be written.  */
      elf_end (m_elf);
      m_elf = elf_begin (m_descriptor, ELF_C_READ_MMAP_PRIVATE, nullptr);
    }
  else if (const char *image = elf_rawfile (m_elf, &size))
    m_image = bytes (reinterpret_cast<const uint8_t *> (image), size);

  const char *damaged
    = _ ("the file is cut short or damaged; copy or build it again");
  size_t count, names;
  if (elf_getshdrnum (m_elf, &count) || elf_getshdrstrndx (m_elf, &names)
      || (m_header.e_shoff && !count))
    return damaged;
  for (size_t i = 0; i < count; i++)
    {
      elf_section s = { "", {}, elf_getscn (m_elf, i) };
      if (!gelf_getshdr (s.handle, &s.header))
	return damaged;
      if (const char *text = elf_strptr (m_elf, names, s.header.sh_name))
	s.name = text;
      m_sections.push_back (s);
    }
  if (m_header.e_type == ET_REL)
    link_kernel_module (m_header, m_sections);

  GElf_Phdr segment;
  for (int i = 0; i < m_header.e_phnum && gelf_getphdr (m_elf, i, &segment);
       i++)
    if (segment.p_type == PT_LOAD && (segment.p_flags & PF_X))
      m_code_segments.push_back (segment);

  const void *id;
  if (ssize_t length = dwelf_elf_gnu_build_id (m_elf, &id); length > 0)
    m_build_id = to_hex (bytes (static_cast<const uint8_t *> (id), length));
  for (const elf_section &s : m_sections)
    if ((s.header.sh_flags & (SHF_ALLOC | SHF_TLS)) == SHF_ALLOC
	&& s.header.sh_size)
      m_regions.push_back (
	{ { s.header.sh_addr, s.header.sh_addr + s.header.sh_size },
	  s.data (),
	  s.is_code () });
  std::ranges::sort (m_regions, {},
		     [] (const region &r) { return r.range.start; });
  return nullptr;
}

or_error<std::unique_ptr<elf_file>>
elf_file::open (const std::string &path, const std::string &location)
{
  std::unique_ptr<elf_file> file (new elf_file (path));
  if (const char *problem
      = file->read_headers (location.empty () ? path : location))
    return std::unexpected (path + ": " + problem);
  return file;
}

elf_file::~elf_file ()
{
  elf_end (m_elf);
  if (m_descriptor >= 0)
    close (m_descriptor);
}

uint64_t
elf_file::checksum () const
{
  if (m_checksum)
    return *m_checksum;
  uint64_t crc = 0, size = 0;
  /* Leave out what installing changes, such as the run path.  The symbols tell
     apart libraries that have the same code under other names.  */
  for (const elf_section &s : m_sections)
    if ((s.header.sh_flags & SHF_ALLOC) && strcmp (s.name, ".interp") != 0
	&& (s.header.sh_type == SHT_PROGBITS || s.header.sh_type == SHT_DYNSYM))
      {
	bytes data = slice (m_image, s.header.sh_offset, s.header.sh_size);
	if (!data.empty ())
	  crc = crc32_z (crc, data.data (), data.size ());
	size += s.is_code () ? data.size () : 0;
      }
  return m_checksum.emplace (size ? crc << 31 | (size & INT32_MAX) : 0);
}

const elf_section *
elf_file::section (const char *name) const
{
  for (const elf_section &s : m_sections)
    if (s.header.sh_type != SHT_NOBITS && s.header.sh_size
	&& !strcmp (s.name, name))
      return &s;
  return nullptr;
}

const elf_section *
elf_file::debug_section (const char *kind) const
{
  const elf_section *plain = section (format (".debug_%s", kind).c_str ());
  return plain ? plain : section (format (".zdebug_%s", kind).c_str ());
}

const elf_file::region *
elf_file::region_at (uint64_t address) const
{
  size_t count = partition_index (m_regions, [&] (const region &r) {
    return r.range.start <= address;
  });
  return count && m_regions[count - 1].range.contains (address)
	   ? &m_regions[count - 1]
	   : nullptr;
}

bool
elf_file::is_code (uint64_t address) const
{
  const region *r = region_at (address);
  return r && r->is_code;
}

bytes
elf_file::memory_at (uint64_t address) const
{
  const region *r = region_at (address);
  return r ? slice (r->data, address - r->range.start) : bytes ();
}

bool
elf_file::is_swapped () const
{
  return (m_header.e_ident[EI_DATA] == ELFDATA2LSB)
	 != (std::endian::native == std::endian::little);
}

std::string
build_id_of (const std::string &path)
{
  /* Merely opening a device may have an effect.  */
  if (!is_regular_file (path))
    return "";
  auto file = elf_file::open (path);
  return file ? (*file)->build_id () : "";
}

bool
same_build_id (const std::string &a, const std::string &b)
{
  /* perf keeps 20 bytes, and older versions pad with zeros to that length.  */
  auto stored = [] (std::string id) {
    id.resize (40, '0');
    return id;
  };
  return stored (a) == stored (b);
}

} // namespace afdo
