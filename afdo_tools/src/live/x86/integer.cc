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

#include "live/x86/machine.h"

namespace afdo {
namespace x86 {

__extension__ using wide = __int128;
__extension__ using unsigned_wide = unsigned __int128;

namespace {

/* Carries out one instruction.  */

class integer_unit
{
public:
  integer_unit (machine &m, const operation &op)
    : m (m), m_op (op), m_size (std::min<unsigned> (op.operands[0].size, 8))
  {
  }
  bool execute ();

private:
  /* Return or set operand I, taken to have the size of the first.  */
  scalar in (unsigned i) { return cut (m.get (m_op.operands[i])); }
  void out (scalar value, unsigned i = 0) { m.set (m_op.operands[i], value); }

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
  unsigned m_size;
};

} // namespace

/* Return true if both operands are one register, whose value then may not
   matter.  */

bool
integer_unit::same_registers () const
{
  const operand *o = m_op.operands;
  return o[0].kind == operand::general && o[1].kind == operand::general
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
    switch (m_op.mnemonic)
      {
      case ZYDIS_MNEMONIC_SHL:
      case ZYDIS_MNEMONIC_SHLX:
      case ZYDIS_MNEMONIC_SHLD:
	result = a << n
		 | (m_op.mnemonic == ZYDIS_MNEMONIC_SHLD
		      ? fill () >> (bits () - turn) % 64
		      : 0);
	carry = top_bit (a << (n - 1));
	break;
      case ZYDIS_MNEMONIC_SHR:
      case ZYDIS_MNEMONIC_SHRX:
      case ZYDIS_MNEMONIC_SHRD:
	result = a >> n
		 | (m_op.mnemonic == ZYDIS_MNEMONIC_SHRD
		      ? fill () << (bits () - turn) % 64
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
	if (m_op.mnemonic != ZYDIS_MNEMONIC_ROL)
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
  bool is_mulx = m_op.mnemonic == ZYDIS_MNEMONIC_MULX;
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
  m.cost += 20;
  m.forget_results (m_op);
  if (!divisor.known || !low.known || !high.known || m_size == 1)
    return;
  /* Compilers extend a dividend of the operand's size; anything else may
     trap.  */
  uint64_t quotient, remainder;
  int64_t a = sign_extend (low.bits, m_size),
	  b = sign_extend (divisor.bits, m_size);
  if (is_signed && b && b != -1 && sign_extend (high.bits, m_size) == a >> 63)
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
  if (m_op.mnemonic == ZYDIS_MNEMONIC_BTS)
    out ({ value.bits | bit, value.known });
  else if (m_op.mnemonic == ZYDIS_MNEMONIC_BTR)
    out ({ value.bits & ~bit, value.known });
  else if (m_op.mnemonic == ZYDIS_MNEMONIC_BTC)
    out ({ value.bits ^ bit, value.known });
}

/* BSF, BSR, TZCNT, LZCNT or POPCNT.  */

void
integer_unit::count_bits ()
{
  scalar a = in (1);
  ZydisMnemonic name = m_op.mnemonic;
  uint64_t result
    = name == ZYDIS_MNEMONIC_POPCNT  ? __builtin_popcountll (a.bits)
      : !a.bits			     ? bits ()
      : name == ZYDIS_MNEMONIC_BSR   ? 63 - __builtin_clzll (a.bits)
      : name == ZYDIS_MNEMONIC_LZCNT ? __builtin_clzll (a.bits) - (64 - bits ())
				     : __builtin_ctzll (a.bits);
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
  m.cost += m_op.operands[0].kind == operand::memory ? 20 : 0;
  if (m_op.mnemonic != ZYDIS_MNEMONIC_CMPXCHG)
    {
      out (m_op.mnemonic == ZYDIS_MNEMONIC_XADD ? add (a, b) : b);
      out (a, 1);
      return;
    }
  scalar difference = subtract (m.get (rax, m_size), a);
  m.lost |= !difference.known;
  if (difference.bits)
    m.set (rax, m_size, a);
  else
    out (b);
}

/* MOVS if FROM_MEMORY, otherwise STOS.  */

void
integer_unit::move_string (bool from_memory)
{
  const uint64_t longest = 4096;
  scalar count = m_op.repeats ? m.get (rcx, 8) : scalar{ 1, true };
  m.lost |= !count.known || count.bits > longest
	    || !m.flag (direction_flag).known || m.flag (direction_flag).bits;
  for (uint64_t i = 0; i < count.bits && !m.lost; i++)
    {
      m.store (m.get (rdi, 8), m_size,
	       from_memory ? m.load (m.get (rsi, 8), m_size)
			   : m.get (rax, m_size));
      m.general[rdi] += m_size;
      m.general[rsi] += from_memory ? m_size : 0;
    }
  m.cost += 20 + count.bits * m_size / 8;
  if (m_op.repeats)
    m.set (rcx, 8, { 0, true });
}

bool
integer_unit::execute_arithmetic ()
{
  auto logic = [&] (auto function) {
    scalar a = in (0), b = in (1);
    return set_flags (
      { function (a.bits, b.bits),
	(a.known && b.known)
	  || (m_op.mnemonic == ZYDIS_MNEMONIC_XOR && same_registers ()) });
  };
  switch (m_op.mnemonic)
    {
    case ZYDIS_MNEMONIC_ADD:
      out (add (in (0), in (1)));
      break;
    case ZYDIS_MNEMONIC_ADC:
      out (add (in (0), in (1), m.flag (carry_flag)));
      break;
    case ZYDIS_MNEMONIC_SUB:
      out (subtract (in (0), in (1)));
      break;
    case ZYDIS_MNEMONIC_SBB:
      out (subtract (in (0), in (1), m.flag (carry_flag)));
      break;
    case ZYDIS_MNEMONIC_CMP:
      subtract (in (0), in (1));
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
    case ZYDIS_MNEMONIC_TEST:
      logic (std::bit_and<uint64_t> ());
      break;
    case ZYDIS_MNEMONIC_AND:
      out (logic (std::bit_and<uint64_t> ()));
      break;
    case ZYDIS_MNEMONIC_OR:
      out (logic (std::bit_or<uint64_t> ()));
      break;
    case ZYDIS_MNEMONIC_XOR:
      out (logic (std::bit_xor<uint64_t> ()));
      break;
    case ZYDIS_MNEMONIC_NOT:
      out ({ ~in (0).bits, in (0).known });
      break;
    case ZYDIS_MNEMONIC_SHL:
    case ZYDIS_MNEMONIC_SHR:
    case ZYDIS_MNEMONIC_SAR:
    case ZYDIS_MNEMONIC_ROL:
    case ZYDIS_MNEMONIC_ROR:
    case ZYDIS_MNEMONIC_SHLD:
    case ZYDIS_MNEMONIC_SHRD:
      shift (in (0), in (m_op.visible - 1), true);
      break;
    case ZYDIS_MNEMONIC_SHLX:
    case ZYDIS_MNEMONIC_SHRX:
    case ZYDIS_MNEMONIC_SARX:
    case ZYDIS_MNEMONIC_RORX:
      shift (in (1), in (2), false);
      break;
    case ZYDIS_MNEMONIC_MUL:
    case ZYDIS_MNEMONIC_MULX:
    case ZYDIS_MNEMONIC_IMUL:
      multiply (m_op.mnemonic == ZYDIS_MNEMONIC_IMUL);
      break;
    case ZYDIS_MNEMONIC_DIV:
    case ZYDIS_MNEMONIC_IDIV:
      divide (m_op.mnemonic == ZYDIS_MNEMONIC_IDIV);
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
  switch (m_op.mnemonic)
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
	out ({ __builtin_bswap64 (a.bits) >> (64 - bits ()), a.known });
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
  const operand &source = m_op.operands[1];
  switch (m_op.mnemonic)
    {
    case ZYDIS_MNEMONIC_MOV:
    case ZYDIS_MNEMONIC_MOVZX:
      out (m.get (source));
      return true;
    case ZYDIS_MNEMONIC_MOVSX:
    case ZYDIS_MNEMONIC_MOVSXD:
    case ZYDIS_MNEMONIC_CBW:
    case ZYDIS_MNEMONIC_CWDE:
    case ZYDIS_MNEMONIC_CDQE:
    case ZYDIS_MNEMONIC_CDQ:
    case ZYDIS_MNEMONIC_CQO:
      {
	/* The last two fill RDX with the sign of RAX.  */
	scalar a = m.get (source);
	out ({ uint64_t (sign_extend (a.bits, source.size)
			 >> (m_op.visible || source.size < m_size ? 0 : 63)),
	       a.known });
	return true;
      }
    case ZYDIS_MNEMONIC_LEA:
      out (source.kind == operand::memory ? m.address_of (source) : scalar ());
      return true;
    case ZYDIS_MNEMONIC_PUSH:
      {
	scalar value = m.get (m_op.operands[0]);
	m.general[rsp] -= 8;
	m.store (m.get (rsp, 8), 8, value);
	return true;
      }
    case ZYDIS_MNEMONIC_LEAVE:
    case ZYDIS_MNEMONIC_POP:
      {
	if (!m_op.visible)
	  m.set (rsp, 8, m.get (rbp, 8));
	scalar value = m.load (m.get (rsp, 8), 8);
	m.general[rsp] += 8;
	if (m_op.visible)
	  out (value);
	else
	  m.set (rbp, 8, value);
	return true;
      }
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
      scalar holds = m.test (m_op.condition), value = in (holds.bits);
      out ({ value.bits, value.known && holds.known });
    }
  else if (m_op.category == ZYDIS_CATEGORY_STRINGOP)
    {
      bool writes
	= m_op.operands[0].kind == operand::memory && m_op.operands[0].written;
      if (!writes)
	return false;
      move_string (source.kind == operand::memory);
    }
  else
    return execute_arithmetic ();
  return true;
}

bool
execute_integer (machine &m, const operation &op)
{
  return integer_unit (m, op).execute ();
}

} // namespace x86
} // namespace afdo
