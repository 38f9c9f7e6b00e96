/* A count for a line that has none.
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

#ifndef AFDO_PROFILE_LINE_ESTIMATOR_H
#define AFDO_PROFILE_LINE_ESTIMATOR_H

#include "profile/profile.h"

namespace afdo {

class line_estimator
{
public:
  /* Go by BODY, which was entered ENTRIES times.  */
  line_estimator (const instance &body, uint64_t entries)
    : m_known{ { 0, entries } }
  {
    for (const position &p : body.positions)
      if (!p.is_unknown)
	m_known.emplace_back (line_offset_of (p.key), p.count);
    combine_by (m_known, &line_count::line, [] (auto &most, const auto &k) {
      most.count = std::max (most.count, k.count);
    });
  }

  /* Return the largest count on LINE, or else that of a neighbor.  A block gets
     the largest count in it, so prefer the smaller.  */
  uint64_t operator() (int line) const
  {
    size_t at = lower_index (m_known, line, &line_count::line);
    uint64_t before = at ? m_known[at - 1].count : 0,
	     after = at < m_known.size () ? m_known[at].count : 0;
    if (at < m_known.size () && m_known[at].line == line)
      return after;
    return before && after ? std::min (before, after) : before + after;
  }

private:
  struct line_count
  {
    int line;
    uint64_t count;
  };

  /* By line.  */
  std::vector<line_count> m_known;
};

} // namespace afdo

#endif
