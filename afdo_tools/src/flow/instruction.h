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

#ifndef AFDO_FLOW_INSTRUCTION_H
#define AFDO_FLOW_INSTRUCTION_H

#include "binary/elf-file.h"

namespace afdo {

struct instruction
{
  /* Those from jump on never fall through.  */
  enum kind_type : uint8_t
  {
    plain,
    nop,
    call,
    indirect_call,
    branch,
    jump,
    indirect_jump,
    return_,
    trap
  };

  uint64_t address;
  /* Where a direct call, branch or jump goes.  For other kinds, the address of
     what might be a jump table, or 0.  */
  uint64_t target;
  uint8_t length;
  kind_type kind;
  /* True if it usually takes many cycles, as a division does.  */
  bool slow;
  /* True if it chooses a value by a condition, in place of a branch.  */
  bool selects = false;
  /* A hash of its operation and constants, but not of registers or
     addresses.  */
  uint32_t operation = 0;

  uint64_t end () const { return address + length; }
  bool is_call () const { return kind == call || kind == indirect_call; }
  bool falls_through () const { return kind < jump; }
  bool ends_block () const { return kind >= branch; }
};

/* What we know of an instruction set.  */

struct instruction_set
{
  /* Append to OUT the instructions in CODE, which is at ADDRESS.  Bytes that
     do not decode become traps.  */
  void (*decode) (bytes code, uint64_t address, std::vector<instruction> &out);

  /* Append to TARGETS the addresses in the jump table that USER refers to, if
     that is one.  It ends before LIMIT.  There may be more than the table
     holds; the caller stops at the first that is not an instruction.  */
  void (*read_table) (const elf_file &file, const instruction &user,
		      uint64_t limit, std::vector<uint64_t> &targets);
};

/* Return the instruction set of FILE, or null if we cannot decode it.  */
const instruction_set *instruction_set_of (const elf_file &file);

extern const instruction_set x86_64_instructions;
extern const instruction_set aarch64_instructions;

/* The most entries of a jump table that are read.  */
constexpr size_t longest_table = 4096;

} // namespace afdo

#endif
