/* Interpreting x86-64 vector and floating-point instructions.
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

#include "emulator/x86/vector-table.h"
#include "support/cursor.h"

#include <cmath>

namespace afdo::x86 {

namespace {

/* Carries out one instruction.  */

class vector_unit
{
public:
  vector_unit (machine &, const operation &, const vector_form &);
  void execute ();

private:
  scalar element (const vector_value &, unsigned index,
		  unsigned size = 0) const;
  double real (uint64_t bits, unsigned size = 0) const;
  uint64_t from_real (double) const;
  unsigned elements () const;

  uint64_t compute_integer (uint64_t a, uint64_t b) const;
  uint64_t compute_real (uint64_t old, uint64_t a, uint64_t b) const;
  scalar compute (unsigned index) const;
  scalar select (unsigned index) const;
  scalar convert () const;
  template <typename Element>
  void write_elements (Element element_at);
  void order ();

  machine &m;
  const operation &m_op;
  const vector_form &m_form;
  const operand &m_target;
  /* The target's value, and those of the last two sources.  In SSE, the target
     is also the first source.  */
  vector_value m_old, m_a, m_b;
  bool m_same_sources;
  uint64_t m_immediate = 0;
  bool m_has_immediate;
  /* The size of the vectors.  */
  unsigned m_width;
};

} // namespace

vector_unit::vector_unit (machine &m, const operation &op,
			  const vector_form &form)
  : m (m), m_op (op), m_form (form), m_target (op.operands[0]),
    m_has_immediate (op.operands[op.visible - 1].kind == operand::immediate)
{
  if (m_has_immediate)
    m_immediate = op.operands[op.visible - 1].value & 0xff;
  unsigned last = op.visible - 1
		  - (m_has_immediate || (op.avx && form.what == action::blend));
  const operand &a = op.operands[last ? last - 1 : 0], &b = op.operands[last];
  m_old = m.get_vector (m_target);
  m_a = &a == &m_target ? m_old : m.get_vector (a);
  m_b = m.get_vector (b);
  m_same_sources = a.kind == operand::vector && b.kind == operand::vector
		   && a.number == b.number;
  m_width = std::max<unsigned> (16, m_target.kind == operand::mask ? a.size
				    : m_target.kind == operand::general
				      ? b.size
				      : m_target.size);
}

/* Return element INDEX of VALUE, of SIZE bytes or else of the usual size.  */

scalar
vector_unit::element (const vector_value &value, unsigned index,
		      unsigned size) const
{
  size_t bytes = std::min<size_t> (size ? size : m_form.size, 8);
  uint64_t bits = 0;
  memcpy (&bits, value.bytes + index * bytes, bytes);
  return { bits, !(~value.known >> index * bytes & low_bits (bytes)) };
}

/* Convert between BITS and a number.  Doing one operation on floats in double
   precision and then rounding gives the same result as doing it directly.  */

double
vector_unit::real (uint64_t bits, unsigned size) const
{
  auto *data = reinterpret_cast<const uint8_t *> (&bits);
  return (size ? size : m_form.size) == 4 ? afdo::load<float> (data)
					  : afdo::load<double> (data);
}

uint64_t
vector_unit::from_real (double value) const
{
  float narrow = value;
  return m_form.size == 4
	   ? afdo::load<uint32_t> (reinterpret_cast<uint8_t *> (&narrow))
	   : afdo::load<uint64_t> (reinterpret_cast<uint8_t *> (&value));
}

/* Return the number of elements in the result.  */

unsigned
vector_unit::elements () const
{
  if (m_target.kind == operand::memory)
    return m_target.size / m_form.size;
  return m_target.kind == operand::mask && m_form.single
	   ? 1
	   : m_width / m_form.size;
}

/* Return an element of the result from those of the sources, A and B.  */

uint64_t
vector_unit::compute_integer (uint64_t a, uint64_t b) const
{
  switch (m_form.what)
    {
    case action::subtract:
      return a - b;
    case action::equal:
      return -uint64_t (a == b);
    case action::bit_and:
      return a & b;
    case action::and_not:
      return ~a & b;
    case action::bit_or:
      return a | b;
    default:
      return a ^ b;
    }
}

/* Likewise for floating point.  OLD is the element of the target.  */

