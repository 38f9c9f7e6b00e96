/* Following calls through the PLT and the GOT.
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

#include "binary/linkage-table.h"
#include "support/cursor.h"

namespace afdo {

linkage_table::linkage_table (const elf_file &file) : m_file (file)
{
  bool is_x86 = file.header ().e_machine == EM_X86_64;
  unsigned jump_slot = is_x86 ? R_X86_64_JUMP_SLOT : R_AARCH64_JUMP_SLOT;
  unsigned global = is_x86 ? R_X86_64_GLOB_DAT : R_AARCH64_GLOB_DAT;
  for (const elf_section &section : file.sections ())
    {
      if (section.header.sh_type != SHT_RELA
	  || !(section.header.sh_flags & SHF_ALLOC)
	  || section.header.sh_link >= file.sections ().size ())
	continue;
      Elf_Data *data = elf_getdata (section.handle, nullptr);
      Elf_Data *symbols
	= elf_getdata (file.sections ()[section.header.sh_link].handle,
		       nullptr);
      GElf_Rela entry;
      GElf_Sym symbol;
      for (int i = 0; gelf_getrela (data, i, &entry); i++)
	if ((GELF_R_TYPE (entry.r_info) == jump_slot
	     || GELF_R_TYPE (entry.r_info) == global)
	    && gelf_getsym (symbols, GELF_R_SYM (entry.r_info), &symbol)
	    && symbol.st_shndx != SHN_UNDEF
	    && GELF_ST_TYPE (symbol.st_info) == STT_FUNC)
	  m_functions[entry.r_offset] = symbol.st_value;
    }
}

/* Return the slot that CODE, which is at ADDRESS, jumps or calls through.  */

static uint64_t
x86_64_slot (bytes code, uint64_t address)
{
  cursor in (code);
  /* ENDBR64, then the "mov $INDEX, %r11d" of mold's entries, then BND.  */
  if (cursor (in).u32 () == 0xfa1e0ff3)
    in.take (4);
  if (cursor (in).u16 () == 0xbb41)
    in.take (6);
  if (cursor (in).u8 () == 0xf2)
    in.take (1);
  uint16_t operation = in.u16 ();
  int32_t offset = in.u32 ();
  return operation == 0x25ff || operation == 0x15ff
	   ? address + code.size () - in.left () + offset
	   : 0;
}

static uint64_t
aarch64_slot (bytes code, uint64_t address)
{
  cursor in (code);
  /* BTI C, then "adrp x16, PAGE" and "ldr x17, [x16, #OFFSET]".  */
  if (cursor (in).u32 () == 0xd503245f)
    in.take (4), address += 4;
  uint32_t adrp = in.u32 (), load = in.u32 ();
  if ((adrp & 0x9f00001f) != 0x90000010 || (load & 0xffc003ff) != 0xf9400211)
    return 0;
  int64_t pages = int64_t (int32_t (adrp << 8) >> 13) * 4 + (adrp >> 29 & 3);
  return (address & ~uint64_t (0xfff)) + pages * 4096
	 + uint64_t (load >> 10 & 0xfff) * 8;
}

uint64_t
linkage_table::destination (uint64_t address) const
{
  unsigned machine = m_file.header ().e_machine;
  bytes code = m_file.memory_at (address);
  auto found
    = m_functions.find (machine == EM_X86_64	? x86_64_slot (code, address)
			: machine == EM_AARCH64 ? aarch64_slot (code, address)
						: 0);
  return found == m_functions.end () ? 0 : found->second;
}

} // namespace afdo
