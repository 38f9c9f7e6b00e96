/* How often each source position ran.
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

#include "attribute/position-counter.h"
#include "support/graph-order.h"

#include <climits>
#include <cmath>

namespace afdo {

position_counter::position_counter (const flow_graph &graph)
  : m_graph (graph), m_ranks (rank_blocks (graph)),
    m_blocks (nodes_by_rank (m_ranks)), m_starts_loop (m_ranks.size ()),
    m_last_marker (m_ranks.size ()), m_last_pinned (m_ranks.size ()),
    m_passed (m_ranks.size ()), m_forward_flow (m_ranks.size ())
{

  for (const flow_edge &edge : graph.edges)
    if (edge.to == no_index || edge.count == 0)
      continue;
    else if (m_ranks[edge.to] <= m_ranks[edge.from])
      m_starts_loop[m_ranks[edge.to]] = true;
    else
      m_forward_flow[m_ranks[edge.to]] += edge.count;
}

/* Return true if the code of VISIT may run though its statement does not: if its
   block chooses values by a condition, or ends in the test of an earlier line.  */

bool
position_counter::is_speculative (const visit &code) const
{
  const basic_block &block = m_graph.blocks[code.source->block];
  std::span<const flow_edge> ways = m_graph.edges_from (code.source->block);
  const occurrence *test = m_last_pinned[code.rank];
  return std::ranges::any_of (slice (m_graph.instructions, block.first,
				     block.last - block.first),
			      &instruction::selects)
	 || (test && ways.size () > 1
	     && line_offset_of (test->key) < line_offset_of (code.key)
	     && std::ranges::all_of (ways, [&] (const flow_edge &way) {
		  return way.to == no_index || m_ranks[way.to] > code.rank;
		}));
}

/* List the visits that OCCURRENCES make, in the order that count needs.  */

void
position_counter::gather (std::span<const occurrence> occurrences)
{
  m_visits.clear ();
  /* GCC looks up only statements.  But in a function that a macro defines, they
     and their code all have the position of its opening.  */
  bool from_macro = std::ranges::all_of (occurrences, &occurrence::opening)
		    && std::ranges::contains (occurrences, occurrence::code,
					      &occurrence::kind);
  size_t statement = 0;
  for (const occurrence &o : occurrences)
    {
      if (o.opening && !from_macro)
	continue;
      uint32_t rank = m_ranks[o.block];
      if (o.kind == occurrence::code)
	{
	  m_visits.push_back (
	    { o.key, o.copy + 1U, rank, true, &o, o.count, o.is_pinned });
	  if (o.is_pinned)
	    m_last_pinned[rank] = &o;
	  continue;
	}
      /* All the statements of a macro have one position.  */
      const occurrence *previous = std::exchange (m_last_marker[rank], &o);
      if (!previous || previous->key != o.key)
	{
	  statement = m_visits.size ();
	  m_visits.push_back (
	    { o.key, 0, rank, !previous, &o, o.count, false });
	}
      else if (o.count > previous->count)
	m_visits[statement].count = o.count;
    }
  /* Where there are markers, code that has none was moved from its statement.  A
     template has none at all.  */
  if (!std::ranges::contains (m_visits, 0U, &visit::group))
    for (visit &v : m_visits)
      v.is_telling = v.is_telling || !is_speculative (v);
  std::ranges::sort (m_visits, {}, [] (const visit &v) {
    return std::tuple (uint64_t (v.key) << 32 | v.group, v.rank, v.source);
  });
}

/* Return how often the inlined frame with OCCURRENCES was entered, or -1 if
   that is in doubt.  When GCC merges the like tails of several paths, the code
   keeps the position of just one.  So limit the counts of the frame's code to
   the flow that has come through its entry.  */

double
position_counter::limit_to_entries (std::span<const occurrence> occurrences)
{
  double entries = 0, largest = 0;
  bool sure = true;
  uint32_t first = no_index, last = 0;
  for (const occurrence &o : occurrences)
    if (o.opening && o.kind != occurrence::code && o.frame)
      {
	if (m_ranks[o.block] != last || first == no_index)
	  entries += o.kind == occurrence::marker
		       ? o.count
		       : m_graph.blocks[o.block].count;
	sure &= o.kind == occurrence::marker;
	last = m_ranks[o.block];
	first = std::min (first, last);
      }
  if (first == no_index)
    return -1;
  for (const visit &v : m_visits)
    {
      largest = std::max (largest, v.group ? v.count : 0);
      last = std::max (last, v.rank);
    }
  if (largest <= entries * 1.25)
    return sure ? entries : -1;

  /* Work out the share of each block's flow that has; that of a loop is the
     share of the flow into it.  */
  m_shares.assign (last + 1 - first, 0);
  for (const occurrence &o : occurrences)
    if (o.opening && o.kind != occurrence::code && m_ranks[o.block] <= last)
      m_shares[m_ranks[o.block] - first] = HUGE_VAL;
  for (uint32_t rank = first; rank <= last; rank++)
    {
      double &share = m_shares[rank - first];
      if (share == 0)
	continue;
      share = share >= m_forward_flow[rank] ? 1 : share / m_forward_flow[rank];
      for (const flow_edge &edge : m_graph.edges_from (m_blocks[rank]))
	if (edge.to != no_index && m_ranks[edge.to] > rank
	    && m_ranks[edge.to] <= last)
	  m_shares[m_ranks[edge.to] - first] += edge.count * share;
    }
  for (visit &v : m_visits)
    if (v.group)
      v.count
	= std::min (v.count,
		    std::max (entries, v.rank < first
					 ? 0
					 : v.count * m_shares[v.rank - first]));
  return sure ? entries : -1;
}

