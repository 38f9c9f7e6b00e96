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

#ifndef AFDO_BINARY_SYMBOLS_H
#define AFDO_BINARY_SYMBOLS_H

#include "binary/elf-file.h"
#include "support/identifier.h"

#include <atomic>

namespace afdo {

struct symbol
{
  uint64_t address;
  uint64_t size;
  /* Points into the file.  */
  const char *name;
  /* Lower for a name that is more widely visible.  */
  unsigned rank;
};

class symbol_table
{
public:
  symbol_table () = default;

  /* Read the functions of FILE.  */
  explicit symbol_table (const elf_file &file);

  /* All of them, by address.  */
  const std::vector<symbol> &all () const { return m_symbols; }

  /* Return the functions that start at ADDRESS: global ones, then weak ones,
     then local ones, each by name.  */
  std::span<const symbol> at (uint64_t address) const;

  /* Return the first of the functions around ADDRESS, or null.  */
  const symbol *around (uint64_t address) const;

  /* Return the name by which GCC knows the function at ENTRY, or an empty one
     if no function starts there.  */
  identifier name_at (uint64_t entry) const;

private:
  std::vector<symbol> m_symbols;
  /* For each symbol, what name_at has returned for it.  */
  mutable std::vector<std::atomic<identifier>> m_names;
};

/* Set ADDRESS to that of the symbol NAME in FILE, of any type.  Return false
   if there is none.  */
bool find_symbol (const elf_file &file, const char *name, uint64_t &address);

} // namespace afdo

#endif
