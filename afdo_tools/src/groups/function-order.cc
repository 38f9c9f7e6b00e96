/* An order in which to lay out functions.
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

/* This is call-chain clustering, from Ottoni and Maher, "Optimizing function
   placement for large-scale data-center applications" (CGO 2017).  From the
   hottest function down, append each one's cluster to that of its commonest
   caller.  Then sort the clusters by heat per byte.  */

#include "groups/function-order.h"

#include <numeric>

namespace afdo {

/* A cluster stops growing at this many bytes, by when its ends are too far
   apart for their order to matter.  */
static const uint64_t largest_cluster = 64 << 10;

/* Clusters stay apart if one would be diluted this many times over.  */
static const double most_dilution = 8;

namespace {

struct cluster
{
  std::vector<uint32_t> members;
  uint64_t size;
  double heat;

  double density () const { return heat / size; }
};

} // namespace

std::vector<uint32_t>
order_functions (const call_graph &graph)
{
  size_t count = graph.functions.size ();
  std::vector<call_edge> commonest (count, { no_index, no_index, 0 });
  for (const call_edge &edge : graph.calls.edges)
    if (edge.caller != edge.callee && edge.count > commonest[edge.callee].count)
      commonest[edge.callee] = edge;

  std::vector<cluster> clusters;
  clusters.reserve (count);
  for (uint32_t i = 0; i < count; i++)
    clusters.push_back ({ { i },
			  std::max<uint64_t> (graph.functions[i].size, 1),
			  graph.functions[i].heat });
  std::vector<uint32_t> cluster_of (count);
  std::ranges::iota (cluster_of, 0);
  std::vector<uint32_t> by_heat = cluster_of;
  stable_sort_by (by_heat,
		  [&] (uint32_t i) { return -graph.functions[i].heat; });
  for (uint32_t function : by_heat)
    {
      uint32_t caller = commonest[function].caller;
      if (caller == no_index || cluster_of[caller] == cluster_of[function])
	continue;
      cluster &first = clusters[cluster_of[caller]],
	      &second = clusters[cluster_of[function]];
      uint64_t size = first.size + second.size;
      if (size > largest_cluster
	  || (first.heat + second.heat) / size * most_dilution
	       < std::max (first.density (), second.density ()))
	continue;
      first.size = size;
      first.heat += second.heat;
      for (uint32_t member : std::exchange (second.members, {}))
	{
	  cluster_of[member] = cluster_of[caller];
	  first.members.push_back (member);
	}
    }

  stable_sort_by (clusters, [] (const cluster &c) { return -c.density (); });
  std::vector<uint32_t> order;
  for (const cluster &c : clusters)
    order.append_range (c.members);
  return order;
}

} // namespace afdo
