/* The flow that best fits noisy measurements of it.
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

#ifndef AFDO_FLOW_NETWORK_H
#define AFDO_FLOW_NETWORK_H

#include "support/system.h"

namespace afdo {

/* A directed graph in which each arc has a measured flow and a variance.  Of
   the flows that are conserved at every node, solve finds the one nearest to
   the measurements by weighted least squares.

   That is the problem of an electrical network whose conductances are the
   variances: the correction to each arc is the current that flows when the
   imbalance at each node is injected there.  Nodes are eliminated one by one,
   fewest neighbors first.  Control flow graphs are nearly series-parallel, so
   that adds few links, and no step subtracts one conductance from another.  */

class network
{
public:
  struct arc
  {
    uint32_t from;
    uint32_t to;
    double flow;
    double variance;
  };

  /* Prepare to solve for ARCS, among NODES nodes.  Only their ends matter.  */
  network (uint32_t nodes, const std::vector<arc> &arcs);

  /* Return false if the graph is too tangled to solve in reasonable time.  */
  bool solvable () const { return m_solvable; }

  /* Correct the flows of ARCS, which have the ends given before.  */
  void solve (std::vector<arc> &arcs);

private:
  /* A node next to CENTER, and the link to it.  */
  struct neighbor
  {
    uint32_t center;
    uint32_t node;
    uint32_t link;
  };

  /* One end of a link, in the list of the node at the other end.  */
  struct link_end
  {
    uint32_t node;
    uint32_t next;
  };

  uint32_t &slot_for (uint32_t low, uint32_t high);
  void reserve (size_t links);
  uint32_t link (uint32_t a, uint32_t b);
  void eliminate (uint32_t node);

  bool m_solvable = true;
  std::vector<uint32_t> m_arc_links;

  /* The links, as lists of ends; link L has ends 2 * L and 2 * L + 1.  */
  std::vector<uint32_t> m_first_end;
  std::vector<link_end> m_ends;
  /* A hash table of the first end of each link, keyed by its nodes.  */
  std::vector<uint32_t> m_slots;
  /* The number of neighbors left, or no_index once the node is eliminated.  */
  std::vector<uint32_t> m_degree;

  /* The plan: each node in turn with its number of neighbors, those neighbors,
     and the link between each pair of them.  */
  std::vector<std::pair<uint32_t, uint32_t>> m_order;
  std::vector<neighbor> m_neighbors;
  std::vector<uint32_t> m_pair_links;

  std::vector<double> m_conductance, m_potential;
};

} // namespace afdo

#endif
