/* Having the processor carry out an instruction for us.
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

/* There are about a thousand vector instructions, and the program runs on the
   same processor as we do.  So rather than describe each, we assemble a stub
   that loads its registers from a frame, runs it, and stores them back.  A
   memory operand is redirected to the frame.

   None of the program's bytes are run: the instruction is encoded afresh from
   its decoded form.  It must be of a listed instruction set, and have no effect
   but on its operands.  Floating-point exceptions are masked in our thread, so
   it cannot trap.  */

#include "emulator/x86/native.h"

#include <sys/mman.h>

namespace afdo::x86 {

/* The room for stubs, which take about 60 bytes each.  */
static const size_t code_size = 1 << 20;

/* The operands of an instruction, in order, then its mask and flags.  */

struct native_frame
{
  alignas (64) uint8_t
    slots[sizeof operation::operands / sizeof (operand)][shadow_memory::widest];
  uint64_t write_mask;
  uint64_t flags;
};

/* Return true if the instruction set SET is of pure computations, and this
   processor has it.  */

static bool
is_available (ZydisISASet set)
{
#define SET(NAME, FEATURE)                                                     \
  {                                                                            \
    NAME, __builtin_cpu_supports (FEATURE)                                     \
  }
  static const std::unordered_map<std::string_view, bool> sets
    = { SET ("SSE", "sse"),
	SET ("SSE2", "sse2"),
	SET ("SSE3", "sse3"),
	SET ("SSSE3", "ssse3"),
	SET ("SSE4", "sse4.1"),
	SET ("SSE42", "sse4.2"),
	SET ("AES", "aes"),
	SET ("PCLMULQDQ", "pclmul"),
	SET ("SHA", "sha"),
	SET ("BMI1", "bmi"),
	SET ("BMI2", "bmi2"),
	SET ("ADOX_ADCX", "adx"),
	SET ("AVX", "avx"),
	SET ("AVX2", "avx2"),
	SET ("FMA", "fma"),
	SET ("F16C", "f16c"),
	SET ("AVX512F", "avx512f"),
	SET ("AVX512BW", "avx512bw"),
	SET ("AVX512CD", "avx512cd"),
	SET ("AVX512DQ", "avx512dq"),
	SET ("AVX512_VBMI", "avx512vbmi"),
	SET ("AVX512_VBMI2", "avx512vbmi2"),
	SET ("AVX512_VNNI", "avx512vnni"),
	SET ("AVX512_IFMA", "avx512ifma"),
	SET ("AVX512_BITALG", "avx512bitalg"),
	SET ("AVX512_VPOPCNTDQ", "avx512vpopcntdq") };
#undef SET
  /* The names of AVX-512's sets end with a length of vector.  */
  std::string_view name = ZydisISASetGetString (set);
  if (name.starts_with ("AVX512"))
    {
      if (!__builtin_cpu_supports ("x86-64-v4"))
	return false;
      name = name.substr (0, name.rfind ('_'));
    }
  auto found = sets.find (name);
  return found != sets.end () && found->second;
}

namespace {

/* Assembles the stub for one instruction.  */

class stub_assembler
{
public:
  explicit stub_assembler (const operation &op) : m_op (op) {}

  /* Return the code, or nothing if there can be none.  */
  std::optional<std::string> assemble ();

private:
  bool accepts_operands () const;
  void choose_base ();
  ZydisEncoderOperand in_frame (size_t offset, unsigned size) const;
  void emit (const ZydisEncoderRequest &);
  void emit (ZydisMnemonic, std::initializer_list<ZydisEncoderOperand> = {});
  void transfer (size_t i, bool load);

