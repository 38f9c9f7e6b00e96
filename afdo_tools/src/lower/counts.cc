/* Counts that stand in for those that a compiler would misread.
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

#include "lower/passes.h"
#include "profile/line-estimator.h"
#include "support/symbol-name.h"

#include <unordered_set>

namespace afdo {

/* In a function whose counts are all below this, a zero may well be chance.  */
static const uint64_t least_telling = 8;

/* A function that is unknown gets this many times the hot threshold as its head
   count, so that all but its unlikeliest blocks are optimized for speed.  */
static const uint64_t unknown_head_factor = 100;

/* Give the unknown positions of BODY, which was entered ENTRIES times, the counts
   of their neighbors.  */

static void
estimate_unknown (instance &body, uint64_t entries)
{
  if (std::ranges::any_of (body.positions, &position::is_unknown))
    {
      line_estimator estimate (body, entries);
      for (position &p : body.positions)
	if (p.is_unknown)
	  p = { p.key, estimate (line_offset_of (p.key)) };
    }
  for (instance &callee : body.callees)
    {
      const position *site = body.find_position (callee.call_site);
      estimate_unknown (callee, site ? site->count : callee.entry_count ());
    }
}

/* Remove the unknown positions of BODY, and return true if that empties it.  */

static bool
remove_unknown (instance &body)
{
  prefetch_callees (body);
  size_t removed
    = std::erase_if (body.positions, std::mem_fn (&position::is_unknown));
  size_t kept = 0;
  for (instance &callee : body.callees)
    if (remove_unknown (callee))
      removed++;
    else
      std::swap (body.callees[kept++], callee);
  body.callees.resize (kept);
  return removed && body.is_empty ();
}

void
settle_unknown_positions (function_profile &function, const consumer &target)
{
  if (target.has_fault (fault::missing_line_cold))
    estimate_unknown (function.body, function.head);
  else
    remove_unknown (function.body);
}

/* Given just a head count, GCC 16 scales its guesses to that.  */

void
add_absent_functions (profile &result, uint64_t hot)
{
  std::unordered_set<identifier> present;
  for (const function_profile &function : result.functions)
    present.insert (without_clone_suffixes (function.body.name));
  profile absent;
  auto add = [&] (identifier name, uint64_t head, uint64_t first_run) {
    name = without_clone_suffixes (name);
    if (present.insert (name).second)
      absent.functions.push_back (
	{ { name, 0, true, {}, {} }, head, first_run });
  };
  for (const function_profile &function : result.functions)
    for (identifier alias : function.aliases)
      add (alias, std::max<uint64_t> (function.head, 1), function.first_run);
  for (identifier name : result.unknown)
    add (name, round_count (unknown_head_factor * (hot + 1.0L)), 0);
  sort_functions (absent);
  merge_into (result, std::move (absent));
}

/* Change each count of FUNCTION that is FROM to one more.  */

static void
raise_count (function_profile &function, uint64_t from)
{
  for_each_instance (function.body, [&] (instance &body) {
    for (position &p : body.positions)
      p.count += p.count == from;
  });
}

/* Return true if a count in BODY is large enough to show that the zeros are no
   chance.  */

static bool
is_telling (const instance &body)
{
  return std::ranges::any_of (body.positions,
			      [] (const position &p) {
				return p.count >= least_telling;
			      })
	 || std::ranges::any_of (body.callees, is_telling);
}

void
adjust_small_counts (function_profile &function, const consumer &target)
{
  if (target.has_fault (fault::one_is_cold))
    {
      function.head += function.head == 1;
      raise_count (function, 1);
    }
  if (target.has_fault (fault::head_scales_function))
    function.head = std::max (function.head, least_hot_count);
  if (target.has_fault (fault::zero_is_unknown) && is_telling (function.body))
    raise_count (function, 0);
}

} // namespace afdo
