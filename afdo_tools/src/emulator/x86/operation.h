/* Decoded x86-64 instructions.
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

#ifndef AFDO_EMULATOR_X86_OPERATION_H
#define AFDO_EMULATOR_X86_OPERATION_H

#include "support/system.h"

#include <Zydis/Zydis.h>

namespace afdo::x86 {

/* General registers, by their numbers in the encoding.  The last two are for
   use in addresses: that of the next instruction, and 0.  */
enum
{
  rax,
  rcx,
  rdx,
  rbx,
  rsp,
  rbp,
  rsi,
  rdi,
  r11 = 11,
  rip = 16,
  no_register,
  general_registers
};

struct operand
{
  enum kind_type : uint8_t
  {
    general,
    high_byte,
    vector,
    mask,
    x87,
    memory,
    /* The elements of a gather or scatter, whose INDEX is a vector.  */
    elements,
    immediate,
    other
  };

  kind_type kind;
  /* The register, or the base of an address.  */
  uint8_t number;
  uint8_t index;
  uint8_t scale;
  /* The bytes that are used, and those of the vector register named.  */
  uint8_t size, width;
  /* An operand that is written only in part is also read.  */
  bool read : 1, written : 1;
  /* 1 for FS and 2 for GS.  */
  uint8_t segment : 2;
  /* The immediate or displacement.  */
  uint64_t value;
};

/* The part of the emulator that is given an instruction.  */

enum class unit : uint8_t
{
  none,
  integer,
  vector,
  x87,
  branch,
  jump,
  call,
  ret,
  system_call,
  /* It changes state that its operands do not show.  */
  opaque,
  /* The program does not run on past it.  */
  trap
};

/* A decoded instruction.  It does not depend on where it is loaded.  */

struct operation
{
  ZydisMnemonic mnemonic : 16;
  ZydisInstructionCategory category : 8;
  x86::unit unit;
  uint8_t length;
  /* The low bits of the opcode, which are the condition if it has one.  */
  uint8_t condition;
  /* The operands that are written in assembly come first.  */
  uint8_t visible;
  uint8_t operand_count;
  /* Whether it has a VEX or EVEX prefix, and the latter's mask register.  */
  bool avx : 1, zeroing : 1, broadcast : 1;
  /* Whether it has a REP or LOCK prefix.  */
  bool repeats : 1, locked : 1;
  /* Whether it rounds in a way of its own.  */
  bool rounds : 1;
  uint8_t write_mask;
  /* The bytes of each element of the last vector operand.  */
  uint8_t element_size;
  uint16_t flags_tested, flags_changed;
  operand operands[5];
  uint8_t bytes[ZYDIS_MAX_INSTRUCTION_LENGTH];

  std::span<const operand> all_operands () const
  {
    return { operands, operand_count };
  }
};

/* Decode CODE as Zydis does.  Return false if it is invalid.  */
bool
decode_fully (bytes code, ZydisDecodedInstruction &decoded,
	      std::span<ZydisDecodedOperand, ZYDIS_MAX_OPERAND_COUNT> operands);

/* Return the instruction that starts CODE, if it is valid.  */
std::optional<operation> decode (bytes code);

} // namespace afdo::x86

#endif
