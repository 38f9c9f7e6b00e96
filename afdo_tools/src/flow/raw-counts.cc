/* Counts for code that we cannot decode.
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

#include "flow/raw-counts.h"

namespace afdo {

flow_graph
raw_counts (const function_info &function, const address_counts &counts,
	    bool use_ranges)
{
  /* The addresses at which the count changes, and by how much.  */
  struct step
  {
    uint64_t address;
    double change;
  };
  std::vector<step> steps;
  for (const address_range &range : function.ranges)
    for (const address_count &c :
	 counts.between (use_ranges ? executed_range : sampled_address,
			 range.start, range.end))
      {
	uint64_t last = use_ranges ? c.to : c.from;
	if (last < c.from || last >= range.end)
	  continue;
	steps.emplace_back (c.from, c.count);
	steps.emplace_back (last + 1, -double (c.count));
      }
  combine_by (steps, &step::address,
	      [] (step &sum, const step &s) { sum.change += s.change; });

  flow_graph graph;
  double count = 0;
  for (size_t i = 0; i + 1 < steps.size (); i++)
    {
      count += steps[i].change;
      address_range range = { steps[i].address, steps[i + 1].address };
      graph.blocks.push_back ({ range, 0, 0, 0, count });
      /* PowerPC's local entry point is 8 bytes on.  Samples say nothing of
	 calls, and GCC 12 scales a function down to its head count, so err
	 upwards.  */
      if (!use_ranges
	  || (range.start <= function.entry + 8 && range.end > function.entry))
	graph.entries = std::max (graph.entries, count);
    }

  for_each_count (counts, taken_branch, function.ranges,
		  [&] (const address_count &branch) {
		    auto has_target = [&] (const address_range &r) {
		      return r.contains (branch.to);
		    };
		    if (branch.to != outside
			&& std::ranges::none_of (function.ranges, has_target))
		      graph.calls.push_back ({ branch.from, branch.to,
					       double (branch.count), true });
		  });
  return graph;
}

} // namespace afdo