uint64_t
vector_unit::compute_real (uint64_t old, uint64_t a, uint64_t b) const
{
  double x = real (a), y = real (b);
  switch (m_form.what)
    {
    case action::real_add:
      return from_real (x + y);
    case action::real_subtract:
      return from_real (x - y);
    case action::real_multiply:
      return from_real (x * y);
    case action::real_divide:
      return from_real (x / y);
    case action::real_min:
      return x < y ? a : b;
    case action::real_max:
      return x > y ? a : b;
    case action::real_root:
      return from_real (std::sqrt (y));
    case action::real_round:
      {
	const double ways[] = { std::nearbyint (y), std::floor (y),
				std::ceil (y), std::trunc (y) };
	return from_real (ways[m_immediate & 4 ? 0 : m_immediate & 3]);
      }
    case action::real_compare:
      {
	/* Bit 3 changes the answer for operands that are unordered.  */
	bool unordered = std::isunordered (x, y);
	const bool answers[] = { x == y, x < y, x <= y, unordered };
	return -uint64_t (answers[m_immediate & 3] ^ bool (m_immediate & 4)
			  ^ (m_op.avx && (m_immediate & 8) && unordered));
      }
    default:
      {
	const double terms[] = { real (old), x, y };
	double p = m_form.negate_product ? -terms[m_form.order[0]]
					 : terms[m_form.order[0]],
	       q = terms[m_form.order[1]];
	double r = m_form.negate_addend ? -terms[m_form.order[2]]
					: terms[m_form.order[2]];
	return from_real (m_form.size == 4
			    ? std::fma (float (p), float (q), float (r))
			    : std::fma (p, q, r));
      }
    }
}

/* Return element INDEX of the result of an instruction that computes.  */

scalar
vector_unit::compute (unsigned index) const
{
  action what = m_form.what;
  scalar old = element (m_old, index), a = element (m_a, index),
	 b = element (m_b, m_op.broadcast ? 0 : index);
  if (m_form.single && index)
    return a;

  if (what == action::real_root || what == action::real_round)
    a.known = true;
  /* These are the idioms for all zeros and all ones.  */
  bool constant = m_same_sources
		  && (what == action::bit_xor || what == action::subtract
		      || what == action::equal);
  bool known
    = constant || (a.known && b.known && (old.known || what != action::fused));
  return { what < action::real_add ? compute_integer (a.bits, b.bits)
				   : compute_real (old.bits, a.bits, b.bits),
	   known };
}

/* Return element INDEX of the result of an instruction that moves data.  Most
   work within lanes of 16 bytes.  */

scalar
vector_unit::select (unsigned index) const
{
  const scalar zero = { 0, true };
  unsigned count = 16 / m_form.size, i = index % count, lane = index - i;
  bool to_memory = m_target.kind == operand::memory;
  auto b = [&] (unsigned at) { return element (m_b, m_op.broadcast ? 0 : at); };
  auto a = [&] (unsigned at) { return element (m_a, at); };
  switch (m_form.what)
    {
    case action::move:
      return !m_form.single || !index			? b (index)
	     : m_op.operands[1].kind == operand::memory ? zero
							: a (index);
    case action::move_integer:
      return index ? zero : b (0);
    case action::move_low:
      return index ? a (1) : b (0);
    case action::move_high:
      return to_memory ? b (1) : index ? b (0) : a (0);
    case action::high_to_low:
      return index ? a (1) : b (1);
    case action::duplicate:
      return b (lane);
    case action::broadcast:
      return b (0);
    case action::unpack_low:
      return i % 2 ? b (lane + i / 2) : a (lane + i / 2);
    case action::unpack_high:
      return i % 2 ? b (lane + (count + i) / 2) : a (lane + (count + i) / 2);
    case action::shuffle:
      return b (i < 4 ? lane + (m_immediate >> 2 * i & 3) : index);
    case action::shuffle_two:
      {
	unsigned from = lane
			+ (count == 2 ? m_immediate >> index & 1
				      : m_immediate >> 2 * i & 3);
	return i < count / 2 ? a (from) : b (from);
      }
    case action::blend:
      {
	/* The selector is the last operand, which in SSE is implied.  */
	scalar selector
	  = element (m.vectors[m_op.operands[m_op.operand_count - 1].number],
		     index);
	return !selector.known				? selector
	       : selector.bits >> (8 * m_form.size - 1) ? b (index)
							: a (index);
      }
    default:
      return index == m_immediate % count ? b (0) : a (index);
    }
}

/* Return the one number that the instruction makes out of its last source.  */

