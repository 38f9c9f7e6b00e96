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

#include "emulator/x86/machine.h"

namespace afdo::x86 {

void
machine::reset (process_memory &source)
{
  std::ranges::fill (known_general, 0);
  set (no_register, 8, { 0, true });
  known_flags = 0;
  segment_bases[0] = { 0, true };
  segment_bases[1] = segment_bases[2] = {};
  for (vector_value &value : vectors)
    value.known = 0;
  std::ranges::fill (masks, scalar ());
  x87_stack = {};
  x87_control = { usual_x87_control, true };
  x87_status = {};
  memory.reset (source);
  lost = stale = false;
}

vector_value
machine::load_vector (scalar address, unsigned size)
{
  accessed = address.bits;
  vector_value result = {};
  if (address.known && !stale)
    result.known = memory.read (address.bits, result.bytes, size);
  result.known |= ~low_bits (size);
  return result;
}

void
machine::store_vector (scalar address, unsigned size, const vector_value &value)
{
  accessed = address.bits;
  lost |= !address.known
	  || !memory.write (address.bits, value.bytes, size, value.known);
}

scalar
machine::get (const operand &op)
{
  unsigned size = std::min<unsigned> (op.size, 8);
  switch (op.kind)
    {
    case operand::general:
      return get (op.number, size);
    case operand::immediate:
      return { op.value, true };
    case operand::high_byte:
      return { general[op.number] >> 8 & 0xff,
	       (known_general[op.number] & 2) != 0 };
    case operand::memory:
      return load (address_of (op), size);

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
    set (op.number, op.size, value);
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
  if (op.kind == operand::memory)
    return load_vector (address_of (op), op.size);
  vector_value result = {};
  scalar value = get (op);
  memcpy (result.bytes, &value.bits, sizeof value.bits);
  result.known = value.known ? UINT64_MAX : 0;
  return result;
}

void
machine::set_vector (const operand &op, const vector_value &value, bool clears)
{
  vector_value &target = vectors[op.number];
  if (clears)
    target = { {}, UINT64_MAX };
  for (unsigned lane = 0; lane < op.width; lane += 16)
    memcpy (target.bytes + lane, value.bytes + lane, 16);
  uint64_t named = low_bits (op.width);
  target.known = (target.known & ~named) | (value.known & named);
}

void
machine::forget_results (const operation &op)
{
  set_flags (op.flags_changed, 0, false);
  if (op.unit == unit::x87)
    {
      x87_stack = {};
      x87_status = {};
    }
  for (const operand &result : op.all_operands ())
    if (!result.written || result.kind == operand::other
	|| result.kind == operand::x87)
      continue;
    else if (result.kind == operand::vector)
      vectors[result.number].known = 0;
    else if (result.kind == operand::memory)
      store_vector (address_of (result), result.size, {});
    else
      set (result, { 0, false });
}

} // namespace afdo::x86
