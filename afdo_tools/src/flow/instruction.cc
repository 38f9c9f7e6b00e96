/* Decoding as much of machine code as control flow needs.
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

#include "flow/instruction.h"

namespace afdo {

const instruction_set *
instruction_set_of (const elf_file &file)
{
  if (file.is_swapped ())
    return nullptr;
#ifdef HAVE_ZYDIS
  if (file.header ().e_machine == EM_X86_64)
    return &x86_64_instructions;
#endif
  return file.header ().e_machine == EM_AARCH64 ? &aarch64_instructions
						: nullptr;
}

} // namespace afdo
