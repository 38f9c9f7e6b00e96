/* The functions in a symbol table.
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

#include "binary/symbols.h"
#include "support/symbol-name.h"

namespace afdo {

/* Call VISIT (NAME, ENTRY) for each symbol that FILE defines, with its value
   made an address.  */

template <typename Visitor>
static void
for_each_symbol (const elf_file &file, Visitor visit)
{
  const elf_section *table = file.section (".symtab");
  if (!table)
    table = file.section (".dynsym");
  if (!table)
    return;
  Elf_Data *data = elf_getdata (table->handle, nullptr);
  GElf_Sym entry;
  for (int i = 0; gelf_getsym (data, i, &entry); i++)
    {
      const char *name
	= elf_strptr (file.handle (), table->header.sh_link, entry.st_name);
      if (!name || !*name || entry.st_shndx == SHN_UNDEF)
	continue;
      if (file.header ().e_type == ET_REL
	  && entry.st_shndx < file.sections ().size ())
	entry.st_value += file.sections ()[entry.st_shndx].header.sh_addr;
      visit (name, entry);
    }
}

symbol_table::symbol_table (const elf_file &file)
{
  /* On Arm, the lowest bit of a function's address means Thumb.  */
  uint64_t mask
    = file.header ().e_machine == EM_ARM ? ~uint64_t (1) : UINT64_MAX;
  for_each_symbol (file, [&] (const char *name, const GElf_Sym &entry) {
    unsigned binding = GELF_ST_BIND (entry.st_info);
    /* A name with a version is the assembler's alias for another.  */
    unsigned rank = strchr (name, '@')	   ? 3
		    : binding == STB_LOCAL ? 2
					   : binding == STB_WEAK;
    if (GELF_ST_TYPE (entry.st_info) == STT_FUNC)
      m_symbols.push_back (
	{ entry.st_value & mask, entry.st_size, name, rank });
  });
  std::ranges::sort (m_symbols, [] (const symbol &a, const symbol &b) {
    if (a.address != b.address || a.rank != b.rank)
      return std::tie (a.address, a.rank) < std::tie (b.address, b.rank);
    return strcmp (a.name, b.name) < 0;
  });
  m_names = std::vector<std::atomic<identifier>> (m_symbols.size ());
}

std::span<const symbol>
symbol_table::at (uint64_t address) const
{
  std::span<const symbol> rest
    = slice (m_symbols, lower_index (m_symbols, address, &symbol::address));
  /* There are seldom more than a few.  */
  std::span<const symbol> near = slice (rest, 0, 4);
  if (near.size () < 4 || near[3].address != address)
    rest = near;
  return slice (rest, 0, partition_index (rest, [&] (const symbol &s) {
		  return s.address == address;
		}));
}

const symbol *
symbol_table::around (uint64_t address) const
{
  size_t count = upper_index (m_symbols, address, &symbol::address);
  if (count)
    for (const symbol &s : at (m_symbols[count - 1].address))
      if (address - s.address < s.size)
	return &s;
  return nullptr;
}

identifier
symbol_table::name_at (uint64_t entry) const
{
  std::span<const symbol> found = at (entry);
  if (found.empty ())
    return identifier ();
  std::atomic<identifier> &name = m_names[found.data () - m_symbols.data ()];
  if (name.load ().empty ())
    name = base_variant (identifier (found[0].name));
  return name;
}

bool
find_symbol (const elf_file &file, const char *name, uint64_t &address)
{
  bool found = false;
  for_each_symbol (file, [&] (const char *candidate, const GElf_Sym &entry) {
    if (!strcmp (candidate, name))
      {
	address = entry.st_value;
	found = true;
      }
  });
  return found;
}

} // namespace afdo
