/* Interpreting x86-64 integer instructions.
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

__extension__ using wide = __int128;
__extension__ using unsigned_wide = unsigned __int128;

namespace {

/* The name of an instruction, and the size and kinds of its first operands.  */

struct shape
{
  ZydisMnemonic name;
  unsigned size;
  std::array<operand::kind_type, 2> kinds;

  bool operator== (const shape &) const = default;
};

/* Carries out one instruction.  */

class integer_unit
{
public:
  integer_unit (machine &m, const operation &op, const shape &form)
    : m (m), m_op (op), m_name (form.name), m_size (form.size),
      m_kinds (form.kinds)
  {
  }
  bool execute_common ();
  bool execute ();

private:
  scalar get (unsigned i, unsigned size);

  /* Return or set operand I, taken to have the size of the first.  */
  scalar in (unsigned i) { return cut (get (i, m_size)); }
  void out (scalar value, unsigned i = 0);

  unsigned bits () const { return 8 * m_size; }
  scalar cut (scalar value) const
  {
    return { value.bits & low_bits (bits ()), value.known };
  }
  bool top_bit (uint64_t value) const { return value >> (bits () - 1) & 1; }
  bool same_registers () const;

  scalar set_flags (scalar result, bool carry = false, bool overflow = false);
  scalar add (scalar a, scalar b, scalar carry = { 0, true });
  scalar subtract (scalar a, scalar b, scalar borrow = { 0, true });
  void step (bool up);
  void shift (scalar value, scalar count, bool sets_flags);
  void multiply (bool is_signed);
  void divide (bool is_signed);
  void test_bit ();
  void count_bits ();
  void exchange ();
  void move_string (bool from_memory);
  bool execute_arithmetic ();
  bool execute_bit_field ();

  machine &m;
  const operation &m_op;
  ZydisMnemonic m_name;
  unsigned m_size;
  std::array<operand::kind_type, 2> m_kinds;
};

} // namespace

/* Return operand I, which has SIZE bytes.  */

scalar
integer_unit::get (unsigned i, unsigned size)
{
  const operand &o = m_op.operands[i];
  switch (i < 2 ? m_kinds[i] : operand::other)
    {
    case operand::general:
      return m.get (o.number, size);
    case operand::memory:
      return m.load (m.address_of (o), size);
    case operand::immediate:
      return { o.value, true };
    default:
      return m.get (o);
    }
}

void
integer_unit::out (scalar value, unsigned i)
{
  const operand &o = m_op.operands[i];
  if (m_kinds[i] == operand::general)
    m.set (o.number, m_size, value);
  else if (m_kinds[i] == operand::memory)
    m.store (m.address_of (o), m_size, value);
  else
    m.set (o, value);
}

/* Return true if both operands are one register, whose value then may not
   matter.  */

bool
integer_unit::same_registers () const
{
  const operand *o = m_op.operands;
  return m_kinds[0] == operand::general && m_kinds[1] == operand::general
	 && o[0].number == o[1].number;
}

/* Set the flags for RESULT, with CARRY and OVERFLOW, and return it.  */

scalar
integer_unit::set_flags (scalar result, bool carry, bool overflow)
{
  result = cut (result);
  m.set_flags (status_flags,
	       carry * carry_flag
		 | !__builtin_parity (result.bits & 0xff) * parity_flag
		 | !result.bits * zero_flag | top_bit (result.bits) * sign_flag
		 | overflow * overflow_flag,
	       result.known);
  return result;
}

scalar
integer_unit::add (scalar a, scalar b, scalar carry)
{
  uint64_t sum = a.bits + b.bits + carry.bits;
  return set_flags ({ sum, a.known && b.known && carry.known },
		    top_bit ((a.bits & b.bits) | ((a.bits | b.bits) & ~sum)),
		    top_bit ((a.bits ^ sum) & (b.bits ^ sum)));
}

scalar
integer_unit::subtract (scalar a, scalar b, scalar borrow)
{
  uint64_t rest = a.bits - b.bits - borrow.bits;
  return set_flags ({ rest, ((a.known && b.known) || same_registers ())
			      && borrow.known },
		    top_bit ((~a.bits & b.bits) | ((~a.bits | b.bits) & rest)),
		    top_bit ((a.bits ^ b.bits) & (a.bits ^ rest)));
}

/* INC if UP, otherwise DEC.  */

