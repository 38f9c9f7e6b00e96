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
static const uint64_t unknown_head_factor = 8;

/* Code that is unknown is mostly conditional, and gets this share of the count of
   its neighbors.  */
static const double unknown_share = 1.0 / 3;

/* The share by which sampled counts differ along straight code.  */
static const double straight_tolerance = 0.25;

/* In cold code, the most lines with no count that are taken for cold too; and the
   discriminators past the last known on a line that are.  */
static const int widest_cold_gap = 10;
static const unsigned cold_discriminators = 2;

/* Give the unknown positions of BODY, which was entered ENTRIES times, counts
   from their neighbors.  */

static void
estimate_unknown (instance &body, uint64_t entries)
{
  if (std::ranges::any_of (body.positions, &position::is_unknown))
    {
      line_estimator estimate (body, entries);
      for (position &p : body.positions)
	if (p.is_unknown)
	  p = { p.key,
		scaled (estimate (line_offset_of (p.key)), unknown_share) };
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
    add (name, std::max<uint64_t> (scaled (hot, unknown_head_factor), 1), 0);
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

/* Give a count of 0 to the positions that BODY may lack in code that never ran.
   Jumps such as "break" seldom leave any trace in a binary.  */

static void
fill_cold_gaps (instance &body)
{
  std::vector<position> &all = body.positions;
  size_t size = all.size ();
  std::optional<int> cold_before;
  for (size_t first = 0, end = 0; first < size; first = end)
    {
      int line = line_offset_of (all[first].key);
      bool is_cold = !discriminator_of (all[first].key);
      for (; end < size && line_offset_of (all[end].key) == line; end++)
	is_cold &= !all[end].count;
      if (is_cold)
	{
	  for (unsigned d = 1; d < end - first + cold_discriminators; d++)
	    all.emplace_back (make_key (line, d), 0);
	  if (cold_before && line - *cold_before <= widest_cold_gap)
	    for (int missing = *cold_before + 1; missing < line; missing++)
	      all.emplace_back (make_key (missing, 0), 0);
	}
      cold_before = is_cold ? std::optional (line) : std::nullopt;
    }
  if (all.size () > size)
    sort_instance (body);
}

/* Return the count that a compiler with no discriminators is likely to give the
   first block of FUNCTION.  If a loop comes before any branch, its line has code
   there too.  */

static uint64_t
first_block_count (const function_profile &function)
{
  uint64_t head = std::max (function.head, least_hot_count);
  for (const position &p : function.body.positions)
    if (p.count > head * (1 + straight_tolerance))
      return p.count;
    else if (p.count < function.head * (1 - straight_tolerance))
      break;
  return head;
}

void
adjust_counts (function_profile &function, const consumer &target)
{
  if (target.has_fault (fault::one_is_cold))
    {
      function.head += function.head == 1;
      raise_count (function, 1);
    }
  if (target.has_fault (fault::head_scales_function))
    function.head = std::max (
      { function.head, least_hot_count, first_block_count (function) });
  if (target.has_fault (fault::head_on_last_block)
      && function.body.entry_count ())
    function.head = 0;

  if (!is_telling (function.body))
    return;
  if (target.has_fault (fault::gap_borrows_count))
    for_each_instance (function.body, fill_cold_gaps);
  if (target.has_fault (fault::zero_is_unknown))
    raise_count (function, 0);
}

} // namespace afdo
