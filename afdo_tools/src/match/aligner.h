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

#ifndef AFDO_MATCH_ALIGNER_H
#define AFDO_MATCH_ALIGNER_H

#include "match/outline.h"

#include <climits>

namespace afdo {

/* An old line and a new one.  The second less the first is their shift.  */
struct line_pair
{
  int old, now;
  auto operator<=> (const line_pair &) const = default;
};

constexpr int no_shift = INT_MIN;

/* Finds anchors: the pairs of lines that are in every best alignment.  Old
   lines that are FROM_PROFILE have no columns or code.  */

class aligner
{
public:
  aligner (std::span<const line_shape> old, std::span<const line_shape> now,
	   bool from_profile, bool same_numbering)
    : m_old (old), m_now (now), m_from_profile (from_profile),
      m_same_numbering (same_numbering)
  {
  }

  /* Return how alike OLD and NOW are.  They can be a pair if that is
     positive.  */
  int score (const line_shape &old, const line_shape &now) const;

  /* Expect the first shift to be 0, and the last to be LAST_SHIFT if that is
     not no_shift.  */
  void expect_shifts (int last_shift)
  {
    m_first_shift = 0;
    m_last_shift = last_shift;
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

  std::span<const line_shape> m_old, m_now;
  bool m_from_profile, m_same_numbering;
  size_t m_width = 0;
  /* For each old line, the new one that it would be if the edits were spread
     evenly.  */
  std::vector<size_t> m_centers;
  int m_first_shift = no_shift, m_last_shift = no_shift;
};

} // namespace afdo

#endif
