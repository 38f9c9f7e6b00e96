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

/* An edit shifts all the lines after it by one amount.  So look for the pairs of
   lines, in order, that have the highest score: each pair earns for what its
   lines have in common, and each change of shift costs.  A pass forwards and a
   pass backwards give the best score of any alignment through each pair.  A
   line that is in just one of the best pairs is an anchor; one that is in
   several is ambiguous.  The lines between two anchors with one shift share
   it.  */

#include "match/align.h"

#include <climits>
#include <map>

namespace afdo {

/* Each old line is compared with a band of new ones.  It starts this wide, and
   grows until that gains nothing, or there would be too many pairs.  */
static const size_t first_width = 24, most_pairs = 1 << 24;

/* A function of at least this many lines was rewritten if under a third of them
   are anchors.  */
static const size_t least_telling_lines = 6;

static const int no_shift = INT_MIN;

namespace {

using line_pair = std::pair<int, int>;

class aligner
{
public:
  aligner (span<line_shape> old, span<line_shape> now, bool from_profile,
	   bool same_numbering)
    : m_old (old), m_now (now), m_from_profile (from_profile),
      m_same_numbering (same_numbering)
  {
  }

  int score (const line_shape &old, const line_shape &now) const;

  /* Expect the first shift to be 0, and the last to be LAST_SHIFT if that is not
     no_shift.  */
  void expect_shifts (int last_shift)
  {
    m_first_shift = 0, m_last_shift = last_shift;
  }

  /* Append to ANCHORS and DOUBTFUL, and return the best score.  */
  int run (std::vector<line_pair> &anchors, std::vector<int> &doubtful);

private:
  /* The cost of a change of shift, and of one that passes over no code, as when
     a comment is edited.  A profile gives much less to go on.  */
  int penalty () const { return m_from_profile ? 14 : 18; }
  int small_penalty () const { return m_from_profile ? 5 : 10; }

  /* The first new line that the old line numbered I is compared with.  */
  size_t band_start (size_t i) const
  {
    return std::min (m_centers[i] - std::min (m_centers[i], m_width / 2),
		     m_now.size () - m_width);
  }

  template <typename Visitor>
  void sweep (bool forwards, Visitor visit) const;

