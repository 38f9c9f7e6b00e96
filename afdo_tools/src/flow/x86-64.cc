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
#include <endian.h>
#include <pthread.h>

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

namespace {

/* What the head of an instruction says of it.  The head is all that comes
   before its displacement and its constant.  */

struct encoding
{
  /* The bytes of the head, the first in the lowest bits; and how many they are,
     or 0 if they do not settle the rest.  */
  uint64_t head;
  uint8_t head_size;
  uint8_t length;
  instruction::kind_type kind;
  bool slow, selects;
  uint16_t mnemonic;
  /* Where the constant is, and its size in bytes.  */
  uint8_t constant_offset, constant_size;
  bool is_signed, is_relative;
  /* Where there is a displacement that may lead to a jump table, or 0; and
     whether it counts from the end of the instruction.  */
  uint8_t table_offset;
  bool is_table_relative;
};

/* Decodes instructions.  A program has millions of those but only thousands
   of heads, so Zydis is asked only about heads that are new.  */

class decoder
{
public:
  decoder ();

  /* Return the encoding of the instruction that starts CODE.  */
  const encoding &look_up (bytes code);

private:
  encoding describe (bytes code) const;
  encoding &slot_for (uint64_t head);

  static constexpr unsigned slot_bits = 13;

  ZydisDecoder m_zydis;
  /* The size of the shortest head seen that starts with each two bytes.  */
  uint8_t m_least_sizes[256][256] = {};
  encoding m_slots[1 << slot_bits] = {};
};

} // namespace

/* Return the first eight of CODE as a number, padded with zeros.  */

static inline uint64_t
first_word (bytes code)
{
  uint64_t word = 0;
  if (code.size () >= sizeof word)
    word = load<uint64_t> (code.data ());
  else
    memcpy (&word, code.data (), code.size ());
  return le64toh (word);
}

/* Return the lowest SIZE bytes of WORD.  */

static inline uint64_t
low_bytes (uint64_t word, unsigned size)
{
  return word & ((uint64_t (1) << 4 * size << 4 * size) - 1);
}

decoder::decoder ()
{
  ZydisDecoderInit (&m_zydis, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
  ZydisDecoderEnableMode (&m_zydis, ZYDIS_DECODER_MODE_MINIMAL, ZYAN_TRUE);
}

/* Have Zydis describe the instruction that starts CODE.  */

encoding
decoder::describe (bytes code) const
{
  encoding result = {};
  result.length = 1;
  result.kind = instruction::trap;
  ZydisDecodedInstruction decoded;
  if (!ZYAN_SUCCESS (ZydisDecoderDecodeInstruction (&m_zydis, nullptr,
						    code.data (), code.size (),
						    &decoded)))
    return result;

  const auto &raw = decoded.raw;
  result.length = decoded.length;
  result.kind = kind_of (decoded);
  result.slow = is_slow (decoded);
  result.selects = decoded.meta.category == ZYDIS_CATEGORY_CMOV
		   || decoded.meta.category == ZYDIS_CATEGORY_SETCC;
  result.mnemonic = decoded.mnemonic;
  result.constant_offset = raw.imm[0].offset;
  result.constant_size = raw.imm[0].size / 8;
  result.is_signed = raw.imm[0].is_signed;
  result.is_relative = raw.imm[0].is_relative;
  /* Position-independent code has "lea TABLE(%rip)", and other code
     "jmp *TABLE(,INDEX,8)" or such a move.  */
  result.is_table_relative = raw.modrm.rm == 5;
  if (raw.disp.size == 32 && raw.modrm.mod == 0
      && (result.is_table_relative ? decoded.mnemonic == ZYDIS_MNEMONIC_LEA
				   : raw.sib.scale == 3))
    result.table_offset = raw.disp.offset;

  /* 3DNow! has its opcode at the end.  */
  unsigned size
    = decoded.length - (raw.disp.size + raw.imm[0].size + raw.imm[1].size) / 8;
  if (size <= sizeof result.head
      && decoded.encoding != ZYDIS_INSTRUCTION_ENCODING_3DNOW)
    {
      result.head_size = size;
      result.head = low_bytes (first_word (code), size);
    }
  return result;
}

/* Return the one slot in which the encoding that has HEAD can be.  */

inline encoding &
decoder::slot_for (uint64_t head)
{
  return m_slots[head * 0x9e3779b97f4a7c15 >> (64 - slot_bits)];
}

inline const encoding &
decoder::look_up (bytes code)
{
  uint64_t start = first_word (code);
  uint8_t &least_size = m_least_sizes[uint8_t (start)][uint8_t (start >> 8)];
  /* No head starts with another, so the first to match is right.  */
  for (unsigned size = least_size; size && size <= sizeof start; size++)
    {
      uint64_t head = low_bytes (start, size);
      const encoding &known = slot_for (head);
      if (known.head == head && known.head_size == size
	  && known.length <= code.size ())
	return known;
    }
  encoding found = describe (code);
  if (found.head_size && (!least_size || found.head_size < least_size))
    least_size = found.head_size;
  return slot_for (found.head) = found;
}

/* Return the instruction that starts CODE, is at ADDRESS and has FORM.  */

static inline instruction
make_instruction (const encoding &form, bytes code, uint64_t address)
{
  uint64_t constant
    = low_bytes (first_word (slice (code, form.constant_offset)),
		 form.constant_size);
  uint64_t sign = uint64_t (form.is_signed)
		  << ((8 * form.constant_size - 1) & 63);
  constant = (constant ^ sign) - sign;
  instruction result
    = { address, 0, form.length, form.kind, form.slow, form.selects };
  if (form.table_offset)
    result.target = (form.is_table_relative ? result.end () : 0)
		    + int32_t (first_word (slice (code, form.table_offset)));
  else if (form.is_relative)
    result.target = result.end () + constant;
  /* A large constant may be an address.  */
  bool is_small = !form.is_relative && constant + 4096 < 8192;
  result.operation = form.mnemonic + (is_small ? constant << 12 : 0);
  return result;
}

/* Return the calling thread's decoder.  glibc would abort if it had no memory
   to note the destructor of a thread_local.  */

static decoder &
own_decoder ()
{
  static const pthread_key_t key = [] {
    pthread_key_t made;
    pthread_key_create (&made, [] (void *own) {
      delete static_cast<decoder *> (own);
    });
    return made;
  }();
  if (!pthread_getspecific (key))
    pthread_setspecific (key, new decoder);
  return *static_cast<decoder *> (pthread_getspecific (key));
}

static void
decode (bytes code, uint64_t address, std::vector<instruction> &out)
{
  for (decoder &known = own_decoder (); !code.empty ();)
    {
      const encoding &form = known.look_up (code);
      out.emplace_back ();
      out.back () = make_instruction (form, code, address);
      address += form.length;
      code = slice (code, form.length);
    }
}

static void
read_table (const elf_file &file, const instruction &user, uint64_t limit,
	    std::vector<uint64_t> &targets)
{
  cursor in (slice (file.memory_at (user.target), 0, limit - user.target));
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
