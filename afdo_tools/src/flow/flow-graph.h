/* The basic blocks of a function, and how often each ran.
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

#ifndef AFDO_FLOW_FLOW_GRAPH_H
#define AFDO_FLOW_FLOW_GRAPH_H

#include "counts/address-counts.h"
#include "debuginfo/function-info.h"
#include "flow/instruction.h"

namespace afdo {

/* Instructions that run one after the other.  Calls do not end a block.  */

struct basic_block
{
  address_range range;
  /* Its instructions, from FIRST up to but not including LAST.  */
  uint32_t first;
  uint32_t last;
  /* The first of the edges that leave it.  */
  uint32_t first_edge;
  double count;
};

struct flow_edge
{
  /* TO is no_index if the edge leaves the function.  */
  uint32_t from;
  uint32_t to;
  bool falls_through;
  double count;
};

/* The calls, or tail calls, from ADDRESS to TARGET, which is outside if it is
   unknown or in another binary.  */

struct call_count
{
  uint64_t address;
  uint64_t target;
  double count;
  bool indirect;
};

/* The control flow of one function.  If its code cannot be decoded there are
   no instructions and no edges, and the blocks cover only what was sampled.  */

struct flow_graph
{
  /* By address.  */
  std::vector<instruction> instructions;
  /* By address.  The last may be one with no code, which stands between the
     indirect jumps whose tables were not found and their possible targets.  */
  std::vector<basic_block> blocks;
  /* By FROM.  */
  std::vector<flow_edge> edges;
  /* By address.  */
  std::vector<call_count> calls;
  /* The block at the entry point, and how often the function was called.  */
  uint32_t entry = 0;
  double entries = 0;
  /* The instruction at each byte of each of RANGES in turn, or no_index; and
     the block of each instruction.  */
  std::vector<address_range> ranges;
  std::vector<uint32_t> instruction_by_byte;
  std::vector<uint32_t> block_by_instruction;

  /* Return the instruction or block that starts at ADDRESS, or no_index.  */
  uint32_t instruction_at (uint64_t address) const;
  uint32_t block_at (uint64_t address) const;

  /* Return true if BLOCK looks as if it only fills the gap after a jump, for
     alignment.  */
  bool is_padding (uint32_t block) const;

  /* Return how many instructions ran in all.  */
  double instructions_run () const;

  /* Return the edges that leave BLOCK.  */
  std::span<const flow_edge> edges_from (uint32_t block) const
  {
    size_t end = block + 1 < blocks.size () ? blocks[block + 1].first_edge
					    : edges.size ();
    return std::span<const flow_edge> (edges.data () + blocks[block].first_edge,
				       end - blocks[block].first_edge);
  }

  /* Return the edge that BRANCH, from an instruction of ours, took, or
     null.  */
  flow_edge *edge_taken (const address_count &branch);

  /* Return the edge by which BLOCK falls through, or null.  */
  flow_edge *edge_after (uint32_t block);
};

/* Return the graph of FUNCTION, which is in FILE and made of INSTRUCTIONS, with
   no counts.  Jump tables and COUNTS show where its indirect jumps go; if
   NEED_DISPATCHER, the others may go to any block that nothing else leads
   to.  */
flow_graph build_flow_graph (const elf_file &file,
			     const instruction_set &instructions,
			     const function_info &function,
			     const address_counts &counts,
			     bool need_dispatcher);

/* Return for each block of GRAPH its place in an order in which the only edges
   that go backwards are those that close loops.  */
std::vector<uint32_t> rank_blocks (const flow_graph &graph);

/* Call VISIT for each of COUNTS of KIND that is from one of RANGES.  */

template <typename Visitor>
void
for_each_count (const address_counts &counts, count_kind kind,
		const std::vector<address_range> &ranges, Visitor visit)
{
  for (const address_range &range : ranges)
    for (const address_count &count :
	 counts.between (kind, range.start, range.end))
      visit (count);
}

/* Return how many samples COUNTS has in RANGES.  */

inline uint64_t
samples_in (const address_counts &counts,
	    const std::vector<address_range> &ranges)
{
  uint64_t samples = 0;
  for_each_count (counts, sampled_address, ranges,
		  [&] (const address_count &c) {
		    add_count (samples, c.count);
		  });
  return samples;
}

} // namespace afdo

#endif
