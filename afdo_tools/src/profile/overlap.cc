/* Comparing two profiles.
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

#include "profile/overlap.h"
#include "support/symbol-name.h"

#include <unordered_map>

namespace afdo {

/* Call VISIT (X, Y) for the items of A and B, which are in order, pairing
   those with equal keys.  One of X and Y is null where there is no pair.  */

template <typename T, typename Visitor>
static void
pair_up (const std::vector<T> &a, const std::vector<T> &b, Visitor visit)
{
  for (auto x = a.begin (), y = b.begin (); x != a.end () || y != b.end ();)
    {
      bool take_x
	= y == b.end () || (x != a.end () && !(sort_key (*y) < sort_key (*x)));
      bool take_y
	= x == a.end () || (y != b.end () && !(sort_key (*x) < sort_key (*y)));
      visit (take_x ? &*x : nullptr, take_y ? &*y : nullptr);
      x += take_x;
      y += take_y;
    }
}

/* Return the sum of the smaller shares of the positions in A and B, as parts
   of TOTAL_A and TOTAL_B.  */

static double
common_share (const instance &a, const instance &b, double total_a,
	      double total_b)
{
  double sum = 0;
  pair_up (a.positions, b.positions,
	   [&] (const position *x, const position *y) {
	     if (x && y && x->count && y->count)
	       sum += std::min (x->count / total_a, y->count / total_b);
	   });
  pair_up (a.callees, b.callees,

	   [&] (const instance *x, const instance *y) {
	     if (x && y)
	       sum += common_share (*x, *y, total_a, total_b);
	   });
  return sum;
}

/* Return the total of BODY, which may be too large for a count.  */

static double
mass (const instance &body)
{
  double sum = 0;
  for_each_instance (body, [&] (const instance &i) {
    for (const position &p : i.positions)
      sum += p.count;
  });
  return sum;
}

/* Give each function the same record in A and in B.  Add up clones, as GCC will;
   go by files only where a profile has a name in several; and compare whole lines
   where the discriminators differ.  */

static void
make_comparable (profile &a, profile &b)
{
  struct name_uses
  {
    const profile *side;
    identifier file;
    numbering discriminators;
    bool has_files = false, is_mixed = false;
  };
  std::unordered_map<identifier, name_uses> names;
  for (profile *side : { &a, &b })
    for (function_profile &f : side->functions)
      {
	f.body.name = without_clone_suffixes (f.body.name);
	name_uses &uses
	  = names.try_emplace (f.body.name, side, f.file, f.discriminators)
	      .first->second;
	uses.has_files |= uses.side == side && uses.file != f.file;
	uses.is_mixed |= uses.discriminators != f.discriminators;
	uses.side = side;
	uses.file = f.file;
      }
  for (profile *side : { &a, &b })
    {
      for (function_profile &f : side->functions)
	{
	  const name_uses &uses = names.at (f.body.name);
	  f.file = uses.has_files ? f.file : identifier ();
	  f.line = 0;
	  if (uses.is_mixed)
	    fold_discriminators (f);
	}
      sort_functions (*side);
    }
}

/* Name the inlined constructors in SOURCE alike, whichever tool wrote it, and
   return its total.  */

static double
unify_constructors (profile &source)
{
  identifier_table<identifier> variants;
  double total = 0;
  for (function_profile &function : source.functions)
    for_each_instance (function.body, [&] (instance &body) {
      bool has_changed = false;
      for (instance &callee : body.callees)
	{
	  identifier &variant = variants[callee.name];
	  variant = variant.empty () ? base_variant (callee.name) : variant;
	  has_changed |= std::exchange (callee.name, variant) != variant;
	}
      if (has_changed)
	sort_instance (body);
      for (const position &p : body.positions)
	total += p.count;
    });
  return total;
}

profile_overlap
compare_profiles (profile &&a, profile &&b)
{
  make_comparable (a, b);
  double total_a = unify_constructors (a), total_b = unify_constructors (b);
  profile_overlap result = { total_a == 0 && total_b == 0 ? 1.0 : 0.0, {} };
  pair_up (a.functions, b.functions,

	   [&] (const function_profile *x, const function_profile *y) {
	     double own_a = x ? mass (x->body) : 0,
		    own_b = y ? mass (y->body) : 0;
	     if (own_a == 0 && own_b == 0)
	       return;
	     function_overlap entry
	       = { (x ? x : y)->body.name, own_a > 0 ? own_a / total_a : 0,
		   own_b > 0 ? own_b / total_b : 0, 0 };
	     if (x && y)
	       {
		 entry.overlap = common_share (x->body, y->body, own_a, own_b);
		 result.overlap
		   += common_share (x->body, y->body, total_a, total_b);
	       }
	     result.functions.push_back (entry);
	   });
  /* Rounding errors must not keep equal profiles from scoring 1.  */
  result.overlap = round_count (result.overlap * 1e9) / 1e9;
  return result;
}

} // namespace afdo