scalar
vector_unit::convert () const
{
  unsigned source_size
    = std::min<unsigned> (m_op.operands[m_op.visible - 1].size, 8);
  scalar source = element (m_b, 0);
  switch (m_form.what)
    {
    case action::extract:
      return element (m_b, m_immediate % (16 / m_form.size));
    case action::from_integer:
      {
	source = element (m_b, 0, source_size);
	int64_t value = sign_extend (source.bits, source_size);
	return { from_real (m_form.size == 4 ? double (float (value))
					     : double (value)),
		 source.known };
      }
    case action::from_unsigned:
      source = element (m_b, 0, source_size);
      return { from_real (m_form.size == 4 ? double (float (source.bits))
					   : double (source.bits)),
	       source.known };
    case action::change_precision:
      source = element (m_b, 0, 12 - m_form.size);
      return { from_real (real (source.bits, 12 - m_form.size)), source.known };
    case action::to_integer:
      {
	uint64_t invalid = uint64_t (1) << (8 * m_target.size - 1);
	return { std::fabs (real (source.bits)) < double (invalid)
		   ? uint64_t (int64_t (real (source.bits)))
		   : invalid,
		 source.known };
      }
    default:
      return source;
    }
}

/* Write the result, whose elements ELEMENT_AT gives, under the write mask.  */

template <typename Element>
void
vector_unit::write_elements (Element element_at)
{
  scalar mask
    = m_op.write_mask ? m.masks[m_op.write_mask] : scalar{ UINT64_MAX, true };
  if (m_form.single && m_form.what != action::broadcast)
    mask.bits |= ~uint64_t (1);
  size_t size = std::min<size_t> (m_form.size, 8);
  scalar bits = { 0, mask.known };
  vector_value result = m_old;
  /* AVX clears the rest of the register.  */
  if (m_op.avx && m_target.kind == operand::vector)
    {
      std::fill (result.bytes + m_width, std::end (result.bytes), 0);
      result.known |= ~low_bits (m_width);
    }
  for (unsigned i = 0; i < elements (); i++)
    {
      scalar e = mask.bits >> i & 1 ? element_at (i)
		 : m_op.zeroing || m_target.kind == operand::mask
		   ? scalar{ 0, true }
		   : element (m_old, i);
      bits = { bits.bits | (e.bits & 1) << i, bits.known && e.known };
      memcpy (result.bytes + i * size, &e.bits, size);
      result.known
	= (result.known & ~(low_bits (size) << i * size))
	  | (e.known && mask.known ? low_bits (size) << i * size : 0);
    }
  if (m_target.kind == operand::vector)
    m.vectors[m_target.number] = result;
  else if (m_target.kind == operand::mask)
    m.masks[m_target.number] = bits;
  else
    m.store_vector (m.address_of (m_target), m_target.size, result);
}

/* COMISD and its like.  */

void
vector_unit::order ()
{
  scalar a = element (m_a, 0), b = element (m_b, 0);
  m.set_flags (status_flags, order_flags (real (a.bits), real (b.bits)),
	       a.known && b.known);
}

void
vector_unit::execute ()
{
  action what = m_form.what;
  if (what < action::move)
    write_elements ([&] (unsigned i) { return compute (i); });
  else if (what <= action::move_integer && m_target.kind != operand::general)
    write_elements ([&] (unsigned i) { return select (i); });

  else if (what == action::order)
    order ();
  else if (m_target.kind == operand::vector)
    write_elements (
      [&] (unsigned i) { return i ? element (m_a, i) : convert (); });
  else
    m.set (m_target, convert ());
}

/* Carry out OP, a plain move of a whole vector.  Those are too common to be
   done element by element.  */

static void
move_whole (machine &m, const operation &op)
{
  const operand &target = op.operands[0];
  vector_value value = m.get_vector (op.operands[1]);
  if (target.kind == operand::memory)
    m.store_vector (m.address_of (target), target.size, value);
  else
    m.set_vector (target, value, op.avx);
}

bool
execute_vector (machine &m, const operation &op)
{
  const vector_form &form = form_of (op.mnemonic);
  const operand &last = op.operands[std::max (op.visible - 1, 0)];
  /* The flags of the control word, which record exceptions, are left out.  */
  const uint32_t exceptions = 0x3f;
  switch (form.what)
    {
    case action::none:
      return false;
    case action::zero_upper:
      for (vector_value &v : std::span (m.vectors, 16))
	{
	  std::ranges::fill (std::span (v.bytes).subspan (16), 0);
	  v.known |= ~low_bits (16);
	}
      return true;
    case action::store_control:
      m.set (last, { usual_mxcsr, true });
      return true;
    case action::load_control:
      m.lost |= (m.get (last).bits & ~exceptions) != usual_mxcsr;
      return true;
    case action::real_round:
      /* The upper bits of the immediate ask for a scale.  */
      if (last.value & 0xf0)
	return false;
      break;
    default:
      break;
    }
  /* Some of the names are also those of MMX instructions.  */
  if (op.rounds
      || std::ranges::contains (op.all_operands (), operand::other,
				&operand::kind))
    return false;
  if (form.what == action::move && !form.single && !op.write_mask)
    move_whole (m, op);
  else
    vector_unit (m, op, form).execute ();
  return true;
}

} // namespace afdo::x86
