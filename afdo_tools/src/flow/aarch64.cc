/* Control flow in AArch64 code.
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
#include "support/cursor.h"

namespace afdo {

/* Return the signed field of WIDTH bits at bit LOW of WORD.  */

static int64_t
field (uint32_t word, unsigned low, unsigned width)
{
  return int64_t (uint64_t (word) << (64 - low - width)) >> (64 - width);
}

/* Return the offset in WORD, an ADR or ADRP.  */

static int64_t
adr_offset (uint32_t word)
{
  return field (word, 5, 19) * 4 + (word >> 29 & 3);
}

static instruction
classify (uint32_t word, uint64_t address)
{
  auto is
    = [&] (uint32_t mask, uint32_t value) { return (word & mask) == value; };
  auto make
    = [&] (instruction::kind_type kind, unsigned low = 0, unsigned width = 0) {
	return instruction{ address,
			    width ? address + field (word, low, width) * 4 : 0,
			    4, kind, false };
      };
  /* B and BL.  */
  if (is (0x7c000000, 0x14000000))
    return make (word >> 31 ? instruction::call : instruction::jump, 0, 26);
  /* B.cond, BC.cond, CBZ and CBNZ; TBZ and TBNZ.  */
  if (is (0xff000000, 0x54000000) || is (0x7e000000, 0x34000000))
    return make (instruction::branch, 5, 19);
  if (is (0x7e000000, 0x36000000))
    return make (instruction::branch, 5, 14);
  /* BR, BLR, RET and ERET, with or without pointer authentication.  */
  if (is (0xfe000000, 0xd6000000))
    {
      unsigned operation = word >> 21 & 7;
      return make (operation == 0   ? instruction::indirect_jump
		   : operation == 1 ? instruction::indirect_call
				    : instruction::return_);
    }
  /* BRK and UDF.  */
  if (is (0xffe0001f, 0xd4200000) || is (0xffff0000, 0))
    return make (instruction::trap);
  instruction result
    = make (word == 0xd503201f ? instruction::nop : instruction::plain);
  /* UDIV and SDIV.  */
  result.slow = is (0x7fe0f800, 0x1ac00800);
  /* CSEL and its kin, and FCSEL.  */
  result.selects = is (0x3fe00800, 0x1a800000) || is (0xff200c00, 0x1e200c00);
  /* ADD, SUB, CMP and the logical operations, with their constants.  */
  result.operation
    = word
      >> (is (0x1f000000, 0x11000000) || is (0x1f800000, 0x12000000) ? 10 : 24);
  return result;
}

/* GCC's jump tables are reached by

	adrp	xT, TABLE
	add	xT, xT, :lo12:TABLE
	...
	ldrb	wO, [xT, wI, uxtw]
	adr	xB, BASE
	add	xO, xB, wO, sxtb #2
	br	xO
     BASE:

   or the same with halfwords or words.  The jump is taken to refer to the
   table, going by the last such value that xT was given.  */

static void
decode (bytes code, uint64_t address, std::vector<instruction> &out)
{
  uint64_t pointers[32] = {};
  uint64_t table = 0;
  for (cursor in (code); in.left () >= 4; address += 4)
    {
      uint32_t word = in.u32 ();
      instruction next = classify (word, address);
      if ((word & 0x9f000000) == 0x90000000)
	pointers[word & 31]
	  = (address & ~uint64_t (0xfff)) + adr_offset (word) * 4096;
      else if ((word & 0xffc00000) == 0x91000000)
	pointers[word & 31] = pointers[word >> 5 & 31] + (word >> 10 & 0xfff);
      else if ((word & 0x3fe0ec00) == 0x38604800)
	table = pointers[word >> 5 & 31];
      else if (next.kind == instruction::indirect_jump)
	next.target = table;
      if (next.ends_block ())
	table = 0;
      out.push_back (next);
    }
}

static void
read_table (const elf_file &file, const instruction &user, uint64_t limit,
	    std::vector<uint64_t> &targets)
{
  cursor before (file.memory_at (user.address - 8));
  uint32_t adr = before.u32 (), add = before.u32 ();
  if ((adr & 0x9f000000) != 0x10000000 || (add & 0xffe09c00) != 0x8b208800)
    return;
  uint64_t base = user.address - 8 + adr_offset (adr);
  unsigned size = 1 << (add >> 13 & 3);

  /* Any bytes would pass for entries, so go by the nearest "cmp wI, #LAST".  */
  size_t count = 0;
  for (uint64_t back = 16; !count && back <= 64; back += 4)
    {
      uint32_t word = cursor (file.memory_at (user.address - back)).u32 ();
      if ((word & 0x7fc0001f) == 0x7100001f)
	count = (word >> 10 & 0xfff) + 1;
    }
  for (cursor in (slice (file.memory_at (user.target), 0, limit - user.target));
       count && in.left () >= size; count--)
    targets.push_back (base
		       + 4
			   * (size == 1	  ? field (in.u8 (), 0, 8)
			      : size == 2 ? field (in.u16 (), 0, 16)
					  : field (in.u32 (), 0, 32)));
}

const instruction_set aarch64_instructions = { decode, read_table };

} // namespace afdo