  const operation &m_op;
  /* The register that points to the frame.  */
  unsigned m_base = rdi;
  std::string m_code;
  bool m_failed = false;
};

} // namespace

static ZydisEncoderOperand
in_register (ZydisRegisterClass kind, unsigned number)
{
  ZydisEncoderOperand result = {};
  result.type = ZYDIS_OPERAND_TYPE_REGISTER;
  result.reg.value = ZydisRegisterEncode (kind, number);
  return result;
}

static ZydisEncoderOperand
in_general (unsigned number)
{
  return in_register (ZYDIS_REGCLASS_GPR64, number);
}

ZydisEncoderOperand
stub_assembler::in_frame (size_t offset, unsigned size) const
{
  ZydisEncoderOperand result = {};
  result.type = ZYDIS_OPERAND_TYPE_MEMORY;
  result.mem.base = in_general (m_base).reg.value;
  result.mem.displacement = offset;
  result.mem.size = size;
  return result;
}

void
stub_assembler::emit (const ZydisEncoderRequest &request)
{
  char code[ZYDIS_MAX_INSTRUCTION_LENGTH];
  ZyanUSize size = sizeof code;
  if (ZYAN_SUCCESS (ZydisEncoderEncodeInstruction (&request, code, &size)))
    m_code.append (code, size);
  else
    m_failed = true;
}

void
stub_assembler::emit (ZydisMnemonic name,
		      std::initializer_list<ZydisEncoderOperand> operands)
{
  ZydisEncoderRequest request = {};
  request.machine_mode = ZYDIS_MACHINE_MODE_LONG_64;
  request.mnemonic = name;
  request.operand_count = operands.size ();
  std::ranges::copy (operands, request.operands);
  emit (request);
}

/* Return true if the instruction touches nothing that a frame cannot stand in
   for.  */

bool
stub_assembler::accepts_operands () const
{
  for (auto [i, o] : std::views::enumerate (m_op.all_operands ()))
    if (o.kind == operand::general ? o.number == rsp
	: o.kind == operand::memory
	  ? i >= m_op.visible || !o.size
	  : o.kind != operand::vector && o.kind != operand::mask
	      && o.kind != operand::immediate)
      return false;
  return m_op.visible;
}

/* Choose a register that calls may clobber and the instruction does not use.  */

void
stub_assembler::choose_base ()
{
  auto is_base = [&] (const operand &o) {
    return o.kind == operand::general && o.number == m_base;
  };
  while (std::ranges::any_of (m_op.all_operands (), is_base))
    m_base++;
  m_failed |= m_base > r11;
}

/* Emit code to LOAD the register of operand I from the frame, or to store it.
   A general register is saved meanwhile.  */

void
stub_assembler::transfer (size_t i, bool load)
{
  const operand &o = m_op.operands[i];
  auto move = [&] (ZydisMnemonic name, ZydisEncoderOperand reg, unsigned size) {
    ZydisEncoderOperand slot = in_frame (i * shadow_memory::widest, size);
    ZydisEncoderOperand to = load ? reg : slot, from = load ? slot : reg;
    if (name == ZYDIS_MNEMONIC_VMOVDQU64)
      emit (name, { to, in_register (ZYDIS_REGCLASS_MASK, 0), from });
    else
      emit (name, { to, from });
  };
  if (o.kind == operand::general)
    move (ZYDIS_MNEMONIC_MOV, in_general (o.number), 8);
  else if (o.kind == operand::mask)
    move (ZYDIS_MNEMONIC_KMOVQ, in_register (ZYDIS_REGCLASS_MASK, o.number), 8);
  else if (o.kind == operand::vector)
    move (o.width == 64 || o.number >= 16 ? ZYDIS_MNEMONIC_VMOVDQU64
	  : m_op.avx			  ? ZYDIS_MNEMONIC_VMOVDQU
					  : ZYDIS_MNEMONIC_MOVDQU,
	  in_register (o.width == 64   ? ZYDIS_REGCLASS_ZMM
		       : o.width == 32 ? ZYDIS_REGCLASS_YMM
				       : ZYDIS_REGCLASS_XMM,
		       o.number),
	  o.width);
}

std::optional<std::string>
stub_assembler::assemble ()
{
  ZydisDecodedInstruction decoded;
  ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT];
  ZydisEncoderRequest request;
  if (!accepts_operands ()
      || !decode_fully (bytes (m_op.bytes, m_op.length), decoded, operands)
      || !is_available (decoded.meta.isa_set)
      || !ZYAN_SUCCESS (ZydisEncoderDecodedInstructionToEncoderRequest (
	&decoded, operands, decoded.operand_count_visible, &request)))
    return {};
  choose_base ();
  request.prefixes = 0;
  auto memory
    = std::ranges::find (m_op.all_operands (), operand::memory, &operand::kind);
  for (ZydisEncoderOperand &o : request.operands)
    if (o.type == ZYDIS_OPERAND_TYPE_MEMORY)
      o = in_frame ((memory - m_op.all_operands ().begin ())
		      * shadow_memory::widest,
		    o.mem.size);

  auto generals
    = m_op.all_operands () | std::views::filter ([] (const operand &o) {
	return o.kind == operand::general;
      });
  ZydisEncoderOperand flags = in_frame (offsetof (native_frame, flags), 8);
  emit (ZYDIS_MNEMONIC_ENDBR64);
  emit (ZYDIS_MNEMONIC_MOV, { in_general (m_base), in_general (rdi) });
  for (const operand &o : generals)
    emit (ZYDIS_MNEMONIC_PUSH, { in_general (o.number) });
  for (size_t i = 0; i < m_op.operand_count; i++)
    transfer (i, true);
  if (m_op.write_mask)
    emit (ZYDIS_MNEMONIC_KMOVQ,
	  { in_register (ZYDIS_REGCLASS_MASK, m_op.write_mask),
	    in_frame (offsetof (native_frame, write_mask), 8) });
  if (m_op.flags_tested)
    {
      emit (ZYDIS_MNEMONIC_PUSH, { flags });
      emit (ZYDIS_MNEMONIC_POPFQ);
    }
  emit (request);
  if (m_op.flags_changed)
    {
      emit (ZYDIS_MNEMONIC_PUSHFQ);
      emit (ZYDIS_MNEMONIC_POP, { flags });
    }
  for (size_t i = 0; i < m_op.operand_count; i++)
    if (m_op.operands[i].written)
      transfer (i, false);
  for (const operand &o : std::views::reverse (generals))
    emit (ZYDIS_MNEMONIC_POP, { in_general (o.number) });
  if (std::ranges::any_of (m_op.all_operands (),
			   [] (const operand &o) { return o.width > 16; }))
    emit (ZYDIS_MNEMONIC_VZEROUPPER);
  emit (ZYDIS_MNEMONIC_RET);
  return m_failed ? std::nullopt : std::optional (m_code);
}

