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

#include "flow/flow-graph.h"
#include "support/graph-order.h"

namespace afdo {

uint32_t
flow_graph::instruction_at (uint64_t address) const
{
  size_t base = 0;
  for (const address_range &range : ranges)
    {
      if (range.contains (address))
	return instruction_by_byte[base + (address - range.start)];
      base += range.end - range.start;
    }
  return no_index;
}

uint32_t
flow_graph::block_at (uint64_t address) const
{
  uint32_t i = instruction_at (address);
  return i != no_index && blocks[block_by_instruction[i]].first == i
	   ? block_by_instruction[i]
	   : no_index;
}

bool
flow_graph::is_padding (uint32_t block) const
{
  const basic_block &b = blocks[block];
  return b.first && b.first < b.last
	 && instructions[b.first].kind == instruction::nop
	 && instructions[b.last - 1].kind == instruction::nop
	 && !instructions[b.first - 1].falls_through ();
}

double
flow_graph::instructions_run () const
{
  double total = 0;
  for (const basic_block &block : blocks)
    total += block.count * (block.last - block.first);
  return total;
}

flow_edge *
flow_graph::edge_taken (const address_count &branch)
{
  uint32_t from = instruction_at (branch.from);
  if (from == no_index || instructions[from].is_call ())
    return nullptr;
  /* AMD gives the address of a comparison that it fused with the branch.  */
  uint32_t to = block_at (branch.to);
  std::span<const flow_edge> out = edges_from (block_by_instruction[from]);
  out = slice (out, !out.empty () && out[0].falls_through);
  size_t i = lower_index (out, to, &flow_edge::to);
  return i < out.size () && out[i].to == to ? &edges[&out[i] - edges.data ()]
					    : nullptr;
}

flow_edge *
flow_graph::edge_after (uint32_t block)
{
  std::span<const flow_edge> out = edges_from (block);
  return !out.empty () && out[0].falls_through
	   ? &edges[blocks[block].first_edge]
	   : nullptr;
}

namespace {

/* Builds a flow_graph.  */

class graph_builder
{
public:
  explicit graph_builder (flow_graph &graph)
    : m_graph (graph), m_code (graph.instructions)
  {
  }

  void decode (const elf_file &, const instruction_set &);
  void note_branches (const address_counts &);
  void read_tables (const elf_file &, const instruction_set &);
  void make_blocks (uint64_t entry);
  void make_edges (bool need_dispatcher);

private:
  void add_dispatcher (uint32_t dispatcher);

