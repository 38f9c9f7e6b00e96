/* What a function's code shows of each source position.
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

#include "match/key-shapes.h"

#include <climits>

namespace afdo {

/* Return for each block of GRAPH a number that is larger if the block is likely
   to run more often: if it is in more loops, or else earlier.  */

static std::vector<int64_t>
guess_busyness (const flow_graph &graph)
{
  std::vector<uint32_t> ranks = rank_blocks (graph), loop_ends (ranks.size ());
  for (const flow_edge &edge : graph.edges)
    if (edge.to != no_index && ranks[edge.to] <= ranks[edge.from])
      loop_ends[ranks[edge.to]]
	= std::max (loop_ends[ranks[edge.to]], ranks[edge.from] + 1);
  std::vector<int64_t> depths (ranks.size () + 1), result;
  for (size_t rank = 0; rank < ranks.size (); rank++)
    {
      if (loop_ends[rank])
	depths[rank]++, depths[loop_ends[rank]]--;
      depths[rank + 1] += depths[rank];
    }
  for (uint32_t rank : ranks)
    result.push_back (depths[rank] * UINT32_MAX - rank);
  return result;
}

/* Return the operations of the instructions in GRAPH that ROWS[INDEX]
   covers.  */

static bit_set
code_of (const flow_graph &graph, const std::vector<line_row> &rows,
	 size_t index)
{
  bit_set code = 0;
  uint64_t end = index + 1 < rows.size () ? rows[index + 1].address : outside;
  if (end == rows[index].address || graph.instructions.empty ())
    return 0;
  /* Which way a branch goes depends only on how the blocks were laid out.  */
  for (size_t i = graph.instruction_at (rows[index].address);
       i < graph.instructions.size () && graph.instructions[i].address < end;
       i++)
    if (graph.instructions[i].kind == instruction::plain)
      code |= hashed_bit (graph.instructions[i].operation);
  return code;
}

void
find_keys (const function_info &function, const flow_graph &graph,
	   std::vector<occurrence> &&occurrences,
	   const std::vector<source_shape *> &shapes)
{
  /* The last line is the closing brace, unless a statement starts there.  With no
     markers there is no telling.  */
  int closing = INT_MIN, last_statement = INT_MIN;
  for (const occurrence &o : occurrences)
    if (!o.frame && !o.opening)
      {
	int &last = o.kind == occurrence::code ? closing : last_statement;
	last = std::max (last, line_offset_of (o.key));
      }
  std::vector<int64_t> busyness = guess_busyness (graph);
  auto line_of = [] (const occurrence &o) {
    return uint64_t (o.frame) << 16 | o.key >> 16;
  };
  std::ranges::sort (occurrences, {}, [&] (const occurrence &o) {
    return std::tuple (line_of (o), -busyness[o.block], o.row);
  });
  const occurrence *previous = nullptr;
  for (const occurrence &o : occurrences)
    {
      bool is_closing = !o.frame && line_offset_of (o.key) == closing
			&& closing > last_statement;
      key_shape next
	= { o.key,
	    o.opening || (is_closing && last_statement != INT_MIN) ? brace
	    : is_closing || o.kind == occurrence::doubtful_marker  ? optional
								   : expected,
	    !previous || line_of (*previous) != line_of (o),
	    bit_set (1) << function.rows[o.row].column % 64,
	    code_of (graph, function.rows, o.row) };
      std::vector<key_shape> &keys = shapes[o.frame]->keys;
      if (keys.empty () || keys.back ().key != o.key)
	keys.push_back (next);
      else
	keys.back () += next;
      previous = &o;
    }
}

} // namespace afdo
