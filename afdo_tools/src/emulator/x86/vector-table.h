/* The vector instructions that we interpret.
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

#ifndef AFDO_EMULATOR_X86_VECTOR_TABLE_H
#define AFDO_EMULATOR_X86_VECTOR_TABLE_H

#include "emulator/x86/machine.h"

namespace afdo::x86 {

/* What a vector instruction does.  An instruction and its AVX form, and those
   that differ only in the size of their elements, share one action.  */

enum class action : uint8_t
{
  none,
  /* Each element of the result comes from the same element of the sources.  */
  subtract,
  equal,
  bit_and,
  and_not,
  bit_or,
  bit_xor,
  real_add,
  real_subtract,
  real_multiply,
  real_divide,
  real_min,
  real_max,
  real_root,
  real_compare,
  real_round,
  fused,
  /* Elements are moved about.  */
  move,
  move_low,
  move_high,
  high_to_low,
  duplicate,
  broadcast,
  unpack_low,
  unpack_high,
  shuffle,
  shuffle_two,
  insert,
  blend,
  /* The rest.  */
  move_integer,
  extract,

  order,
  from_integer,
  from_unsigned,
  to_integer,
  change_precision,
  zero_upper,
  load_control,
  store_control
};

struct vector_form
{
  action what;
  /* The size of an element in bytes.  */
  uint8_t size;
  /* True if only the lowest element is computed.  */
  bool single;
  /* For a fused multiply and add: the digits that order its operands, and
     whether it negates the product and the addend.  */
  uint8_t order[3];
  bool negate_product, negate_addend;
};

/* Return the form of the instruction called MNEMONIC.  */
const vector_form &form_of (ZydisMnemonic mnemonic);

} // namespace afdo::x86

#endif