/* Return how often control arrives at VISITS, which are of one key and
   group.  */

double
position_counter::arrivals (std::span<const visit> visits)
{
  auto weight
    = [] (const visit &v) { return v.count * v.source->multiplicity; };
  double largest = 0;
  for (const visit &v : visits)
    largest = std::max (largest, weight (v));
  if (visits.size () == 1 || largest == 0 || m_graph.instructions.empty ())
    return largest;

  bool markers = visits[0].group == 0;
  uint32_t last = visits.back ().rank;
  auto next = visits.begin ();
  double total = 0;
  for (uint32_t rank = next->rank; rank <= last; rank++)
    {
      double passed = std::exchange (m_passed[rank], 0);
      if (passed == 0 && next->rank != rank)
	continue;
      double count = m_graph.blocks[m_blocks[rank]].count;
      double share = count > 0 && !m_starts_loop[rank]
		       ? std::min (passed / count, 1.0)
		       : 0;
      for (; next != visits.end () && next->rank == rank; next++)
	{
	  total += weight (*next) * (next->leading ? 1 - share : 1);
	  share = 1;
	}
      if (markers && m_last_marker[rank]
	  && m_last_marker[rank]->key != visits[0].key)
	continue;
      for (const flow_edge &edge : m_graph.edges_from (m_blocks[rank]))
	if (edge.to != no_index && m_ranks[edge.to] > rank
	    && m_ranks[edge.to] <= last)
	  m_passed[m_ranks[edge.to]] += edge.count * share;
    }
  return std::max (total, largest);
}

/* Return the line offset of the closing brace of the frame in hand, or INT_MIN.
   That is the last of several lines, if the frame is the function's own and its
   markers show that no statement starts there.  GCC never looks it up.  */

int
position_counter::closing_line () const
{
  int first = INT_MAX, last = INT_MIN, last_statement = INT_MIN;
  for (const visit &v : m_visits)
    {
      int line = line_offset_of (v.key);
      first = std::min (first, line);
      last = std::max (last, line);
      if (!v.group || v.source->frame)
	last_statement = std::max (last_statement, line);
    }
  return last > first && last > last_statement && last_statement != INT_MIN
	   ? last
	   : INT_MIN;
}

/* Return the position that VISITS, which are all those of one key, show.  */

position
position_counter::count_key (std::span<const visit> visits)
{
  double by_markers = 0, by_code = 0;
  bool has_marker = false, has_doubt = false, has_code = false,
       in_copies = false;
  for (const visit &v : visits)
    {
      /* Code, which is listed last, bears out a marker that is in doubt.  */
      has_marker |= v.source->kind == occurrence::marker
		    || (!v.group && v.count > 0 && visits.back ().group);
      has_doubt |= v.source->kind == occurrence::doubtful_marker;
      has_code |= v.is_telling;
      in_copies |= v.source->multiplicity > 1;
    }
  auto is_alike
    = [] (const visit &a, const visit &b) { return a.group == b.group; };
  for (std::span<const visit> group : std::views::chunk_by (visits, is_alike))
    (group[0].group ? by_code : by_markers) += arrivals (group);

  /* Markers stay where the source has them, but GCC does not say when one stands
     for several iterations.  Other code may have been hoisted, or made
     unconditional; GCC's guess then beats a count that is too high.  */
  position_key key = visits[0].key;
  if (in_copies || (has_code && (has_doubt || !has_marker)))
    return { key, round_count (std::max (by_markers, by_code)) };
  return has_marker ? position (key, round_count (by_markers))
		    : position::unknown (key);
}

double
position_counter::count (std::span<const occurrence> occurrences,
			 std::vector<position> &positions)
{
  gather (occurrences);
  double entries = limit_to_entries (occurrences);
  int closing = closing_line ();

  for (std::span<const visit> rest = m_visits; !rest.empty ();)
    {
      size_t size = 1;
      while (size < rest.size () && rest[size].key == rest[0].key)
	size++;
      if (line_offset_of (rest[0].key) != closing)
	positions.push_back (count_key (slice (rest, 0, size)));
      rest = slice (rest, size);
    }
  for (const occurrence &o : occurrences)
    m_last_marker[m_ranks[o.block]] = m_last_pinned[m_ranks[o.block]] = nullptr;
  return entries;
}

} // namespace afdo
