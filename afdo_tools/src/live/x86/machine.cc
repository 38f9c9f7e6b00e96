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

#include "live/x86/machine.h"

namespace afdo {
namespace x86 {

scalar
machine::get (unsigned number, unsigned size) const
{
  return { general[number] & low_bits (size_t (8) * size),
	   !(~known_general[number] & low_bits (size)) };
}

void
machine::set (unsigned number, unsigned size, scalar value)
{
  /* Writing 32 bits clears the rest; writing fewer keeps them.  */
  uint64_t mask = low_bits (size_t (8) * size);
  general[number]
    = (size < 4 ? general[number] & ~mask : 0) | (value.bits & mask);
  known_general[number]
    = ((size < 4 ? known_general[number] : 0xff) & ~low_bits (size))
      | (value.known ? low_bits (size) : 0);
}

scalar
machine::address_of (const operand &op) const
{
  scalar base
    = op.number == no_register ? scalar{ 0, true } : get (op.number, 8);
  scalar index
    = op.index == no_register ? scalar{ 0, true } : get (op.index, 8);
  return { segment_bases[op.segment] + base.bits + index.bits * op.scale
	     + op.value,
	   base.known && index.known };
}

scalar
machine::load (scalar address, unsigned size)
{
  uint64_t bits = 0;
  bool known = address.known
	       && memory.read (address.bits, &bits, size) == low_bits (size);
  return { bits, known };
}

void
machine::store (scalar address, unsigned size, scalar value)
{
  lost |= !address.known
	  || !memory.write (address.bits, &value.bits, size,
			    value.known ? UINT64_MAX : 0);
}

scalar
machine::get (const operand &op)
{
  unsigned size = std::min<unsigned> (op.size, 8);
  switch (op.kind)
    {
    case operand::general:
      return get (op.number, size);
    case operand::high_byte:
      return { general[op.number] >> 8 & 0xff,
	       (known_general[op.number] & 2) != 0 };
    case operand::memory:
      return load (address_of (op), size);
    case operand::immediate:
      return { op.value, true };
    case operand::mask:
      return masks[op.number];
    case operand::vector:
      {
	uint64_t bits = 0;
	memcpy (&bits, vectors[op.number].bytes, size);
	return { bits, !(~vectors[op.number].known & low_bits (size)) };
      }
    default:
      return { 0, false };
    }
}

void
machine::set (const operand &op, scalar value)
{
  if (op.kind == operand::general)
    set (op.number, std::min<unsigned> (op.size, 8), value);
  else if (op.kind == operand::memory)
    store (address_of (op), std::min<unsigned> (op.size, 8), value);
  else if (op.kind == operand::mask)
    masks[op.number] = value;
  else if (op.kind == operand::high_byte)
    {
      general[op.number]
	= (general[op.number] & ~uint64_t (0xff00)) | (value.bits & 0xff) << 8;
      known_general[op.number]
	= (known_general[op.number] & ~2) | value.known << 1;
    }
  else
    lost = true;
}

vector_value
machine::get_vector (const operand &op)
{
  if (op.kind == operand::vector)
    return vectors[op.number];
  vector_value result = {};
  scalar value = op.kind == operand::memory ? address_of (op) : get (op);
  if (op.kind != operand::memory)
    {
      memcpy (result.bytes, &value.bits, sizeof value.bits);
      result.known = value.known ? UINT64_MAX : 0;
    }
  else if (value.known)
    result.known
      = memory.read (value.bits, result.bytes, op.size) | ~low_bits (op.size);
  return result;
}

void
machine::set_flags (uint32_t which, uint32_t values, bool known)
{
  flags = (flags & ~which) | (values & which);
  known_flags = known ? known_flags | which : known_flags & ~which;
}

scalar
machine::test (unsigned condition) const
{
  /* Odd codes negate the even ones.  The last two compare SF with OF.  */
  static const uint32_t any_of[]
    = { overflow_flag, carry_flag,  zero_flag, carry_flag | zero_flag,
	sign_flag,     parity_flag, 0,	       zero_flag };
  uint32_t tested = any_of[condition / 2];
  bool holds = flags & tested;
  if (condition >= 12)
    {
      holds |= flag (sign_flag).bits != flag (overflow_flag).bits;
      tested |= sign_flag | overflow_flag;
    }
  return { holds != (condition & 1), !(tested & ~known_flags) };
}

void
machine::forget_results (const operation &op)
{
  set_flags (op.flags_changed, 0, false);
  for (const operand &result : span<operand> (op.operands, op.operand_count))
    if (!result.written || result.kind == operand::other)
      continue;
    else if (result.kind == operand::vector)
      vectors[result.number].known = 0;
    else if (result.kind == operand::general)
      known_general[result.number] = 0;
    else if (result.kind != operand::memory)
      set (result, { 0, false });
    else
      {
	scalar address = address_of (result);
	lost
	  |= !address.known
	     || !memory.write (address.bits, vectors[0].bytes, result.size, 0);
      }
}

} // namespace x86
} // namespace afdo
