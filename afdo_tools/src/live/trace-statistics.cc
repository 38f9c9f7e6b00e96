/* How well the traces of a recording went.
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

#include "live/trace-statistics.h"
#include "support/diagnostic.h"

namespace afdo {

/* The obstacles that are named.  */
static const size_t most_named = 4;

void
trace_statistics::add (const thread_trace &trace, double weight)
{
  m_total += weight;
  m_short += trace.is_short * weight;
  if (trace.obstacle)
    m_obstacles[trace.obstacle] += weight;
}

void
trace_statistics::report () const
{
  std::vector<std::pair<std::string_view, double>> obstacles (std::from_range,
							      m_obstacles);
  std::ranges::stable_sort (obstacles, std::greater (),
			    [] (const auto &o) { return o.second; });
  double cut = std::ranges::fold_left (std::views::values (obstacles), 0.0,
				       std::plus ());
  if (percent (cut, m_total) < 0.1)
    return;
  std::string causes;
  for (auto [name, weight] : slice (obstacles, 0, most_named))
    causes
      += format (_ ("%s%.1f%% by %s"), causes.empty () ? "" : ", ",
		 percent (weight, m_total), _ (std::string (name).c_str ()));
  inform (_ ("%.1f%% of the traces were cut (%s); inference completed all but "
	     "%.1f%%"),
	  percent (cut, m_total), causes.c_str (), percent (m_short, m_total));
}

} // namespace afdo
