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

#include "flow/network.h"

namespace afdo {

/* The most pairs of neighbors that a plan may have.  */
static const size_t work_limit = 4 << 20;

/* Return the slot that has, or is to have, the link from node LOW to the higher
   node HIGH.  */

inline uint32_t &
network::slot_for (uint32_t low, uint32_t high)
{
  for (size_t i = (uint64_t (low) << 20 ^ high) * 0x9e3779b97f4a7c15 >> 40;;
       i++)
    {
      uint32_t &slot = m_slots[i & (m_slots.size () - 1)];
      if (slot == no_index
	  || (m_ends[slot].node == high && m_ends[slot + 1].node == low))
	return slot;
    }
}

/* Make room for LINKS links in all.  */

void
network::reserve (size_t links)
{
  size_t size = 16;
  while (size < 4 * links)
    size *= 2;
  m_ends.reserve (size / 2);
  m_slots.assign (size, no_index);
  for (uint32_t end = 0; end < m_ends.size (); end += 2)
    slot_for (m_ends[end + 1].node, m_ends[end].node) = end;
}

/* Return the link between nodes A and B, making it if need be.  */

inline uint32_t
network::link (uint32_t a, uint32_t b)
{
  if (m_ends.size () >= m_slots.size () / 2)
    reserve (m_ends.size ());
  uint32_t low = std::min (a, b), high = std::max (a, b);
  uint32_t &slot = slot_for (low, high);
  if (slot == no_index)
    {
      slot = m_ends.size ();
      m_ends.push_back ({ high, std::exchange (m_first_end[low], slot) });
      m_ends.push_back ({ low, std::exchange (m_first_end[high], slot + 1) });
      m_degree[a]++;
      m_degree[b]++;
    }
  return slot / 2;
}

/* Plan to replace NODE by links between each pair of its neighbors.  */

void
network::eliminate (uint32_t node)
{
  size_t first = m_neighbors.size ();
  m_order.emplace_back (node, std::exchange (m_degree[node], no_index));
  for (uint32_t end = m_first_end[node]; end != no_index;
       end = m_ends[end].next)
    if (m_degree[m_ends[end].node] != no_index)
      {
	m_neighbors.push_back ({ node, m_ends[end].node, end / 2 });
	m_degree[m_ends[end].node]--;
      }
  for (size_t i = first; i < m_neighbors.size (); i++)
    for (size_t j = first; j < i; j++)
      m_pair_links.push_back (link (m_neighbors[i].node, m_neighbors[j].node));
}

network::network (uint32_t nodes, const std::vector<arc> &arcs)
  : m_first_end (nodes, no_index), m_degree (nodes)
{
  reserve (2 * arcs.size ());
  m_arc_links.reserve (arcs.size ());
  m_order.reserve (nodes);
  m_neighbors.reserve (2 * arcs.size ());
  m_pair_links.reserve (2 * arcs.size ());
  for (const arc &a : arcs)
    m_arc_links.push_back (a.from == a.to ? no_index : link (a.from, a.to));

  std::vector<uint32_t> left (nodes);
  for (uint32_t i = 0; i < nodes; i++)
    left[i] = i;
  for (uint32_t limit = 2; !left.empty () && m_solvable;)
    {
      size_t before = left.size ();
      std::erase_if (left, [&] (uint32_t node) {
	if (m_degree[node] > limit || m_pair_links.size () > work_limit)
	  return false;
	eliminate (node);
	return true;
      });
      if (left.size () > before * 3 / 4)
	limit += 1 + limit / 8;
      m_solvable = m_pair_links.size () <= work_limit;
    }
}

void
network::solve (std::vector<arc> &arcs)
{
  m_conductance.assign (m_ends.size () / 2, 0);
  /* This holds each node's excess of flow until its potential is known.  */
  m_potential.assign (m_degree.size (), 0);
  for (size_t i = 0; i < arcs.size (); i++)
    if (m_arc_links[i] != no_index)
      {
	m_conductance[m_arc_links[i]] += arcs[i].variance;
	m_potential[arcs[i].to] += arcs[i].flow;
	m_potential[arcs[i].from] -= arcs[i].flow;
      }

  /* Share each node's excess and links among its neighbors, and leave in each
     of its conductances the share.  */
  const neighbor *around = m_neighbors.data ();
  const uint32_t *pair = m_pair_links.data ();
  for (auto [node, degree] : m_order)
    {
      double total = 0;
      for (uint32_t i = 0; i < degree; i++)
	total += m_conductance[around[i].link];
      double inverse = total > 0 ? 1 / total : 0;
      for (uint32_t i = 0; i < degree; i++)
	{
	  double &conductance = m_conductance[around[i].link];
	  for (uint32_t j = 0; j < i; j++)
	    m_conductance[*pair++]
	      += conductance * m_conductance[around[j].link];
	  conductance *= inverse;
	  m_potential[around[i].node] += conductance * m_potential[node];
	}
      m_potential[node] *= inverse;
      around += degree;
    }

  for (const neighbor &n : std::views::reverse (m_neighbors))
    m_potential[n.center] += m_conductance[n.link] * m_potential[n.node];
  for (arc &a : arcs)
    a.flow += a.variance * (m_potential[a.from] - m_potential[a.to]);
}

} // namespace afdo