void
integer_unit::step (bool up)
{
  scalar carry = m.flag (carry_flag);
  out (up ? add (in (0), { 1, true }) : subtract (in (0), { 1, true }));
  m.set_flags (carry_flag, carry.bits * carry_flag, carry.known);
}

/* Shift or rotate VALUE by COUNT, as the mnemonic says.  */

void
integer_unit::shift (scalar value, scalar count, bool sets_flags)
{
  unsigned n = count.bits & (m_size == 8 ? 63 : 31), turn = n % bits ();
  uint64_t a = value.bits, result = a;
  bool carry = false, rotates = false, known = value.known && count.known;
  auto fill = [&] {
    scalar other = in (1);
    known &= other.known && n < bits ();
    return other.bits;
  };
  if (n)
    switch (m_name)
      {
      case ZYDIS_MNEMONIC_SHL:
      case ZYDIS_MNEMONIC_SHLX:
      case ZYDIS_MNEMONIC_SHLD:
	result
	  = a << n
	    | (m_name == ZYDIS_MNEMONIC_SHLD ? fill () >> (bits () - turn) % 64
					     : 0);
	carry = top_bit (a << (n - 1));
	break;
      case ZYDIS_MNEMONIC_SHR:
      case ZYDIS_MNEMONIC_SHRX:
      case ZYDIS_MNEMONIC_SHRD:
	result
	  = a >> n
	    | (m_name == ZYDIS_MNEMONIC_SHRD ? fill () << (bits () - turn) % 64
					     : 0);
	carry = a >> (n - 1) & 1;
	break;
      case ZYDIS_MNEMONIC_SAR:
      case ZYDIS_MNEMONIC_SARX:
	result = sign_extend (a, m_size) >> n;
	carry = sign_extend (a, m_size) >> (n - 1) & 1;
	break;
      default:
	rotates = true;
	if (m_name != ZYDIS_MNEMONIC_ROL)
	  turn = (bits () - turn) % bits ();
	result = turn ? a << turn | a >> (bits () - turn) : a;
      }
  out ({ result, known });
  if (!sets_flags || (!n && count.known))
    return;
  if (!rotates)
    set_flags ({ result, known }, carry);
  m.set_flags (overflow_flag | rotates * carry_flag, 0, false);
}

void
integer_unit::multiply (bool is_signed)
{
  unsigned count = m_op.visible;
  bool is_mulx = m_name == ZYDIS_MNEMONIC_MULX;
  scalar a = in (count - 1), b = is_mulx      ? m.get (rdx, m_size)
				 : count == 1 ? m.get (rax, m_size)
					      : in (count - 2);
  unsigned_wide product = is_signed
			    ? unsigned_wide (wide (sign_extend (a.bits, m_size))
					     * sign_extend (b.bits, m_size))
			    : unsigned_wide (a.bits) * b.bits;
  scalar low = { uint64_t (product), a.known && b.known },
	 high = { uint64_t (product >> bits ()), low.known };
  if (is_mulx)
    {
      out (low, 1);
      out (high, 0);
      return;
    }
  if (count > 1)
    out (low);
  else if (m_size == 1)
    m.set (rax, 2, low);
  else
    {
      m.set (rax, m_size, low);
      m.set (rdx, m_size, high);
    }
  bool overflows = is_signed ? wide (product) != sign_extend (low.bits, m_size)
			     : high.bits != 0;
  m.set_flags (status_flags, 0, false);
  m.set_flags (carry_flag | overflow_flag, overflows ? UINT32_MAX : 0,
	       low.known);
}

void
integer_unit::divide (bool is_signed)
{
  scalar divisor = in (0), low = m.get (rax, m_size),
	 high = m.get (rdx, m_size);
  if (m_size == 1)
    high = { m.get (rax, 2).bits >> 8, m.get (rax, 2).known };
  m.forget_results (m_op);
  if (!divisor.known || !low.known || !high.known)
    return;
  /* Compilers extend a dividend of the operand's size; anything else may
     trap.  */
  uint64_t quotient, remainder;
  int64_t a = sign_extend (low.bits, m_size),
	  b = sign_extend (divisor.bits, m_size);
  if (is_signed && b && (b != -1 || a != INT64_MIN)
      && sign_extend (high.bits, m_size) == a >> 63)
    {
      quotient = a / b;
      remainder = a % b;
    }
  else if (!is_signed && high.bits < divisor.bits)
    {
      unsigned_wide dividend = unsigned_wide (high.bits) << bits () | low.bits;
      quotient = dividend / divisor.bits;
      remainder = dividend % divisor.bits;
    }
  else
    {
      m.lost = true;
      return;
    }
  if (m_size == 1)
    return m.set (rax, 2, { remainder << 8 | (quotient & 0xff), true });
  m.set (rax, m_size, { quotient, true });
  m.set (rdx, m_size, { remainder, true });
}

