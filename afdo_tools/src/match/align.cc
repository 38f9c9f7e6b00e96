/* Lining up two versions of a function.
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

#include "match/align.h"

namespace afdo {

/* A function of at least this many lines was rewritten if under a third of them
   are anchors.  */
static const size_t least_telling_lines = 6;

line_map::verdict
line_map::follow (int &line) const
{
  if (is_identity)
    return found;
  size_t at = lower_index (pairs, line, &line_pair::old);
  if (at == pairs.size () || pairs[at].old != line)
    return std::ranges::binary_search (doubtful, line) ? ambiguous : changed;
  line = pairs[at].now;
  return found;
}

/* Return how far the last statement of OLD has moved in NOW, or no_shift.  */

static int
last_shift (const source_function &old, const source_function &now)
{
  auto last = [] (const source_function &function) {
    return std::ranges::find_if (std::views::reverse (function.lines),
				 [] (const line_shape &line) {
				   return line.presence == expected;
				 });
  };
  if (last (old) == old.lines.rend () || last (now) == now.lines.rend ())
    return no_shift;
  /* A profile may lack the end of an inlined copy, or a last call that was not
     made.  */
  if (old.from_profile
      && (old.symbol.empty () || (last (now)->callees && !last (old)->callees)))
    return no_shift;
  return last (now)->line - last (old)->line;
}

/* Return true if nothing suggests that OLD was edited to give NOW.  */

static bool
is_unedited (const source_function &old, const source_function &now)
{
  if (!old.from_profile && old.lines.size () != now.lines.size ())
    return false;
  auto is_there = [&] (const line_shape &line) {
    const line_shape *same = now.find_line (line.line);
    if (!same || !old.from_profile)
      return same && line.columns == same->columns && line.code == same->code
	     && line.callees == same->callees;
    /* A call that GCC made up is put on line 0.  */
    if (same->presence == brace && line.line
	&& last_shift (old, now) != no_shift)
      return false;
    return same->calls_indirectly || !(line.callees & ~same->callees);
  };
  return std::ranges::all_of (old.lines, is_there);
}

/* Add to MAP the lines of OLD and NOW that lie between ANCHORS.  Those between
   two with one shift share it; any others are lost or fresh.  */

static void
interpolate (const source_function &old, const source_function &now,
	     const std::vector<line_pair> &anchors, line_map &map)
{
  /* The declaration is an anchor too.  */
  const line_pair start (0, 0);
  auto shift = [] (const line_pair &p) { return p.now - p.old; };
  size_t next = 0;
  for (const line_shape &line : old.lines)
    {
      if (next < anchors.size () && anchors[next].old == line.line)
	{
	  map.pairs.push_back (anchors[next++]);
	  continue;
	}
      int moved = line.line + shift (next ? anchors[next - 1] : start);
      if (next < anchors.size ()
	    ? moved == line.line + shift (anchors[next])
	    : now.find_line (moved)
		&& !std::ranges::binary_search (map.doubtful, line.line))
	map.pairs.emplace_back (line.line, moved);
    }

  int end = old.lines.empty () ? 0 : old.lines.back ().line;
  next = 0;
  for (const line_shape &line : now.lines)
    if (next < anchors.size () && anchors[next].now == line.line)
      next++;
    else if (line.presence >= (old.from_profile ? expected : optional))
      {
	int earlier = shift (next ? anchors[next - 1] : start);
	if (next < anchors.size ()
	      ? earlier != shift (anchors[next])
	      : !old.from_profile && line.line - earlier > end)
	  map.fresh.push_back (line.line);
      }
}

/* Add to MAP the code that was moved within the function: runs of lost lines
   of OLD that are just like fresh ones of NOW.  */

static void
find_moved_code (const source_function &old, const source_function &now,
		 bool same_numbering, line_map &map)
{
  const int least_score = 60;
  std::vector<line_shape> lost, fresh;
  for (line_shape line : old.lines)
    if (map.follow (line.line) == line_map::changed)
      lost.push_back (line);
  for (int line : map.fresh)
    fresh.push_back (*now.find_line (line));
  aligner work (lost, fresh, old.from_profile, same_numbering);
  std::vector<line_pair> anchors;
  std::vector<int> doubtful;
  work.run (anchors, doubtful);
  for (size_t first = 0, last = 0; first < anchors.size (); first = last)
    {
      int sum = 0, perfect = 0;
      for (; last < anchors.size ()
	     && anchors[last].now - anchors[first].now
		  == anchors[last].old - anchors[first].old;
	   last++)
	{
	  const line_shape &line = *old.find_line (anchors[last].old);
	  sum += work.score (line, *now.find_line (anchors[last].now));
	  perfect += work.score (line, line);
	}
      for (size_t i = first;
	   i < last && sum >= least_score && sum >= perfect * 0.8; i++)
	{
	  map.pairs.push_back (anchors[i]);
	  map.fresh.erase (
	    std::ranges::lower_bound (map.fresh, anchors[i].now));
	}
    }
  std::ranges::sort (map.pairs);
}

line_map
align_lines (const source_function &old, const source_function &now,
	     bool same_numbering)
{
  line_map map;
  aligner work (old.lines, now.lines, old.from_profile, same_numbering);
  auto perfect_score = [&] (const source_function &function) {
    int sum = 0;
    for (const line_shape &line : function.lines)
      if (line.presence == expected || !old.from_profile)
	sum += work.score (line, line);
    return sum;
  };
  float perfect = std::max ({ perfect_score (old), perfect_score (now), 1 });
  if (is_unedited (old, now))
    {
      map.is_identity = true;
      map.quality = perfect_score (old) / perfect;
      return map;
    }

  std::vector<line_pair> anchors;
  work.expect_shifts (last_shift (old, now));
  map.quality = work.run (anchors, map.doubtful) / perfect;
  size_t fewest = std::min (old.lines.size (), now.lines.size ());
  if (fewest >= least_telling_lines
      && 3 * (anchors.size () + map.doubtful.size ()) < fewest)
    return map;
  interpolate (old, now, anchors, map);
  map.is_identity = map.pairs.size () == old.lines.size () && map.fresh.empty ()
		    && std::ranges::all_of (map.pairs, [] (const line_pair &p) {
			 return p.old == p.now;
		       });
  if (map.is_identity)
    map.pairs.clear ();
  else
    find_moved_code (old, now, same_numbering, map);
  return map;
}

} // namespace afdo
