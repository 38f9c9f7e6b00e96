/* Giving addresses to a Linux kernel module.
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

#include "binary/kernel-module.h"
#include "support/cursor.h"
#include "support/text.h"

namespace afdo {

/* Give addresses to the loaded SECTIONS, and return one past them all.  The
   kernel's layout_sections packs the executable ones in order from the base
   that perf records, leaving out those freed after initialization.  */

static uint64_t
lay_out (std::vector<elf_section> &sections)
{
  uint64_t next = module_text_address;
  for (bool resident_text : { true, false })
    {
      for (elf_section &s : sections)
	if ((s.header.sh_flags & SHF_ALLOC)
	    && resident_text
		 == (s.is_code ()
		     && !std::string_view (s.name).starts_with (".init")))
	  {
	    uint64_t alignment = std::max<uint64_t> (s.header.sh_addralign, 1);
	    s.header.sh_addr = (next + alignment - 1) / alignment * alignment;
	    next = s.header.sh_addr + s.header.sh_size;
	  }
      /* Keep the rest clear of any offset that a sample may have.  */
      next += 16 << 20;
    }
  return next;
}

/* Apply a relocation of TYPE for MACHINE to FIELD, which is at the address
   PLACE, so that it refers to VALUE.  */

static void
apply (unsigned machine, unsigned type, bytes field, uint64_t place,
       uint64_t value)
{
  auto store = [&] (auto result) {
    if (field.size () >= sizeof result)
      memcpy (const_cast<uint8_t *> (field.data ()), &result, sizeof result);
  };
  auto is = [&] (unsigned x86_64, unsigned aarch64) {
    return (machine == EM_X86_64 && type == x86_64)
	   || (machine == EM_AARCH64 && type == aarch64);
  };
  if (is (R_X86_64_64, R_AARCH64_ABS64))
    store (value);
  else if (is (R_X86_64_32, R_AARCH64_ABS32)
	   || is (R_X86_64_32S, R_AARCH64_ABS32))
    store (uint32_t (value));
  else if (is (R_X86_64_PC32, R_AARCH64_PREL32)
	   || is (R_X86_64_PLT32, R_AARCH64_PREL32))
    store (uint32_t (value - place));
  else if (machine == EM_AARCH64
	   && (type == R_AARCH64_CALL26 || type == R_AARCH64_JUMP26))
    store (uint32_t ((cursor (field).u32 () & 0xfc000000)
		     | ((value - place) >> 2 & 0x3ffffff)));
}

/* Apply RELOCATIONS, one of SECTIONS.  Symbols that the module does not define
   get the address ELSEWHERE.  */

static void
relocate (unsigned machine, const std::vector<elf_section> &sections,
	  const elf_section &relocations, uint64_t elsewhere)
{
  const elf_section &target = sections[relocations.header.sh_info];
  if (target.header.sh_flags & SHF_COMPRESSED)
    elf_compress (target.handle, 0, 0);
  bytes contents = target.data ();
  Elf_Data *entries = elf_getdata (relocations.handle, nullptr);
  Elf_Data *symbols
    = elf_getdata (sections[relocations.header.sh_link].handle, nullptr);
  GElf_Rela entry;
  GElf_Sym symbol;
  for (int i = 0; gelf_getrela (entries, i, &entry)
		  && gelf_getsym (symbols, GELF_R_SYM (entry.r_info), &symbol);
       i++)
    {
      bool defined
	= symbol.st_shndx != SHN_UNDEF && symbol.st_shndx < sections.size ();
      uint64_t value
	= defined ? sections[symbol.st_shndx].header.sh_addr + symbol.st_value
		  : elsewhere;
      apply (machine, GELF_R_TYPE (entry.r_info),
	     slice (contents, entry.r_offset),
	     target.header.sh_addr + entry.r_offset, value + entry.r_addend);
    }
}

void
link_kernel_module (const GElf_Ehdr &header, std::vector<elf_section> &sections)
{
  uint64_t end = lay_out (sections);
  for (const elf_section &s : sections)
    if (s.header.sh_type == SHT_RELA && s.header.sh_info < sections.size ()
	&& s.header.sh_link < sections.size ())
      relocate (header.e_machine, sections, s, end & ~uint64_t (15));
}

} // namespace afdo