/* BT, BTS, BTR or BTC.  */

void
integer_unit::test_bit ()
{
  scalar value = in (0), index = in (1);
  /* In memory, the index can select another word.  */
  m.lost |= m_op.operands[0].kind == operand::memory
	    && (!index.known || index.bits >= bits ());
  uint64_t bit = uint64_t (1) << index.bits % bits ();
  value.known &= index.known;
  m.set_flags (status_flags & ~zero_flag, 0, false);
  m.set_flags (carry_flag, value.bits & bit ? UINT32_MAX : 0, value.known);
  if (m_name == ZYDIS_MNEMONIC_BTS)
    out ({ value.bits | bit, value.known });
  else if (m_name == ZYDIS_MNEMONIC_BTR)
    out ({ value.bits & ~bit, value.known });
  else if (m_name == ZYDIS_MNEMONIC_BTC)
    out ({ value.bits ^ bit, value.known });
}

/* BSF, BSR, TZCNT, LZCNT or POPCNT.  */

void
integer_unit::count_bits ()
{
  scalar a = in (1);
  ZydisMnemonic name = m_name;
  uint64_t result = name == ZYDIS_MNEMONIC_POPCNT ? std::popcount (a.bits)
		    : !a.bits			  ? bits ()
		    : name == ZYDIS_MNEMONIC_BSR
		      ? 63 - std::countl_zero (a.bits)
		    : name == ZYDIS_MNEMONIC_LZCNT
		      ? std::countl_zero (a.bits) - (64 - bits ())
		      : std::countr_zero (a.bits);
  bool scans = name == ZYDIS_MNEMONIC_BSF || name == ZYDIS_MNEMONIC_BSR;
  if (!scans || a.bits || !a.known)
    out ({ result, a.known });
  set_flags ({ scans ? a.bits : result, a.known },
	     !a.bits && name != ZYDIS_MNEMONIC_POPCNT);
  m.set_flags (parity_flag | sign_flag | overflow_flag | scans * carry_flag, 0,
	       false);
}

/* XCHG, XADD or CMPXCHG.  The first operand is written first, as its address
   may use the second.  */

void
integer_unit::exchange ()
{
  scalar a = in (0), b = in (1);

  if (m_name != ZYDIS_MNEMONIC_CMPXCHG)
    {
      out (m_name == ZYDIS_MNEMONIC_XADD ? add (a, b) : b);
      out (a, 1);
      return;
    }
  scalar difference = subtract (m.get (rax, m_size), a);
  if (!difference.known)
    m.forget_results (m_op);
  else if (difference.bits)
    m.set (rax, m_size, a);
  else
    out (b);
}

/* MOVS if FROM_MEMORY, otherwise STOS.  */

void
integer_unit::move_string (bool from_memory)
{
  /* A longer one takes all of a trace's time.  */
  const uint64_t longest = 1 << 16, bytes_per_cycle = 32;
  scalar count = m_op.repeats ? m.get (rcx, 8) : scalar{ 1, true };
  uint64_t size = std::min<uint64_t> (count.bits, UINT32_MAX) * m_size;
  m.delay = count.known ? size / bytes_per_cycle : 0;
  if (!count.known || size > longest || m.flag (direction_flag).bits)
    {
      m.forget_results (m_op);
      m.lost = true;
      return;
    }
  vector_value part = {};
  scalar fill = m.get (rax, m_size);
  for (unsigned i = 0; i < sizeof part.bytes; i += m_size)
    memcpy (part.bytes + i, &fill.bits, m_size);
  part.known = fill.known ? UINT64_MAX : 0;
  /* A copy may read what it has just written.  */
  bool overlaps
    = from_memory && m.general[rdi] - m.general[rsi] < sizeof part.bytes;
  for (uint64_t step; size && !m.lost; size -= step)
    {
      step = std::min<uint64_t> (size, overlaps ? m_size : sizeof part.bytes);
      if (from_memory)
	{
	  part = m.load_vector (m.get (rsi, 8), step);
	  m.general[rsi] += step;
	}
      m.store_vector (m.get (rdi, 8), step, part);
      m.general[rdi] += step;
    }
  if (m_op.repeats)
    m.set (rcx, 8, { 0, true });
}

