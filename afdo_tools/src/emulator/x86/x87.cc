/* Interpreting x87 instructions.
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

/* These are the ones that GCC emits for long double.  Ours is the same type, so
   the results are exact unless the program has lowered the precision.  */

#include "emulator/x86/machine.h"

#include <cmath>

namespace afdo::x86 {

namespace {

using real = std::optional<long double>;

/* Carries out one instruction.  */

class x87_unit
{
public:
  x87_unit (machine &m, const operation &op)
    : m (m), m_op (op), m_name (ZydisMnemonicGetString (op.mnemonic)),
      m_top (m.x87_stack[0])
  {
  }
  bool execute ();

private:
  real get (const operand &);
  void put (const operand &, real value);
  void push (real value);
  void pop ();
  real rounded (real value) const;
  void arithmetic (char sign);
  void compare ();
  void move_if ();
  void examine ();
  void remainder ();

  /* In a name, "fi" means that memory holds an integer.  */
  bool is_integer () const { return m_name.starts_with ("fi"); }
  const operand &first () const { return m_op.operands[0]; }
  const operand &last () const
  {
    return m_op.operands[std::max (m_op.visible - 1, 0)];
  }

  machine &m;
  const operation &m_op;
  std::string_view m_name;
  real &m_top;
};

} // namespace

real
x87_unit::get (const operand &from)
{
  if (from.kind == operand::x87)
    return m.x87_stack[from.number];
  vector_value value = m.get_vector (from);
  if (value.known != UINT64_MAX)
    return {};
  if (is_integer ())
    return sign_extend (load<uint64_t> (value.bytes), from.size);
  return from.size == 4	  ? load<float> (value.bytes)
	 : from.size == 8 ? load<double> (value.bytes)
			  : load<long double> (value.bytes);
}

void
x87_unit::put (const operand &to, real value)
{
  if (to.kind == operand::x87)
    {
      m.x87_stack[to.number] = value;
      return;
    }
  vector_value result = { {}, value ? UINT64_MAX : 0 };
  auto encode
    = [&] (auto number) { memcpy (result.bytes, &number, sizeof number); };
  long double number = value.value_or (0);
  /* What does not fit an integer becomes the most negative one.  */
  uint64_t limit = uint64_t (1) << (8 * to.size - 1) % 64;
  if (is_integer ())
    encode (std::fabs (number) < limit ? uint64_t (int64_t (number)) : limit);
  else if (to.size == 4)
    encode (float (number));
  else if (to.size == 8)
    encode (double (number));
  else
    encode (number);
  m.store_vector (m.address_of (to), to.size, result);
}

void
x87_unit::push (real value)
{
  std::ranges::rotate (m.x87_stack, m.x87_stack.end () - 1);
  m_top = value;
}

void
x87_unit::pop ()
{
  std::ranges::rotate (m.x87_stack, m.x87_stack.begin () + 1);
  m.x87_stack.back ().reset ();
}

/* Return VALUE, rounded to an integer as the control word says.  */

real
x87_unit::rounded (real value) const
{
  if (!value || !m.x87_control.known)
    return {};
  const long double ways[] = { std::nearbyint (*value), std::floor (*value),
			       std::ceil (*value), std::trunc (*value) };
  return ways[m.x87_control.bits >> 10 & 3];
}

/* Add, subtract, multiply or divide, as SIGN says.  An "r" after the verb swaps
   the operands, and a "p" pops the stack.  */

void
x87_unit::arithmetic (char sign)
{
  unsigned target = m_op.visible == 2 ? first ().number : 0;
  real a = m.x87_stack[target], b = get (last ());
  if (m_name.contains ('r'))
    std::swap (a, b);
  m.x87_stack[target] = !a || !b      ? real ()
			: sign == '+' ? *a + *b
			: sign == '-' ? *a - *b
			: sign == '*' ? *a * *b
				      : *a / *b;
  if (m_name.ends_with ('p'))
    pop ();
}

void
x87_unit::compare ()
{
  real a = m_top, b = get (last ());
  m.set_flags (status_flags, order_flags (a.value_or (0), b.value_or (0)),
	       a && b);
  if (m_name.ends_with ('p'))
    pop ();
}

void
x87_unit::move_if ()
{
  /* The names end as those of CMOV do, but with "u" for parity.  */
  const unsigned below = 2, equal = 4, below_or_equal = 6, parity = 10;
  unsigned condition = m_name.ends_with ("be")	? below_or_equal
		       : m_name.ends_with ('b') ? below
		       : m_name.ends_with ('e') ? equal
						: parity;
  scalar holds = m.test (condition + m_name.contains ('n'));
  if (!holds.known)
    m_top.reset ();
  else if (holds.bits)
    m_top = get (last ());
}

/* The status says only that the remainder is complete, which it is unless the
   quotient is huge.  */

void
x87_unit::remainder ()
{
  real a = m_top, b = m.x87_stack[1];
  bool is_known = a && b && std::fabs (*a / *b) < 0x1p63;
  m_top = is_known ? std::fmod (*a, *b) : real ();
  m.x87_status = { 0, is_known };
}

void
x87_unit::examine ()
{
  const unsigned c0 = 1 << 8, c1 = 1 << 9, c2 = 1 << 10, c3 = 1 << 14;
  long double value = m_top.value_or (0);
  unsigned kind = std::isnan (value)	  ? c0
		  : std::isinf (value)	  ? c2 | c0
		  : std::isnormal (value) ? c2
		  : value == 0		  ? c3
					  : c3 | c2;
  m.x87_status = { kind | std::signbit (value) * c1, m_top.has_value () };
}

bool
x87_unit::execute ()
{
  for (auto [verb, sign] : { std::pair ("add", '+'),
			     { "sub", '-' },
			     { "mul", '*' },
			     { "div", '/' } })
    if (m_name.contains (verb))
      {
	arithmetic (sign);
	return true;
      }
  auto apply = [&] (auto function) { m_top = m_top.transform (function); };
  switch (m_op.mnemonic)
    {
    case ZYDIS_MNEMONIC_FLD:
    case ZYDIS_MNEMONIC_FILD:
      push (get (last ()));
      break;
    case ZYDIS_MNEMONIC_FLDZ:
    case ZYDIS_MNEMONIC_FLD1:
      push (m_name.ends_with ('1'));
      break;
    case ZYDIS_MNEMONIC_FST:
    case ZYDIS_MNEMONIC_FSTP:
    case ZYDIS_MNEMONIC_FIST:
    case ZYDIS_MNEMONIC_FISTP:
    case ZYDIS_MNEMONIC_FISTTP:
      put (first (),
	   is_integer () && m_name != "fisttp" ? rounded (m_top) : m_top);
      if (m_name.ends_with ('p'))
	pop ();
      break;
    case ZYDIS_MNEMONIC_FFREEP:
      pop ();
      break;
    case ZYDIS_MNEMONIC_FXCH:
      std::swap (m_top, m.x87_stack[last ().number]);
      break;
    case ZYDIS_MNEMONIC_FCHS:
      apply (std::negate ());
      break;
    case ZYDIS_MNEMONIC_FABS:
      apply (fabsl);
      break;
    case ZYDIS_MNEMONIC_FSQRT:
      apply (sqrtl);
      break;
    case ZYDIS_MNEMONIC_FRNDINT:
      m_top = rounded (m_top);
      break;
    case ZYDIS_MNEMONIC_FCOMI:
    case ZYDIS_MNEMONIC_FCOMIP:
    case ZYDIS_MNEMONIC_FUCOMI:
    case ZYDIS_MNEMONIC_FUCOMIP:
      compare ();
      break;
    case ZYDIS_MNEMONIC_FPREM:
      remainder ();
      break;
    case ZYDIS_MNEMONIC_FXAM:
      examine ();
      break;
    case ZYDIS_MNEMONIC_FNSTSW:
      m.set (first (), std::exchange (m.x87_status, {}));
      break;
    case ZYDIS_MNEMONIC_FNSTCW:
      m.set (first (), m.x87_control);
      break;
    case ZYDIS_MNEMONIC_FLDCW:
      m.x87_control = m.get (first ());
      break;
    default:
      if (m_op.category != ZYDIS_CATEGORY_FCMOV)
	return false;
      move_if ();
    }
  return true;
}

bool
execute_x87 (machine &m, const operation &op)
{
  return x87_unit (m, op).execute ();
}

} // namespace afdo::x86
