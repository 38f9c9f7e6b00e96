/* Interpreting x86-64 gathers and scatters.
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

bool
execute_gather (machine &m, const operation &op)
{
  bool scatters = op.operands[0].kind == operand::elements;
  const operand &place = op.operands[!scatters], &data = op.operands[scatters];
  if (place.kind != operand::elements || data.kind != operand::vector)
    return false;
  /* In a name such as "vpgatherdq", the letter after the verb is the size of an
     index.  */
  std::string_view name = ZydisMnemonicGetString (op.mnemonic);
  size_t index_size = name[name.find ("er") + 2] == 'd' ? 4 : 8,
	 size = place.size;
  size_t count = std::min (place.width / index_size, data.width / size);

  /* AVX2 has its mask in the sign bits of a vector.  */
  vector_value &signs = m.vectors[op.operands[op.visible - 1].number];
  auto element = [] (const vector_value &from, size_t i, size_t bytes) {
    uint64_t bits = 0;
    memcpy (&bits, from.bytes + i * bytes, bytes);
    return scalar{ uint64_t (sign_extend (bits, bytes)),
		   !(~from.known >> i * bytes & low_bits (bytes)) };
  };
  operand start = place;
  start.index = no_register;
  scalar base = m.address_of (start);
  vector_value result = { {}, ~low_bits (count * size) };
  for (size_t i = 0; i < count; i++)
    {
      scalar mask
	= op.write_mask ? m.masks[op.write_mask] : element (signs, i, size);
      bool chosen = mask.bits >> (op.write_mask ? i : 63) & 1;
      scalar index = element (m.vectors[place.index], i, index_size);
      scalar address = { base.bits + index.bits * place.scale,
			 base.known && index.known && mask.known };
      scalar value = element (m.vectors[data.number], i, size);
      if (scatters && (chosen || !mask.known))
	m.store (address, size, value);
      else if (chosen || !mask.known)
	value = m.load (address, size);
      memcpy (result.bytes + i * size, &value.bits, size);
      result.known |= value.known ? low_bits (size) << i * size : 0;
    }
  if (!scatters)
    m.vectors[data.number] = result;
  if (op.write_mask)
    m.masks[op.write_mask] = { 0, true };
  else
    signs = { {}, UINT64_MAX };
  return true;
}

} // namespace afdo::x86
