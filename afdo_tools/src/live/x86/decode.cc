/* Decoding x86-64 instructions in order to interpret them.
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

/* Return the number of the general register that REG is part of.  */

static uint8_t
general_number (ZydisRegister reg)
{
  if (reg == ZYDIS_REGISTER_NONE)
    return no_register;
  return ZydisRegisterGetLargestEnclosing (ZYDIS_MACHINE_MODE_LONG_64, reg)
	 - ZYDIS_REGISTER_RAX;
}

static void
convert_register (ZydisRegister reg, operand &result)
{
  result.number = ZydisRegisterGetId (reg);
  switch (ZydisRegisterGetClass (reg))
    {
    case ZYDIS_REGCLASS_GPR8:
    case ZYDIS_REGCLASS_GPR16:
    case ZYDIS_REGCLASS_GPR32:
    case ZYDIS_REGCLASS_GPR64:
      result.kind = reg >= ZYDIS_REGISTER_AH && reg <= ZYDIS_REGISTER_BH
		      ? operand::high_byte
		      : operand::general;
      result.number = general_number (reg);
      break;
    case ZYDIS_REGCLASS_XMM:
    case ZYDIS_REGCLASS_YMM:
    case ZYDIS_REGCLASS_ZMM:
      result.kind = operand::vector;
      break;
    case ZYDIS_REGCLASS_MASK:
      result.kind = operand::mask;
      break;
    default:
      break;
    }
}

/* Return the operand for SOURCE, which belongs to DECODED, and note in OP if it
   is beyond us.  */

static operand
convert (const ZydisDecodedInstruction &decoded,
	 const ZydisDecodedOperand &source, operation &op)
{
  uint64_t next = op.address + op.length;
  operand result = { operand::other,
		     no_register,
		     no_register,
		     0,
		     uint16_t (source.size / 8),
		     (source.actions & ZYDIS_OPERAND_ACTION_MASK_WRITE) != 0,
		     0,
		     0 };
  if (source.type == ZYDIS_OPERAND_TYPE_REGISTER)
    convert_register (source.reg.value, result);
  else if (source.type == ZYDIS_OPERAND_TYPE_IMMEDIATE)
    {
      result.kind = operand::immediate;
      result.value = source.imm.value.u + (source.imm.is_relative ? next : 0);
    }
  else if (source.type != ZYDIS_OPERAND_TYPE_MEMORY
	   || source.mem.type == ZYDIS_MEMOP_TYPE_VSIB
	   || result.size > shadow_memory::widest
	   || (decoded.address_width != 64
	       && decoded.mnemonic != ZYDIS_MNEMONIC_CALL))
    op.opaque |= result.written;
  else
    {
      const auto &memory = source.mem;
      bool relative = memory.base == ZYDIS_REGISTER_RIP
		      || memory.base == ZYDIS_REGISTER_EIP;
      result.kind = operand::memory;
      result.number
	= relative ? uint8_t (no_register) : general_number (memory.base);
      result.index = general_number (memory.index);
      result.scale = memory.scale;
      result.value = memory.disp.value + (relative ? next : 0);
      if (memory.type == ZYDIS_MEMOP_TYPE_MEM)
	result.segment = memory.segment == ZYDIS_REGISTER_FS   ? 1
			 : memory.segment == ZYDIS_REGISTER_GS ? 2
							       : 0;
    }
  return result;
}

/* Return true if DECODED leaves user mode or changes state that its operands
   do not show.  */

static bool
is_opaque (const ZydisDecodedInstruction &decoded)
{
  switch (decoded.meta.category)
    {
    case ZYDIS_CATEGORY_SYSCALL:
    case ZYDIS_CATEGORY_INTERRUPT:
    case ZYDIS_CATEGORY_RDWRFSGS:
    case ZYDIS_CATEGORY_XSAVE:
    case ZYDIS_CATEGORY_XSAVEOPT:
      return true;
    default:
      break;
    }
  switch (decoded.mnemonic)
    {
    case ZYDIS_MNEMONIC_UD2:
    case ZYDIS_MNEMONIC_HLT:
    case ZYDIS_MNEMONIC_FXRSTOR:
    case ZYDIS_MNEMONIC_FXRSTOR64:
    case ZYDIS_MNEMONIC_VZEROALL:
    case ZYDIS_MNEMONIC_LDMXCSR:
    case ZYDIS_MNEMONIC_VLDMXCSR:
    case ZYDIS_MNEMONIC_PUSHFQ:
    case ZYDIS_MNEMONIC_ENTER:
      return true;
    default:
      return decoded.meta.branch_type == ZYDIS_BRANCH_TYPE_FAR;
    }
}

bool
decode (afdo::bytes code, uint64_t address, operation &result)
{
  ZydisDecoder decoder;
  ZydisDecoderInit (&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
  /* With no shadow stack, its instructions do nothing.  */
  ZydisDecoderEnableMode (&decoder, ZYDIS_DECODER_MODE_CET, ZYAN_FALSE);
  ZydisDecodedInstruction decoded;
  ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT];
  if (!ZYAN_SUCCESS (ZydisDecoderDecodeFull (&decoder, code.begin (),
					     code.size (), &decoded, operands)))
    return false;

  result = {};
  result.address = address;
  result.mnemonic = decoded.mnemonic;
  result.category = decoded.meta.category;
  result.length = decoded.length;
  std::copy_n (code.begin (), decoded.length, result.bytes);
  result.condition = decoded.opcode & 15;
  result.avx = decoded.encoding == ZYDIS_INSTRUCTION_ENCODING_VEX
	       || decoded.encoding == ZYDIS_INSTRUCTION_ENCODING_EVEX;
  result.zeroing = decoded.avx.mask.mode == ZYDIS_MASK_MODE_ZEROING;
  result.broadcast = decoded.avx.broadcast.mode != ZYDIS_BROADCAST_MODE_INVALID
		     && !decoded.avx.broadcast.is_static;
  result.repeats
    = decoded.attributes
      & (ZYDIS_ATTRIB_HAS_REP | ZYDIS_ATTRIB_HAS_REPE | ZYDIS_ATTRIB_HAS_REPNE);
  result.opaque = is_opaque (decoded)
		  || decoded.avx.rounding.mode != ZYDIS_ROUNDING_MODE_INVALID;
  if (const ZydisAccessedFlags *flags = decoded.cpu_flags)
    result.flags_changed
      = flags->modified | flags->set_0 | flags->set_1 | flags->undefined;

  for (unsigned i = 0; i < decoded.operand_count; i++)
    {
      operand next = convert (decoded, operands[i], result);
      bool visible = i < decoded.operand_count_visible;
      if (operands[i].encoding == ZYDIS_OPERAND_ENCODING_MASK)
	{
	  result.write_mask = next.number;
	  /* A gather clears its mask.  */
	  result.opaque |= next.written;
	}
      else if (result.operand_count == ARRAY_SIZE (result.operands))
	result.opaque = true;
      else if (visible || next.kind != operand::other)
	{
	  result.operands[result.operand_count++] = next;
	  result.visible += visible;
	}
    }
  return true;
}

} // namespace x86
} // namespace afdo