  span<line_shape> m_old, m_now;
  bool m_from_profile, m_same_numbering;
  size_t m_width = 0;
  /* For each old line, the new one that it would be if the edits were spread
     evenly.  */
  std::vector<size_t> m_centers;
  int m_first_shift = no_shift, m_last_shift = no_shift;
};

} // namespace

line_map::verdict
line_map::follow (int &line) const
{
  if (is_identity)
    return found;
  size_t at = count_leading (pairs, [&] (const line_pair &p) {
    return p.first < line;
  });
  if (at == pairs.size () || pairs[at].first != line)
    return std::binary_search (doubtful.begin (), doubtful.end (), line)
	     ? ambiguous
	     : changed;
  line = pairs[at].second;
  return found;
}

/* Return COLUMNS as if the line were not indented.  */

static bit_set
unindented (bit_set columns)
{
  return columns ? columns >> __builtin_ctzll (columns) : 0;
}

int
aligner::score (const line_shape &old, const line_shape &now) const
{
  /* GCC does not look braces up, so our profiles do not have them.  */
  if (m_from_profile && now.presence == brace)
    return 0;
  float sum = (old.presence == brace) != (now.presence == brace) ? 3
	      : m_from_profile && now.presence == optional	 ? 5
								 : 10;
  if (m_same_numbering && (old.discriminators | now.discriminators) != 1)
    sum += 8 * resemblance (old.discriminators, now.discriminators) - 4;
  /* A profile lacks the calls that were not made.  */
  if (m_from_profile && now.calls_indirectly && (old.callees & ~now.callees))
    return sum + 4;
  if (m_from_profile)
    return sum
	   + (old.callees
		? 24 * resemblance (old.callees, old.callees & now.callees) - 8
	      : now.callees ? -1
			    : 0);
  if (old.callees | now.callees)
    sum += 24 * resemblance (old.callees, now.callees) - 6;
  if (old.calls_indirectly || now.calls_indirectly)
    sum += old.calls_indirectly == now.calls_indirectly ? 6 : -4;
  if (old.code && now.code)
    sum += 16 * resemblance (old.code, now.code) - 5;
  return sum - 8
	 + std::max (20 * resemblance (old.columns, now.columns),
		     10
		       * resemblance (unindented (old.columns),
				      unindented (now.columns)));
}

/* Call VISIT (I, J, OWN, BEST) for each pair of the old line numbered I and the
   new one numbered J whose OWN score is positive.  BEST is the best score of an
   alignment that ends with that pair, going FORWARDS or not.  */

template <typename Visitor>
void
aligner::sweep (bool forwards, Visitor visit) const
{
  size_t rows = m_old.size (), columns = m_now.size ();
  /* The best score so far that ends with each shift.  */
  int least_shift = m_now[0].line - m_old[rows - 1].line;
  int most_shift = m_now[columns - 1].line - m_old[0].line;
  int expected_shift = forwards ? m_first_shift : m_last_shift;
  std::vector<int> by_shift (most_shift - least_shift + 1,
			     expected_shift == no_shift ? 0 : -penalty ());
  if (least_shift <= expected_shift && expected_shift <= most_shift)
    by_shift[expected_shift - least_shift] = 0;
  /* The best so far that ends before each column, in the sweep's direction.  */
  std::vector<int> before (columns + 1);
  /* The best that ends with the previous old line, and just before each column.  */
  std::vector<int> adjacent (columns + 1, INT_MIN / 2),
    next_adjacent = adjacent;
  for (size_t column = 0;
       forwards && expected_shift != no_shift && column < columns; column++)
    {
      adjacent[column] = 0;
      if (m_now[column].presence == expected)
	break;
    }
  for (size_t step = 0, filled = 0; step < rows; step++)
    {
      size_t i = forwards ? step : rows - 1 - step;
      size_t first
	= forwards ? band_start (i) : columns - m_width - band_start (i),
	last = first + m_width;
      for (; filled < last; filled++)
	before[filled + 1] = before[filled];
      for (size_t column = first; column < last; column++)
	{
	  size_t j = forwards ? column : columns - 1 - column;
	  int own = score (m_old[i], m_now[j]);
	  if (own <= 0)
	    continue;

	  int &same = by_shift[m_now[j].line - m_old[i].line - least_shift];
	  same = own
		 + std::max ({ same, before[column] - penalty (),
			       adjacent[column] - small_penalty () });
	  next_adjacent[column + 1] = same;
	  visit (i, j, own, same);
	}
      for (size_t column = first; column < last; column++)
	before[column + 1] = std::max (
	  { before[column + 1], before[column], next_adjacent[column + 1] });
      adjacent.swap (next_adjacent);
      std::fill (next_adjacent.begin () + first,
		 next_adjacent.begin () + last + 1, INT_MIN / 2);
    }
}

int
aligner::run (std::vector<line_pair> &anchors, std::vector<int> &doubtful)
{
  if (m_old.empty () || m_now.empty ())
    return 0;
  double stretch
    = m_last_shift == no_shift
	? 0
	: std::max (-1.0, double (m_last_shift)
			    / std::max (m_old[m_old.size () - 1].line, 1));
  for (const line_shape &line : m_old)
    m_centers.push_back (count_leading (m_now, [&] (const line_shape &other) {
      return other.line < line.line + stretch * std::max (line.line, 0);
    }));
  std::vector<int> reached;
  auto cell = [&] (size_t i, size_t j) -> int & {
    return reached[i * m_width + j - band_start (i)];
  };
  int best = INT_MIN;
  size_t widest = std::min (m_now.size (), most_pairs / m_old.size ());
  for (int previous = INT_MAX;
       m_width < widest && (best != previous || best <= 0);)
    {
      previous = best;
      m_width = std::min (widest, m_width ? 4 * m_width : first_width);
      reached.resize (m_old.size () * m_width);
      sweep (true, [&] (size_t i, size_t j, int, int total) {
	bool ends_well = m_last_shift == no_shift
			 || m_last_shift == m_now[j].line - m_old[i].line;
	best = std::max (best,
			 (cell (i, j) = total) - (ends_well ? 0 : penalty ()));
      });
    }
  std::vector<unsigned> old_uses (m_old.size ()), now_uses (m_now.size ()),
    partners (m_old.size ());
  sweep (false, [&] (size_t i, size_t j, int own, int total) {
    if (cell (i, j) + total - own == best)
      old_uses[i]++, now_uses[partners[i] = j]++;
  });
  for (size_t i = 0; i < m_old.size (); i++)
    if (old_uses[i] == 1 && now_uses[partners[i]] == 1)
      anchors.emplace_back (m_old[i].line, m_now[partners[i]].line);
    else if (old_uses[i])
      doubtful.push_back (m_old[i].line);
  return std::max (best, 0);
}

/* Return how far the last statement of OLD has moved in NOW, or no_shift.  */

static int
last_shift (const source_function &old, const source_function &now)
{
  auto last = [] (const source_function &function) {
    return std::find_if (function.lines.rbegin (), function.lines.rend (),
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
  return std::all_of (old.lines.begin (), old.lines.end (),
		      [&] (const line_shape &line) {
			const line_shape *same = now.find_line (line.line);
			return same
			       && (old.from_profile
				     ? (same->presence != brace || !line.line
					|| last_shift (old, now) == no_shift)
					 && (same->calls_indirectly
					     || !(line.callees
						  & ~same->callees))
				     : line.columns == same->columns
					 && line.code == same->code
					 && line.callees == same->callees);
		      });
}

/* Add to MAP the lines of OLD and NOW that lie between ANCHORS.  */

static void
interpolate (const source_function &old, const source_function &now,
	     const std::vector<line_pair> &anchors, line_map &map)
{
  /* The declaration is an anchor too.  */
  const line_pair start (0, 0);
  auto shift = [] (const line_pair &p) { return p.second - p.first; };
  size_t next = 0;
  for (const line_shape &line : old.lines)
    {
      if (next < anchors.size () && anchors[next].first == line.line)
	{
	  map.pairs.push_back (anchors[next++]);
	  continue;
	}
      int moved = line.line + shift (next ? anchors[next - 1] : start);
      if (next < anchors.size ()
	    ? moved == line.line + shift (anchors[next])
	    : now.find_line (moved)
		&& !std::binary_search (map.doubtful.begin (),
					map.doubtful.end (), line.line))
	map.pairs.emplace_back (line.line, moved);
    }

  next = 0;
  for (const line_shape &line : now.lines)
    if (next < anchors.size () && anchors[next].second == line.line)
      next++;
    else if (line.presence >= (old.from_profile ? expected : optional))
      {
	int earlier = shift (next ? anchors[next - 1] : start);
	if (next < anchors.size ()
	      ? earlier != shift (anchors[next])
	      : line.line - earlier > old.lines.back ().line
		  && !old.from_profile)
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
	     && anchors[last].second - anchors[first].second
		  == anchors[last].first - anchors[first].first;
	   last++)
	{
	  const line_shape &line = *old.find_line (anchors[last].first);
	  sum += work.score (line, *now.find_line (anchors[last].second));
	  perfect += work.score (line, line);
	}
      for (size_t i = first;
	   i < last && sum >= least_score && sum >= perfect * 0.8; i++)
	{
	  map.pairs.push_back (anchors[i]);
	  map.fresh.erase (std::lower_bound (map.fresh.begin (),
					     map.fresh.end (),
					     anchors[i].second));
	}
    }
  std::sort (map.pairs.begin (), map.pairs.end ());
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
  map.is_identity
    = map.pairs.size () == old.lines.size () && map.fresh.empty ()
      && std::all_of (map.pairs.begin (), map.pairs.end (),
		      [] (const line_pair &p) { return p.first == p.second; });
  if (map.is_identity)
    map.pairs.clear ();
  else
    find_moved_code (old, now, same_numbering, map);
  return map;
}

} // namespace afdo
