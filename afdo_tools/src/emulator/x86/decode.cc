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

#include "emulator/shadow-memory.h"
#include "emulator/x86/operation.h"

namespace afdo::x86 {

/* Return the number of the general register that REG is part of.  */

static uint8_t
general_number (ZydisRegister reg)
{
  if (reg == ZYDIS_REGISTER_NONE)
    return no_register;
  if (reg == ZYDIS_REGISTER_RIP)
    return rip;
  return ZydisRegisterGetLargestEnclosing (ZYDIS_MACHINE_MODE_LONG_64, reg)
	 - ZYDIS_REGISTER_RAX;
}

static uint8_t
width_of (ZydisRegister reg)
{
  return ZydisRegisterGetWidth (ZYDIS_MACHINE_MODE_LONG_64, reg) / 8;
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
      result.width = width_of (reg);
      break;
    case ZYDIS_REGCLASS_X87:
      result.kind = operand::x87;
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
  operand result = {};
  result.kind = operand::other;
  result.size = source.size / 8;
  result.read
    = source.actions
      & (ZYDIS_OPERAND_ACTION_MASK_READ | ZYDIS_OPERAND_ACTION_CONDWRITE);
  result.written = source.actions & ZYDIS_OPERAND_ACTION_MASK_WRITE;
  if (source.type == ZYDIS_OPERAND_TYPE_REGISTER)
    convert_register (source.reg.value, result);
  else if (source.type == ZYDIS_OPERAND_TYPE_IMMEDIATE)
    {
      result.kind = operand::immediate;
      result.value = source.imm.value.u;
    }
  else if (source.type != ZYDIS_OPERAND_TYPE_MEMORY
	   || source.size / 8 > int (shadow_memory::widest)
	   || (decoded.address_width != 64 && op.unit != unit::call))
    {
      if (result.written)
	op.unit = unit::opaque;
    }
  else
    {
      const auto &memory = source.mem;
      bool gathers = memory.type == ZYDIS_MEMOP_TYPE_VSIB;
      result.kind = gathers ? operand::elements : operand::memory;
      result.number = general_number (
	memory.base == ZYDIS_REGISTER_EIP ? ZYDIS_REGISTER_RIP : memory.base);
      result.index = gathers ? ZydisRegisterGetId (memory.index)
			     : general_number (memory.index);
      result.width = gathers ? width_of (memory.index) : 0;
      result.scale = memory.scale;
      result.value = memory.disp.value;
      if (memory.type != ZYDIS_MEMOP_TYPE_AGEN)
	result.segment = memory.segment == ZYDIS_REGISTER_FS   ? 1
			 : memory.segment == ZYDIS_REGISTER_GS ? 2
							       : 0;
    }
  return result;
}

/* Return the unit for DECODED, taking it for an integer instruction if only its
   operands would tell.  */

static unit
unit_for (const ZydisDecodedInstruction &decoded)
{
  if (decoded.meta.branch_type == ZYDIS_BRANCH_TYPE_FAR)
    return unit::trap;
  switch (decoded.mnemonic)
    {
    case ZYDIS_MNEMONIC_UD2:
    case ZYDIS_MNEMONIC_HLT:
    case ZYDIS_MNEMONIC_XBEGIN:
    case ZYDIS_MNEMONIC_XEND:
    case ZYDIS_MNEMONIC_XABORT:
      return unit::trap;
    case ZYDIS_MNEMONIC_FXRSTOR:
    case ZYDIS_MNEMONIC_FXRSTOR64:
    case ZYDIS_MNEMONIC_VZEROALL:
    case ZYDIS_MNEMONIC_ENTER:
      return unit::opaque;
    case ZYDIS_MNEMONIC_PAUSE:
    case ZYDIS_MNEMONIC_FWAIT:
    case ZYDIS_MNEMONIC_LFENCE:
    case ZYDIS_MNEMONIC_MFENCE:
    case ZYDIS_MNEMONIC_SFENCE:
      return unit::none;
    case ZYDIS_MNEMONIC_VZEROUPPER:
    case ZYDIS_MNEMONIC_LDMXCSR:
    case ZYDIS_MNEMONIC_VLDMXCSR:
    case ZYDIS_MNEMONIC_STMXCSR:
    case ZYDIS_MNEMONIC_VSTMXCSR:
      return unit::vector;
    default:
      break;
    }
  switch (decoded.meta.category)
    {
    case ZYDIS_CATEGORY_COND_BR:
      return unit::branch;
    case ZYDIS_CATEGORY_UNCOND_BR:
      return unit::jump;
    case ZYDIS_CATEGORY_CALL:
      return unit::call;
    case ZYDIS_CATEGORY_RET:
      return unit::ret;
    case ZYDIS_CATEGORY_SYSCALL:
      return unit::system_call;
    case ZYDIS_CATEGORY_INTERRUPT:
      return unit::trap;
    case ZYDIS_CATEGORY_RDWRFSGS:
    case ZYDIS_CATEGORY_XSAVE:
    case ZYDIS_CATEGORY_XSAVEOPT:
      return unit::opaque;
    case ZYDIS_CATEGORY_NOP:
    case ZYDIS_CATEGORY_WIDENOP:
    case ZYDIS_CATEGORY_PREFETCH:
      return unit::none;
    default:
      /* These opcodes are the escapes to the x87.  */
      return decoded.opcode_map == ZYDIS_OPCODE_MAP_DEFAULT
		 && (decoded.opcode & 0xf8) == 0xd8
	       ? unit::x87
	       : unit::integer;
    }
}

bool
decode_fully (bytes code, ZydisDecodedInstruction &decoded,
	      std::span<ZydisDecodedOperand, ZYDIS_MAX_OPERAND_COUNT> operands)
{
  ZydisDecoder decoder;
  ZydisDecoderInit (&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
  /* With no shadow stack, its instructions do nothing.  */
  ZydisDecoderEnableMode (&decoder, ZYDIS_DECODER_MODE_CET, ZYAN_FALSE);
  return ZYAN_SUCCESS (ZydisDecoderDecodeFull (&decoder, code.data (),
					       code.size (), &decoded,
					       operands.data ()));
}

std::optional<operation>
decode (bytes code)
{
  ZydisDecodedInstruction decoded;
  ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT];
  if (!decode_fully (code, decoded, operands))
    return {};

  operation result = {};
  result.mnemonic = decoded.mnemonic;
  result.category = decoded.meta.category;
  result.unit = unit_for (decoded);
  result.length = decoded.length;
  std::ranges::copy (code.first (decoded.length), result.bytes);
  if (result.unit == unit::none)
    return result;
  result.condition = decoded.opcode & 15;
  result.avx = decoded.encoding == ZYDIS_INSTRUCTION_ENCODING_VEX
	       || decoded.encoding == ZYDIS_INSTRUCTION_ENCODING_EVEX;
  result.zeroing = decoded.avx.mask.mode == ZYDIS_MASK_MODE_ZEROING;
  result.broadcast = decoded.avx.broadcast.mode != ZYDIS_BROADCAST_MODE_INVALID
		     && !decoded.avx.broadcast.is_static;
  result.repeats
    = decoded.attributes
      & (ZYDIS_ATTRIB_HAS_REP | ZYDIS_ATTRIB_HAS_REPE | ZYDIS_ATTRIB_HAS_REPNE);
  result.locked = decoded.attributes & ZYDIS_ATTRIB_HAS_LOCK;
  result.rounds = decoded.avx.rounding.mode != ZYDIS_ROUNDING_MODE_INVALID;
  if (const ZydisAccessedFlags *flags = decoded.cpu_flags)
    {
      result.flags_tested = flags->tested;
      result.flags_changed
	= flags->modified | flags->set_0 | flags->set_1 | flags->undefined;
    }

  for (unsigned i = 0; i < decoded.operand_count; i++)
    {
      operand next = convert (decoded, operands[i], result);
      bool visible = i < decoded.operand_count_visible;
      if (result.unit == unit::integer
	  && (next.kind == operand::vector || next.kind == operand::mask))
	result.unit = unit::vector;
      if (next.kind == operand::vector)
	result.element_size = operands[i].element_size / 8;
      if (operands[i].encoding == ZYDIS_OPERAND_ENCODING_MASK)
	result.write_mask = next.number;
      else if (!visible && next.kind == operand::other)
	continue;
      else if (result.operand_count == std::size (result.operands))
	result.unit = unit::opaque;
      else
	{
	  result.operands[result.operand_count++] = next;
	  result.visible += visible;
	}
    }
  return result;
}

} // namespace afdo::x86