/* Carry out the instruction, if it is of one of the commonest kinds.  */

bool
integer_unit::execute_common ()
{
  const operand &source = m_op.operands[1];
  auto logic = [&] (auto function) {
    scalar a = in (0), b = in (1);
    return set_flags (
      { function (a.bits, b.bits),
	(a.known && b.known)
	  || (m_name == ZYDIS_MNEMONIC_XOR && same_registers ()) });
  };
  switch (m_name)
    {
    case ZYDIS_MNEMONIC_MOV:
    case ZYDIS_MNEMONIC_MOVNTI:
      out (in (1));
      break;
    case ZYDIS_MNEMONIC_MOVZX:
      out (get (1, source.size));
      break;
    case ZYDIS_MNEMONIC_MOVSX:
    case ZYDIS_MNEMONIC_MOVSXD:
    case ZYDIS_MNEMONIC_CBW:
    case ZYDIS_MNEMONIC_CWDE:
    case ZYDIS_MNEMONIC_CDQE:
      {
	scalar a = get (1, source.size);
	out ({ uint64_t (sign_extend (a.bits, source.size)), a.known });
	break;
      }
    case ZYDIS_MNEMONIC_LEA:
      out (m_kinds[1] == operand::memory ? m.address_of (source) : scalar ());
      break;
    case ZYDIS_MNEMONIC_PUSH:
      m.push (get (0, 8));
      break;
    case ZYDIS_MNEMONIC_POP:
      out (m.pop ());
      break;
    case ZYDIS_MNEMONIC_ADD:
      out (add (in (0), in (1)));
      break;
    case ZYDIS_MNEMONIC_SUB:
      out (subtract (in (0), in (1)));
      break;
    case ZYDIS_MNEMONIC_CMP:
      subtract (in (0), in (1));
      break;
    case ZYDIS_MNEMONIC_TEST:
      logic (std::bit_and ());
      break;
    case ZYDIS_MNEMONIC_AND:
      out (logic (std::bit_and ()));
      break;
    case ZYDIS_MNEMONIC_OR:
      out (logic (std::bit_or ()));
      break;
    case ZYDIS_MNEMONIC_XOR:
      out (logic (std::bit_xor ()));
      break;
    case ZYDIS_MNEMONIC_SHL:
    case ZYDIS_MNEMONIC_SHR:
    case ZYDIS_MNEMONIC_SAR:
      shift (in (0), get (1, 1), true);
      break;
    default:
      return false;
    }
  return true;
}

bool
integer_unit::execute_arithmetic ()
{
  switch (m_name)
    {
    case ZYDIS_MNEMONIC_ADC:
      out (add (in (0), in (1), m.flag (carry_flag)));
      break;
    case ZYDIS_MNEMONIC_SBB:
      out (subtract (in (0), in (1), m.flag (carry_flag)));
      break;
    case ZYDIS_MNEMONIC_NEG:
      out (subtract ({ 0, true }, in (0)));
      break;
    case ZYDIS_MNEMONIC_INC:
      step (true);
      break;
    case ZYDIS_MNEMONIC_DEC:
      step (false);
      break;
    case ZYDIS_MNEMONIC_NOT:
      out ({ ~in (0).bits, in (0).known });
      break;
    case ZYDIS_MNEMONIC_ROL:
    case ZYDIS_MNEMONIC_ROR:
    case ZYDIS_MNEMONIC_SHLD:
    case ZYDIS_MNEMONIC_SHRD:
      shift (in (0), m.get (m_op.operands[m_op.visible - 1]), true);
      break;
    case ZYDIS_MNEMONIC_RCR:
      {
	/* Compilers rotate through the carry only by one bit.  */
	scalar a = in (0), carry = m.flag (carry_flag);
	if (m_kinds[1] != operand::immediate || in (1).bits != 1)
	  return false;
	out ({ a.bits >> 1 | carry.bits << (bits () - 1),
	       a.known && carry.known });
	m.set_flags (overflow_flag, 0, false);
	m.set_flags (carry_flag, a.bits & 1, a.known);
	break;
      }
    case ZYDIS_MNEMONIC_SHLX:
    case ZYDIS_MNEMONIC_SHRX:
    case ZYDIS_MNEMONIC_SARX:
    case ZYDIS_MNEMONIC_RORX:
      shift (in (1), in (2), false);
      break;
    case ZYDIS_MNEMONIC_MUL:
    case ZYDIS_MNEMONIC_MULX:
    case ZYDIS_MNEMONIC_IMUL:
      multiply (m_name == ZYDIS_MNEMONIC_IMUL);
      break;
    case ZYDIS_MNEMONIC_DIV:
    case ZYDIS_MNEMONIC_IDIV:
      divide (m_name == ZYDIS_MNEMONIC_IDIV);
      break;
    default:
      return execute_bit_field ();
    }
  return true;
}