stub_maker::stub_maker ()
  : m_code (static_cast<uint8_t *> (
      mmap (nullptr, code_size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)))
{
}

stub_maker::~stub_maker ()
{
  if (m_code != MAP_FAILED)
    munmap (m_code, code_size);
}

native_stub
stub_maker::stub_for (const operation &op)
{
  std::optional<std::string> code = stub_assembler (op).assemble ();
  if (!code || m_code == MAP_FAILED)
    return nullptr;
  if (auto found = m_stubs.find (*code); found != m_stubs.end ())
    return found->second;
  /* The pages are never writable and executable at once.  A policy that forbids
     even this refuses the first stub, and so all of them.  */
  size_t start = m_used - m_used % page_size, end = m_used + code->size ();
  if (end > code_size
      || mprotect (m_code + start, end - start, PROT_READ | PROT_WRITE))
    return nullptr;
  uint8_t *stub = m_code + m_used;
  std::ranges::copy (*code, stub);
  if (mprotect (m_code + start, end - start, PROT_READ | PROT_EXEC))
    return nullptr;
  m_used = end;
  return m_stubs[*code] = reinterpret_cast<native_stub> (stub);
}

/* Return true if the result of OP does not depend on what it reads.  These are
   the idioms for all zeros and all ones that execute_vector lacks.  */

static bool
is_constant (const operation &op)
{
  const operand *o = op.operands;
  if (op.mnemonic == ZYDIS_MNEMONIC_VPTERNLOGD
      || op.mnemonic == ZYDIS_MNEMONIC_VPTERNLOGQ)
    return !op.write_mask && uint8_t (o[3].value) == 0xff;
  return op.category == ZYDIS_CATEGORY_KMASK
	 && std::string_view (ZydisMnemonicGetString (op.mnemonic))
	      .starts_with ("kx")
	 && o[1].number == o[2].number;
}

/* Return the mask of the bytes in its sources that the result of OP on M can
   depend on.  A comparison under a mask ignores the other elements.  */

static uint64_t
bytes_that_matter (const machine &m, const operation &op)
{
  if (!op.write_mask || op.operands[0].kind != operand::mask || op.broadcast
      || !op.element_size)
    return UINT64_MAX;
  uint64_t result = 0;
  for (unsigned i = 0; i * op.element_size < shadow_memory::widest; i++)
    if (m.masks[op.write_mask].bits >> i & 1)
      result |= low_bits (op.element_size) << i * op.element_size;
  return result;
}

bool
execute_native (machine &m, const operation &op, native_stub stub)
{
  native_frame frame;
  frame.write_mask = m.masks[op.write_mask].bits;
  frame.flags = m.flags & status_flags;
  bool known = (!op.write_mask || m.masks[op.write_mask].known)
	       && !(op.flags_tested & ~m.known_flags);
  for (auto [slot, o] : std::views::zip (frame.slots, op.all_operands ()))
    if (o.kind != operand::immediate && (o.read || o.kind != operand::memory))
      {
	vector_value value = m.get_vector (o);
	uint64_t missing = o.read ? ~value.known & low_bits (o.size) : 0;
	known &= !missing || !(missing & bytes_that_matter (m, op));
	memcpy (slot, value.bytes, sizeof slot);
      }
  if (!known && !is_constant (op))
    return false;

  stub (&frame);
  /* A flag that the manual leaves undefined is as this processor leaves it.  */
  m.set_flags (op.flags_changed & status_flags, frame.flags, true);
  for (auto [slot, o] : std::views::zip (frame.slots, op.all_operands ()))
    if (o.written)
      {
	vector_value value = { {}, UINT64_MAX };
	memcpy (value.bytes, slot, sizeof slot);
	if (o.kind == operand::memory)
	  m.store_vector (m.address_of (o), o.size, value);
	else if (o.kind != operand::vector)
	  m.set (o, { load<uint64_t> (slot), true });
	else
	  {
	    /* SSE may write part of a register and keep the rest.  */
	    if (!op.avx)
	      value.known = low_bits (o.size) | m.vectors[o.number].known;
	    m.set_vector (o, value, op.avx);
	  }
      }
  return true;
}

} // namespace afdo::x86
