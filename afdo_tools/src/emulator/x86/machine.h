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

#ifndef AFDO_EMULATOR_X86_MACHINE_H
#define AFDO_EMULATOR_X86_MACHINE_H

#include "emulator/shadow-memory.h"
#include "emulator/x86/operation.h"
#include "support/cursor.h"

namespace afdo::x86 {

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

/* The control words that a program starts with.  */
constexpr uint32_t usual_mxcsr = 0x1f80;
constexpr uint16_t usual_x87_control = 0x37f;

struct machine
{
  /* Make the registers unknown, and start afresh on the memory of SOURCE.  */
  void reset (process_memory &source);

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

  /* Likewise for the top of the stack.  What is popped is taken to be as it was
     pushed, even if memory is stale.  */
  void push (scalar value);
  scalar pop ();

  /* Return all of the vector register OP, or the bytes of another operand.  */
  vector_value get_vector (const operand &op);

  /* Set the vector register OP to as much of VALUE as its name covers.  If
     CLEARS, as in AVX, the rest of the register becomes 0.  */
  void set_vector (const operand &op, const vector_value &value, bool clears);

  /* Read or write SIZE bytes of memory at ADDRESS.  */
  vector_value load_vector (scalar address, unsigned size);
  void store_vector (scalar address, unsigned size, const vector_value &value);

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

  uint64_t general[general_registers];
  /* The mask of each one's known bytes.  */
  uint8_t known_general[general_registers];
  uint32_t flags, known_flags;
  /* By operand::segment.  */
  scalar segment_bases[3];
  vector_value vectors[32];
  scalar masks[8];
  /* The x87's registers, from the top of its stack.  */
  std::array<std::optional<long double>, 8> x87_stack;
  /* Its control word, and the condition codes in its status word.  */
  scalar x87_control, x87_status;
  shadow_memory memory;

  /* The address of the latest load or store.  */
  uint64_t accessed;
  /* The cycles that the instruction in hand takes beyond its usual ones.  */
  uint64_t delay;
  /* Set by an instruction that changes memory in a way that we cannot tell.  */
  bool lost;
  /* True if that has happened, so that what is loaded is unknown.  */
  bool stale;
};

inline scalar
machine::get (unsigned number, unsigned size) const
{
  return { general[number] & UINT64_MAX >> (64 - 8 * size),
	   !(~known_general[number] & ((1 << size) - 1)) };
}

inline void
machine::set (unsigned number, unsigned size, scalar value)
{
  /* Writing 32 bits clears the rest; writing fewer keeps them.  */
  uint64_t mask = UINT64_MAX >> (64 - 8 * size);
  unsigned bytes = (1 << size) - 1;
  general[number]
    = (size < 4 ? general[number] & ~mask : 0) | (value.bits & mask);
  known_general[number] = ((size < 4 ? known_general[number] : 0xff) & ~bytes)
			  | (value.known ? bytes : 0);
}

inline scalar
machine::address_of (const operand &op) const
{
  return { segment_bases[op.segment].bits + general[op.number]
	     + general[op.index] * op.scale + op.value,
	   segment_bases[op.segment].known
	     && (known_general[op.number] & known_general[op.index]) == 0xff };
}

inline scalar
machine::load (scalar address, unsigned size)
{
  accessed = address.bits;
  if (!address.known || stale)
    return {};
  if (const uint8_t *word = memory.known_word (address.bits))
    return { afdo::load<uint64_t> (word) & low_bits (8 * size), true };
  uint64_t bits = 0;
  bool known = memory.read (address.bits, &bits, size) == low_bits (size);
  return { bits, known };
}

inline void
machine::store (scalar address, unsigned size, scalar value)
{
  accessed = address.bits;
  if (uint8_t *word = address.known && value.known
			? memory.known_word (address.bits)
			: nullptr)
    memcpy (word, &value.bits, size);
  else
    lost |= !address.known
	    || !memory.write (address.bits, &value.bits, size,
			      value.known ? UINT64_MAX : 0);
}

inline void
machine::push (scalar value)
{
  general[rsp] -= 8;
  store (get (rsp, 8), 8, value);
}

inline scalar
machine::pop ()
{
  bool was_stale = std::exchange (stale, false);
  scalar value = load (get (rsp, 8), 8);
  stale = was_stale;
  general[rsp] += 8;
  return value;
}

inline scalar
machine::test (unsigned condition) const
{
  /* Odd codes negate the even ones.  The last two compare SF with OF.  */
  const uint32_t signs = sign_flag | overflow_flag;
  static const uint32_t any_of[]
    = { overflow_flag, carry_flag,  zero_flag, carry_flag | zero_flag,
	sign_flag,     parity_flag, 0,	       zero_flag };
  uint32_t tested = any_of[condition / 2],
	   compared = condition >= 12 ? signs : 0;
  bool holds = (flags & tested) | __builtin_parity (flags & compared);
  return { holds != (condition & 1), !((tested | compared) & ~known_flags) };
}

inline void
machine::set_flags (uint32_t which, uint32_t values, bool known)
{
  flags = (flags & ~which) | (values & which);
  known_flags = known ? known_flags | which : known_flags & ~which;
}

/* Carries out OP on M and returns true, if it is of a kind that the function
   knows.  */
using handler = bool (*) (machine &m, const operation &op);

/* Return the handler for OP, which is for the integer unit.  */
handler integer_handler (const operation &op);

/* The handlers for the other units.  */
bool execute_vector (machine &m, const operation &op);
bool execute_gather (machine &m, const operation &op);
bool execute_x87 (machine &m, const operation &op);

/* Make unknown on M all that the system call in its registers may change.  */
void execute_system_call (machine &m);

/* Return the flags that comparing the floating-point numbers A and B gives.  */

inline uint32_t
order_flags (auto a, auto b)
{
  return a < b	  ? +carry_flag
	 : a == b ? +zero_flag
	 : a > b  ? uint32_t (0)
		  : zero_flag | parity_flag | carry_flag;
}

/* Return the low SIZE bytes of BITS, sign-extended.  */

inline int64_t
sign_extend (uint64_t bits, unsigned size)
{
  return int64_t (bits << (64 - 8 * size)) >> (64 - 8 * size);
}

} // namespace afdo::x86

#endif