bool
integer_unit::execute_bit_field ()
{
  auto manipulate = [&] (auto function) {
    scalar a = in (1), b = in (m_op.visible - 1);
    out (set_flags ({ function (a.bits, b.bits), a.known && b.known }));
    m.set_flags (carry_flag | parity_flag, 0, false);
  };
  switch (m_name)
    {
    case ZYDIS_MNEMONIC_BT:
    case ZYDIS_MNEMONIC_BTS:
    case ZYDIS_MNEMONIC_BTR:
    case ZYDIS_MNEMONIC_BTC:
      test_bit ();
      break;
    case ZYDIS_MNEMONIC_BSF:
    case ZYDIS_MNEMONIC_BSR:
    case ZYDIS_MNEMONIC_TZCNT:
    case ZYDIS_MNEMONIC_LZCNT:
    case ZYDIS_MNEMONIC_POPCNT:
      count_bits ();
      break;
    case ZYDIS_MNEMONIC_ANDN:
      manipulate ([] (uint64_t a, uint64_t b) { return ~a & b; });
      break;
    case ZYDIS_MNEMONIC_BZHI:
      manipulate (
	[] (uint64_t a, uint64_t b) { return a & low_bits (b & 0xff); });
      break;
    case ZYDIS_MNEMONIC_BLSR:
      manipulate ([] (uint64_t a, uint64_t) { return a & (a - 1); });
      break;
    case ZYDIS_MNEMONIC_BLSMSK:
      manipulate ([] (uint64_t a, uint64_t) { return a ^ (a - 1); });
      break;
    case ZYDIS_MNEMONIC_BLSI:
      manipulate ([] (uint64_t a, uint64_t) { return a & -a; });
      break;
    case ZYDIS_MNEMONIC_BSWAP:
    case ZYDIS_MNEMONIC_MOVBE:
      {
	scalar a = in (m_op.visible - 1);
	out ({ std::byteswap (a.bits) >> (64 - bits ()), a.known });
	break;
      }
    default:
      return false;
    }
  return true;
}

bool
integer_unit::execute ()
{
  if (execute_common ())
    return true;
  switch (m_name)
    {
    case ZYDIS_MNEMONIC_CWD:
    case ZYDIS_MNEMONIC_CDQ:
    case ZYDIS_MNEMONIC_CQO:
      out ({ -uint64_t (top_bit (in (1).bits)), in (1).known });
      return true;
    case ZYDIS_MNEMONIC_LEAVE:
      m.set (rsp, 8, m.get (rbp, 8));
      m.set (rbp, 8, m.pop ());
      return true;
    case ZYDIS_MNEMONIC_PUSHFQ:
      m.push ({});
      return true;
    case ZYDIS_MNEMONIC_POPFQ:
      m.pop ();
      m.set_flags (status_flags, 0, false);
      return true;
    case ZYDIS_MNEMONIC_SAHF:
      m.set_flags (status_flags & ~overflow_flag, in (0).bits, in (0).known);
      return true;
    case ZYDIS_MNEMONIC_CLC:
    case ZYDIS_MNEMONIC_STC:
      m.set_flags (carry_flag, m_name == ZYDIS_MNEMONIC_STC, true);
      return true;
    case ZYDIS_MNEMONIC_XCHG:
    case ZYDIS_MNEMONIC_XADD:
    case ZYDIS_MNEMONIC_CMPXCHG:
      exchange ();
      return true;
    default:
      break;
    }

  if (m_op.category == ZYDIS_CATEGORY_SETCC)
    out (m.test (m_op.condition));
  else if (m_op.category == ZYDIS_CATEGORY_CMOV)
    {
      scalar holds = m.test (m_op.condition), choices[] = { in (0), in (1) };
      out (
	{ choices[holds.bits].bits, choices[holds.bits].known && holds.known });
    }
  else if (m_op.category == ZYDIS_CATEGORY_STRINGOP)
    {
      bool writes
	= m_op.operands[0].kind == operand::memory && m_op.operands[0].written;
      if (!writes)
	return false;
      move_string (m_kinds[1] == operand::memory);
    }
  else
    return execute_arithmetic ();
  return true;
}

