/* The vector instructions that we interpret.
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

/* These are the ones that have to work on a vector that is known only in part:
   scalar floating point, the moving of data, and the idioms for constants.  The
   rest are run by the processor; see native.cc.  */

#include "emulator/x86/vector-table.h"
#include "support/text.h"

#include <map>
#include <sstream>

namespace afdo::x86 {

/* Names with no leading "v", for elements of SIZE bytes.  A final '#' stands
   for each integer size (b, w, d, q), and a '%' for each of ss, sd, ps, pd.  */

static const struct
{
  action what;
  uint8_t size;
  const char *names;
} spellings[] = {

  { action::subtract, 0, "psub#" },
  { action::equal, 0, "pcmpeq#" },
  { action::bit_and, 4, "pand pand# and%" },
  { action::and_not, 4, "pandn pandn# andn%" },
  { action::bit_or, 4, "por por# or%" },
  { action::bit_xor, 4, "pxor pxor# xor%" },

  { action::real_add, 0, "add%" },
  { action::real_subtract, 0, "sub%" },
  { action::real_multiply, 0, "mul%" },
  { action::real_divide, 0, "div%" },
  { action::real_min, 0, "min%" },
  { action::real_max, 0, "max%" },
  { action::real_root, 0, "sqrt%" },
  { action::real_compare, 0, "cmp%" },
  { action::real_round, 0, "round% rndscale%" },
  { action::move, 1,
    "movdqa movdqu movdqu8 lddqu movntdq mova% movu% movnt% mov%" },
  { action::move, 2, "movdqu16" },
  { action::move, 4, "movdqa32 movdqu32" },
  { action::move, 8, "movdqa64 movdqu64" },
  { action::move_low, 8, "movlps movlpd" },
  { action::move_high, 8, "movhps movhpd movlhps" },
  { action::high_to_low, 8, "movhlps" },
  { action::duplicate, 8, "movddup" },
  { action::broadcast, 0, "pbroadcast# broadcast%" },
  { action::unpack_low, 1, "punpcklbw unpckl%" },
  { action::unpack_low, 2, "punpcklwd" },
  { action::unpack_low, 4, "punpckldq" },
  { action::unpack_low, 8, "punpcklqdq" },
  { action::unpack_high, 1, "punpckhbw unpckh%" },
  { action::unpack_high, 2, "punpckhwd" },
  { action::unpack_high, 4, "punpckhdq" },
  { action::unpack_high, 8, "punpckhqdq" },
  { action::shuffle, 4, "pshufd" },
  { action::shuffle, 2, "pshuflw" },
  { action::shuffle_two, 0, "shuf%" },

  { action::insert, 0, "pinsr#" },
  { action::blend, 0, "blendv%" },
  { action::move_integer, 0, "mov#" },
  { action::extract, 0, "pextr#" },

  { action::order, 0, "comi% ucomi%" },
  { action::from_integer, 0, "cvtsi2%" },
  { action::from_unsigned, 0, "cvtusi2%" },
  { action::to_integer, 4, "cvttss2si" },
  { action::to_integer, 8, "cvttsd2si" },
  { action::change_precision, 0, "cvtss2% cvtsd2%" },
  { action::zero_upper, 1, "zeroupper" },
  { action::load_control, 4, "ldmxcsr" },
  { action::store_control, 4, "stmxcsr" },
};

/* Add to FORMS the names that PATTERN stands for, with FORM.  */

static void
add_names (std::map<std::string, vector_form> &forms,
	   const std::string &pattern, vector_form form)
{
  std::string stem = pattern.substr (0, pattern.size () - 1);
  if (pattern.back () != '#' && pattern.back () != '%')
    forms[pattern] = form;
  else
    for (unsigned i = 0; i < 4; i++)
      {
	static const char *const integers[] = { "b", "w", "d", "q" };
	static const char *const reals[] = { "ss", "sd", "ps", "pd" };
	bool real = pattern.back () == '%';
	form.size = real ? 4 << i % 2 : 1 << i;
	form.single = real && i < 2;
	forms[stem + (real ? reals : integers)[i]] = form;
      }
}

static std::vector<vector_form>
make_table ()
{
  std::map<std::string, vector_form> forms;
  for (const auto &spelling : spellings)
    {
      std::istringstream names (spelling.names);
      for (std::string name; names >> name;)
	add_names (forms, name,
		   { spelling.what, spelling.size, false, {}, false, false });
    }
  for (const char *kind : { "fmadd", "fmsub", "fnmadd", "fnmsub" })
    for (const char *digits : { "132", "213", "231" })
      {
	vector_form form
	  = { action::fused,  0,
	      false,	      {},
	      kind[1] == 'n', std::string_view (kind).ends_with ("sub") };
	for (int i = 0; i < 3; i++)
	  form.order[i] = digits[i] - '1';
	add_names (forms, format ("%s%s%%", kind, digits), form);
      }

  std::vector<vector_form> table (ZYDIS_MNEMONIC_MAX_VALUE + 1);
  for (size_t i = 0; i < table.size (); i++)
    {
      const char *name = ZydisMnemonicGetString (ZydisMnemonic (i));
      auto found = forms.find (name + (name[0] == 'v'));
      if (found != forms.end ())
	table[i] = found->second;
    }
  return table;
}

const vector_form &
form_of (ZydisMnemonic mnemonic)
{
  static const std::vector<vector_form> table = make_table ();
  return table[mnemonic];
}

} // namespace afdo::x86
