/* Ordering the nodes of a directed graph.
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

#ifndef AFDO_SUPPORT_GRAPH_ORDER_H
#define AFDO_SUPPORT_GRAPH_ORDER_H

#include "support/system.h"

namespace afdo {

/* Return for each of COUNT nodes its place in reverse postorder, in which the
   only edges that go backwards are those that close cycles.  The search starts
   at FIRST.  EDGES (NODE) is a span of the edges that leave NODE, and
   TARGET (EDGE) is where one leads, which need not be a node.  */

template <typename Edges, typename Target>
std::vector<uint32_t>
rank_nodes (uint32_t count, uint32_t first, Edges edges, Target target)
{
  const uint32_t on_stack = no_index - 1;
  std::vector<uint32_t> ranks (count, no_index);
  std::vector<std::pair<uint32_t, uint32_t>> stack;
  auto enter = [&] (uint32_t node) {
    if (node >= ranks.size () || ranks[node] != no_index)
      return;
    ranks[node] = on_stack;
    stack.emplace_back (node, 0);
  };
  for (uint32_t root = 0; root <= ranks.size (); root++)
    for (enter (root ? root - 1 : first); !stack.empty ();)
      {
	auto &[node, next] = stack.back ();
	auto out = edges (node);
	if (next < out.size ())
	  enter (target (out[next++]));
	else
	  {
	    ranks[node] = --count;
	    stack.pop_back ();
	  }
      }
  return ranks;
}

/* Return the nodes in the order of their RANKS.  */

inline std::vector<uint32_t>
nodes_by_rank (const std::vector<uint32_t> &ranks)
{
  std::vector<uint32_t> nodes (ranks.size ());
  for (uint32_t i = 0; i < ranks.size (); i++)
    nodes[ranks[i]] = i;
  return nodes;
}

} // namespace afdo

#endif
