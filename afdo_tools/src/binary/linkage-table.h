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

#ifndef AFDO_BINARY_LINKAGE_TABLE_H
#define AFDO_BINARY_LINKAGE_TABLE_H

#include "binary/elf-file.h"

#include <unordered_map>

namespace afdo {

/* A shared library calls its own exported functions by way of the dynamic
   linker.  This tells which they are, on x86-64 and AArch64, supposing that no
   other binary overrides them.  */

class linkage_table
{
public:
  explicit linkage_table (const elf_file &file);

  /* If the code at ADDRESS is a PLT entry, or a call or jump through the GOT,
     to a function of the same file, return the address of that.  Otherwise
     return 0.  */
  uint64_t destination (uint64_t address) const;

private:
  const elf_file &m_file;
  /* By the address of a GOT slot.  */
  std::unordered_map<uint64_t, uint64_t> m_functions;
};

} // namespace afdo

#endif
