/* The distribution of a profile's counts.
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

#include "profile/summary.h"

namespace afdo {

/* GCC insists on 16 rows.  */
static const uint32_t cutoffs[]
  = { 10000,  100000, 200000, 300000, 400000, 500000, 600000, 700000,
      800000, 900000, 950000, 990000, 999000, 999900, 999990, 999999 };

/* Call VISIT for each known position in BODY that is not part of a hint.  */

template <typename Visitor>
static void
for_each_measured (const instance &body, const Visitor &visit)
{
  if (body.is_hint)
    return;
  for (const position &p : body.positions)
    if (!p.is_unknown)
      visit (p);
  for (const instance &callee : body.callees)
    for_each_measured (callee, visit);
}

profile_summary::profile_summary (const profile &source)
  : functions (source.functions.size ())
{
  /* Most counts are small, and are tallied rather than sorted.  */
  std::vector<uint32_t> tally (1 << 12);
  std::vector<uint64_t> large;
  for (const function_profile &function : source.functions)
    {
      largest_head = std::max (largest_head, function.head);
      for_each_measured (function.body, [&] (const position &p) {
	counts++;
	add_count (total, p.count);
	largest = std::max (largest, p.count);
	if (p.count < tally.size ())
	  tally[p.count]++;
	else
	  large.push_back (p.count);
      });
    }
  std::ranges::sort (large, std::greater ());

  size_t row = 0;
  uint64_t taken = 0;
  long double sum = 0;
  auto take = [&] (uint64_t count, uint64_t times) {
    sum += static_cast<long double> (count) * times;
    taken += times;
    for (; row < rows.size ()
	   && sum * 1e6 >= static_cast<long double> (total) * cutoffs[row];
	 row++)
      rows[row] = { cutoffs[row], count, taken };
  };
  for (size_t i = 0, end = 0; i < large.size (); i = end)
    {
      while (end < large.size () && large[end] == large[i])
	end++;
      take (large[i], end - i);
    }
  for (size_t count = tally.size (); count--;)
    if (tally[count] || !count)
      take (count, count ? tally[count] : 0);
}

uint64_t
profile_summary::hot_threshold () const
{
  return rows[lower_index (rows, hot_cutoff, &summary_row::cutoff)].min_count;
}

} // namespace afdo