static shape
shape_of (const operation &op)
{
  const operand *o = op.operands;
  /* The other operands of these are the stack and its pointer.  */
  bool is_alone
    = op.mnemonic == ZYDIS_MNEMONIC_PUSH || op.mnemonic == ZYDIS_MNEMONIC_POP;
  return { op.mnemonic,
	   std::clamp<unsigned> (o[0].size, 1, 8),
	   { o[0].kind, is_alone ? o[0].kind : o[1].kind } };
}

static bool
execute_any (machine &m, const operation &op)
{
  return integer_unit (m, op, shape_of (op)).execute ();
}

/* The shapes that make up most of what runs.  Each gets a handler in which the
   compiler has made all the choices above, which halves the time that the
   program is kept waiting.  */

static constexpr auto common_shapes = [] {
  using enum operand::kind_type;
  std::array<shape, 94> shapes = {};
  auto next = shapes.begin ();
  auto add
    = [&] (
	std::initializer_list<ZydisMnemonic> names,
	std::initializer_list<unsigned> sizes,
	std::initializer_list<std::pair<operand::kind_type, operand::kind_type>>
	  kinds) {
	for (auto [name, size, pair] :
	     std::views::cartesian_product (names, sizes, kinds))
	  *next++ = { name, size, { pair.first, pair.second } };
      };
  add ({ ZYDIS_MNEMONIC_MOV, ZYDIS_MNEMONIC_CMP }, { 1, 4, 8 },
       { { general, general },
	 { general, immediate },
	 { general, memory },
	 { memory, general },
	 { memory, immediate } });
  add ({ ZYDIS_MNEMONIC_ADD, ZYDIS_MNEMONIC_SUB, ZYDIS_MNEMONIC_AND,
	 ZYDIS_MNEMONIC_OR, ZYDIS_MNEMONIC_XOR },
       { 4, 8 },
       { { general, general }, { general, immediate }, { general, memory } });
  add ({ ZYDIS_MNEMONIC_TEST }, { 1, 4, 8 },
       { { general, general }, { general, immediate }, { memory, immediate } });
  add ({ ZYDIS_MNEMONIC_MOVZX, ZYDIS_MNEMONIC_MOVSX, ZYDIS_MNEMONIC_MOVSXD,
	 ZYDIS_MNEMONIC_LEA },
       { 4, 8 }, { { general, general }, { general, memory } });
  add ({ ZYDIS_MNEMONIC_SHL, ZYDIS_MNEMONIC_SHR, ZYDIS_MNEMONIC_SAR }, { 4, 8 },
       { { general, immediate } });
  add ({ ZYDIS_MNEMONIC_PUSH, ZYDIS_MNEMONIC_POP, ZYDIS_MNEMONIC_CDQE }, { 8 },
       { { general, general } });
  return shapes;
}();

/* With the sanitizers, flattening takes minutes to compile.  */

template <size_t I>
#ifndef __SANITIZE_ADDRESS__
[[gnu::flatten]]
#endif
static bool
execute_shape (machine &m, const operation &op)
{
  return integer_unit (m, op, common_shapes[I]).execute_common ();
}

handler
integer_handler (const operation &op)
{
  static constexpr auto handlers = []<size_t... I> (std::index_sequence<I...>) {
    return std::array<handler, sizeof...(I) + 1>{ execute_shape<I>...,
						  execute_any };
  }(std::make_index_sequence<common_shapes.size ()> ());
  return handlers[std::ranges::find (common_shapes, shape_of (op))
		  - common_shapes.begin ()];
}

} // namespace afdo::x86
