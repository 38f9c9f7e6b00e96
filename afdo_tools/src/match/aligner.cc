/* The best pairing of two sequences of lines.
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

/* An edit shifts all the lines after it by one amount.  So look for the pairs
   of lines, in order, that have the highest score: each pair earns for what its
   lines have in common, and each change of shift costs.  A pass forwards and a
   pass backwards give the best score of any alignment through each pair.  A
   line that is in just one of the best pairs is an anchor; one that is in
   several is ambiguous.  */

#include "match/aligner.h"

namespace afdo {

/* Each old line is compared with a band of new ones.  It starts this wide, and
   grows until that gains nothing, or there would be too many pairs.  */
static const size_t first_width = 24, most_pairs = 1 << 24;

/* Return COLUMNS as if the line were not indented.  */

static bit_set
unindented (bit_set columns)
{
  return columns ? columns >> std::countr_zero (columns) : 0;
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
  /* The best that ends with the previous old line, and just before each
     column.  */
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
    m_centers.push_back (partition_index (m_now, [&] (const line_shape &other) {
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

} // namespace afdo
