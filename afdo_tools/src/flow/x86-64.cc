/* Control flow in x86-64 code.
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

#ifdef HAVE_ZYDIS
#include <Zydis/Zydis.h>

namespace afdo {

static instruction::kind_type
kind_of (const ZydisDecodedInstruction &decoded)
{
  bool direct = decoded.raw.imm[0].is_relative;
  switch (decoded.mnemonic)
    {
    case ZYDIS_MNEMONIC_NOP:
      return instruction::nop;
    case ZYDIS_MNEMONIC_CALL:
      return direct ? instruction::call : instruction::indirect_call;
    case ZYDIS_MNEMONIC_JMP:
      return direct ? instruction::jump : instruction::indirect_jump;
    case ZYDIS_MNEMONIC_RET:
      return instruction::return_;
    case ZYDIS_MNEMONIC_UD2:
    case ZYDIS_MNEMONIC_HLT:
    case ZYDIS_MNEMONIC_INT3:
      return instruction::trap;
    default:
      return direct ? instruction::branch : instruction::plain;
    }
}

static bool
is_slow (const ZydisDecodedInstruction &decoded)
{
  switch (decoded.mnemonic)
    {
    case ZYDIS_MNEMONIC_DIV:
    case ZYDIS_MNEMONIC_IDIV:
    case ZYDIS_MNEMONIC_DIVSD:
    case ZYDIS_MNEMONIC_VDIVSD:
    case ZYDIS_MNEMONIC_SQRTSD:
    case ZYDIS_MNEMONIC_VSQRTSD:
    case ZYDIS_MNEMONIC_SYSCALL:
      return true;
    default:
      return decoded.attributes
	     & (ZYDIS_ATTRIB_HAS_LOCK | ZYDIS_ATTRIB_HAS_REP);
    }
}

static uint32_t
operation_of (const ZydisDecodedInstruction &decoded)
{
  /* A large constant may be an address.  */
  const auto &constant = decoded.raw.imm[0];
  bool is_small = !constant.is_relative && constant.value.u + 4096 < 8192;
  return decoded.mnemonic + (is_small ? constant.value.u << 12 : 0);
}

/* Return the address that DECODED, which ends at END, may index a jump table
   by, or 0.  Position-independent code has "lea TABLE(%rip)", and other code
   "jmp *TABLE(,INDEX,8)" or such a move.  */

static uint64_t
table_address (const ZydisDecodedInstruction &decoded, uint64_t end)
{
  const auto &raw = decoded.raw;
  if (raw.disp.size != 32 || raw.modrm.mod != 0)
    return 0;
  if (raw.modrm.rm == 5)
    return decoded.mnemonic == ZYDIS_MNEMONIC_LEA ? end + raw.disp.value : 0;
  return raw.sib.scale == 3 ? raw.disp.value : 0;
}

static void
decode (bytes code, uint64_t address, std::vector<instruction> &out)
{
  ZydisDecoder decoder;
  ZydisDecoderInit (&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
  ZydisDecoderEnableMode (&decoder, ZYDIS_DECODER_MODE_MINIMAL, ZYAN_TRUE);
  while (!code.empty ())
    {
      instruction next = { address, 0, 1, instruction::trap, false };
      ZydisDecodedInstruction decoded;
      if (ZYAN_SUCCESS (ZydisDecoderDecodeInstruction (&decoder, nullptr,
						       code.begin (),
						       code.size (), &decoded)))
	{
	  next.length = decoded.length;
	  next.kind = kind_of (decoded);
	  next.slow = is_slow (decoded);
	  next.operation = operation_of (decoded);
	  next.target = decoded.raw.imm[0].is_relative
			  ? next.end () + decoded.raw.imm[0].value.s
			  : table_address (decoded, next.end ());
	}
      out.push_back (next);
      address += next.length;
      code = code.slice (next.length);
    }
}

static void
read_table (const elf_file &file, const instruction &user, uint64_t limit,
	    std::vector<uint64_t> &targets)
{
  cursor in (file.memory_at (user.target).slice (0, limit - user.target));
  /* The entries are addresses, or else offsets from the table.  */
  bool absolute = file.is_code (cursor (in).u64 ());
  while (in.left () >= (absolute ? 8 : 4) && targets.size () < longest_table)
    {
      uint64_t target
	= absolute ? in.u64 () : user.target + int32_t (in.u32 ());
      if (!file.is_code (target))
	break;
      targets.push_back (target);
    }
}

const instruction_set x86_64_instructions = { decode, read_table };

} // namespace afdo

#endif
