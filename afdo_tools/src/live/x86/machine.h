/* The state of an x86-64 thread, as far as it is known.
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

#ifndef AFDO_LIVE_X86_MACHINE_H
#define AFDO_LIVE_X86_MACHINE_H

#include "live/shadow-memory.h"

#include <Zydis/Zydis.h>

namespace afdo {
namespace x86 {

/* General registers, by their numbers in the encoding.  */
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
  no_register = 0xff
};

/* Bits of RFLAGS.  */
enum : uint32_t
{
  carry_flag = 1 << 0,
  parity_flag = 1 << 2,
  zero_flag = 1 << 6,
  sign_flag = 1 << 7,
  direction_flag = 1 << 10,
  overflow_flag = 1 << 11,
  status_flags
  = carry_flag | parity_flag | zero_flag | sign_flag | overflow_flag
};

struct operand
{
  enum kind_type : uint8_t
  {
    general,
    high_byte,
    vector,
    mask,
    memory,
    immediate,
    other
  };

  kind_type kind;
  /* The register, or the base of an address.  */
  uint8_t number;
  uint8_t index;
  uint8_t scale;
  /* In bytes.  */
  uint16_t size;
  bool written;
  /* 1 for FS and 2 for GS.  */
  uint8_t segment;
  /* The immediate or displacement, made absolute if it was relative.  */
  uint64_t value;
};

/* A decoded instruction.  */

struct operation
{
  uint64_t address;
  ZydisMnemonic mnemonic;
  ZydisInstructionCategory category;
  uint8_t length;
  uint8_t bytes[ZYDIS_MAX_INSTRUCTION_LENGTH];
  /* The low bits of the opcode, which are the condition if it has one.  */
  uint8_t condition;
  /* The operands that are written in assembly come first.  */
  uint8_t visible;
  uint8_t operand_count;
  /* Whether it has a VEX or EVEX prefix, and the latter's mask register.  */
  bool avx;
  uint8_t write_mask;
  bool zeroing;
  bool broadcast;
  bool repeats;
  /* True if we cannot even tell what it changes.  */
  bool opaque;
  uint32_t flags_changed;
  operand operands[6];
};

/* Set RESULT from CODE, which is at ADDRESS.  Return false if it is
   invalid.  */
bool decode (afdo::bytes code, uint64_t address, operation &result);

/* An integer, zero-extended.  */

struct scalar
{
  uint64_t bits;
  bool known;
};

/* The bytes of a vector, with their mask as in shadow_memory.  */

struct vector_value
{
  uint8_t bytes[shadow_memory::widest];
  uint64_t known;
};

struct machine
{
  /* Return the address that the memory operand OP refers to.  */
  scalar address_of (const operand &op) const;

  /* Read or write OP as an integer of its size.  */
  scalar get (const operand &op);
  void set (const operand &op, scalar value);

  /* Likewise for the low SIZE bytes of general register NUMBER.  */
  scalar get (unsigned number, unsigned size) const;
  void set (unsigned number, unsigned size, scalar value);

  /* Likewise for SIZE bytes of memory at ADDRESS.  */
  scalar load (scalar address, unsigned size);
  void store (scalar address, unsigned size, scalar value);

  /* Return all of the vector register OP, or the bytes of another operand.  */
  vector_value get_vector (const operand &op);

  /* Give the flags in WHICH the values in VALUES, which are KNOWN or not.  */
  void set_flags (uint32_t which, uint32_t values, bool known);
  scalar flag (uint32_t which) const
  {
    return { (flags & which) != 0, (known_flags & which) != 0 };
  }

  /* Return whether the condition with the code CONDITION holds.  */
  scalar test (unsigned condition) const;

  /* Make unknown all that OP writes.  */
  void forget_results (const operation &op);

  uint64_t rip;
  uint64_t general[16];
  /* The mask of each one's known bytes.  */
  uint8_t known_general[16];
  uint32_t flags, known_flags;
  /* By operand::segment.  */
  uint64_t segment_bases[3];
  vector_value vectors[32];
  scalar masks[8];
  shadow_memory memory;
  /* The cost of what has run, in simple instructions.  */
  uint64_t cost;
  /* Set when we can no longer tell what happens.  */
  bool lost;
};

/* Each of these carries out OP on M and returns true, if it is of a kind that
   the function knows.  */
bool execute_integer (machine &m, const operation &op);
bool execute_vector (machine &m, const operation &op);

/* Return the low SIZE bytes of BITS, sign-extended.  */

inline int64_t
sign_extend (uint64_t bits, unsigned size)
{
  return int64_t (bits << (64 - 8 * size)) >> (64 - 8 * size);
}

} // namespace x86
} // namespace afdo

#endif