  flow_graph &m_graph;
  std::vector<instruction> &m_code;
  /* An indirect jump and where it goes, as instructions.  FROM is no_index if
     we do not know which one uses the table.  */
  struct indirect_edge
  {
    uint32_t from, to;
    auto operator<=> (const indirect_edge &) const = default;
  };
  std::vector<indirect_edge> m_indirect;
};

} // namespace

void
graph_builder::decode (const elf_file &file, const instruction_set &set)
{
  for (address_range &range : m_graph.ranges)
    {
      bytes code
	= slice (file.memory_at (range.start), 0, range.end - range.start);
      range.end = range.start + code.size ();
      size_t first = m_code.size (), base = m_graph.instruction_by_byte.size ();
      m_code.reserve (first + code.size () / 3);
      set.decode (code, range.start, m_code);
      m_graph.instruction_by_byte.resize (base + code.size (), no_index);
      for (size_t i = first; i < m_code.size (); i++)
	m_graph.instruction_by_byte[base + (m_code[i].address - range.start)]
	  = i;
    }
}

void
graph_builder::note_branches (const address_counts &counts)
{
  for_each_count (
    counts, taken_branch, m_graph.ranges, [&] (const address_count &branch) {
      uint32_t from = m_graph.instruction_at (branch.from);
      if (from != no_index && m_code[from].kind == instruction::indirect_jump)
	m_indirect.emplace_back (from, m_graph.instruction_at (branch.to));
    });
}

void
graph_builder::read_tables (const elf_file &file, const instruction_set &set)
{
  auto is_indirect = [] (const instruction &i) {
    return i.kind == instruction::indirect_jump;
  };
  auto refers = [&] (const instruction &i) {
    return i.target && (i.kind == instruction::plain || is_indirect (i));
  };
  if (std::ranges::none_of (m_code, is_indirect))
    return;

  /* A table ends where the next thing that the function refers to starts.  */
  std::vector<uint64_t> starts = { UINT64_MAX };
  for (const instruction &i : m_code)
    if (refers (i))
      starts.push_back (i.target);
  std::ranges::sort (starts);

  std::vector<uint64_t> targets;
  for (uint32_t i = 0; i < m_code.size (); i++)
    {
      if (!refers (m_code[i]) || m_code[i].target == UINT64_MAX)
	continue;
      targets.clear ();
      set.read_table (file, m_code[i],
		      *std::ranges::upper_bound (starts, m_code[i].target),
		      targets);
      uint32_t jump = i;
      while (!targets.empty () && jump + 1 < m_code.size ()
	     && !m_code[jump].ends_block ())
	jump++;
      for (uint64_t target : targets)
	{
	  uint32_t to = m_graph.instruction_at (target);
	  if (to == no_index)
	    break;
	  m_indirect.emplace_back (is_indirect (m_code[jump]) ? jump : no_index,
				   to);
	}
    }
}

void
graph_builder::make_blocks (uint64_t entry)
{
  std::vector<uint8_t> leads (m_code.size () + 1);
  auto mark
    = [&] (uint32_t i) { leads[std::min<size_t> (i, m_code.size ())] = true; };
  mark (m_graph.instruction_at (entry));
  for (const address_range &range : m_graph.ranges)
    mark (m_graph.instruction_at (range.start));
  for (const auto &jump : m_indirect)
    mark (jump.to);
  bool padding = false;
  for (uint32_t i = 0; i < m_code.size (); i++)
    {
      const instruction &insn = m_code[i];
      if (padding && insn.kind != instruction::nop)
	mark (i);
      padding
	= !insn.falls_through () || (padding && insn.kind == instruction::nop);
      if (insn.ends_block ())
	mark (i + 1);
      if (insn.kind == instruction::branch || insn.kind == instruction::jump)
	mark (m_graph.instruction_at (insn.target));
    }

  std::vector<basic_block> &blocks = m_graph.blocks;
  blocks.reserve (std::ranges::count (leads, true) + 1);
  m_graph.block_by_instruction.resize (m_code.size ());
  for (uint32_t i = 0; i < m_code.size (); i++)
    {
      if (leads[i])
	blocks.push_back ({ { m_code[i].address, 0 }, i, i, 0, 0 });
      blocks.back ().range.end = m_code[i].end ();
      blocks.back ().last++;
      m_graph.block_by_instruction[i] = blocks.size () - 1;
    }
  m_graph.entry = m_graph.block_at (entry);
}

/* Add the block DISPATCHER, with edges to the targets of the tables that no
   jump was found for, and to the blocks that nothing else leads to.  */

void
graph_builder::add_dispatcher (uint32_t dispatcher)
{
  std::vector<bool> reached (dispatcher);
  reached[m_graph.entry] = true;
  for (const flow_edge &edge : m_graph.edges)
    if (edge.to < dispatcher && !m_graph.is_padding (edge.from))
      reached[edge.to] = true;
  for (const auto &jump : m_indirect)
    if (jump.from == no_index)
      reached[m_graph.block_by_instruction[jump.to]] = false;
  uint32_t end = m_code.size ();
  m_graph.blocks.push_back (
    { { outside, outside }, end, end, uint32_t (m_graph.edges.size ()), 0 });
  for (uint32_t block = 0; block < dispatcher; block++)
    if (!reached[block] && !m_graph.is_padding (block))
      m_graph.edges.push_back ({ dispatcher, block, false, 0 });
  /* The jumps may also be tail calls.  */
  m_graph.edges.push_back ({ dispatcher, no_index, false, 0 });
}

void
graph_builder::make_edges (bool need_dispatcher)
{
  combine_by (m_indirect, std::identity (), [] (auto &, auto &) {});
  auto indirect = m_indirect.begin ();
  uint32_t count = m_graph.blocks.size ();
  m_graph.edges.reserve (2 * size_t (count) + m_indirect.size ());
  bool dispatches = false;
  for (uint32_t b = 0; b < count; b++)
    {
      basic_block &block = m_graph.blocks[b];
      block.first_edge = m_graph.edges.size ();
      auto add = [&] (uint32_t to, bool falls) {
	m_graph.edges.push_back ({ b, to, falls, 0 });
      };
      const instruction &last = m_code[block.last - 1];
      if (last.falls_through () && b + 1 < count
	  && m_graph.blocks[b + 1].range.start == last.end ())
	add (b + 1, true);
      if (last.kind == instruction::branch || last.kind == instruction::jump)
	add (m_graph.block_at (last.target), false);
      for (; indirect != m_indirect.end () && indirect->from == block.last - 1;
	   ++indirect)
	add (indirect->to == no_index
	       ? no_index
	       : m_graph.block_by_instruction[indirect->to],
	     false);
      if (need_dispatcher && last.kind == instruction::indirect_jump
	  && block.first_edge == m_graph.edges.size ())
	{
	  add (count, false);
	  dispatches = true;
	}
    }
  if (dispatches)
    add_dispatcher (count);
}

flow_graph
build_flow_graph (const elf_file &file, const instruction_set &instructions,
		  const function_info &function, const address_counts &counts,
		  bool need_dispatcher)
{
  flow_graph graph;
  graph.ranges = function.ranges;
  graph_builder builder (graph);
  builder.decode (file, instructions);
  if (graph.instruction_at (function.entry) == no_index)
    return flow_graph ();
  builder.note_branches (counts);
  builder.read_tables (file, instructions);
  builder.make_blocks (function.entry);
  builder.make_edges (need_dispatcher);
  return graph;
}

std::vector<uint32_t>
rank_blocks (const flow_graph &graph)
{
  return rank_nodes (
    graph.blocks.size (), graph.entry,
    [&] (uint32_t block) { return graph.edges_from (block); },
    [] (const flow_edge &edge) { return edge.to; });
}

} // namespace afdo
