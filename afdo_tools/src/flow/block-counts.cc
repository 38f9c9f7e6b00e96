/* Turning address counts into counts of blocks and calls.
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

#include "flow/block-counts.h"
#include "flow/inference.h"
#include "flow/raw-counts.h"
#include "support/diagnostic.h"
#include "support/parallel.h"

namespace afdo {

/* Functions with less than this share of the samples are inferred only
   once.  */
static const double least_studied_share = 0.0005;

/* A function with no more plain samples than this, and no more than this share
   of them all, is known only to have run.  GCC's guesses then beat ours.  */
static const uint64_t most_stray_samples = 4;
static const double most_stray_share = 1e-5;

/* Branch stacks are thin if the next range would be new this often, which takes
   this many ranges to tell.  */
static const double most_unseen = 0.03;
static const uint64_t least_thin_total = 300;

/* The bytes of a retpoline thunk, whose symbol may have no size.  */
static const uint64_t retpoline_size = 17;

evidence_kind
best_evidence (const address_counts &counts)
{
  if (!counts[executed_range].empty ())
    return evidence_kind::branch_stacks;
  return counts[untaken_branch].empty () ? evidence_kind::plain_samples
					 : evidence_kind::single_branches;
}

void
fit_totals::operator+= (const fit_totals &other)
{
  add_count (aligned, other.aligned);
  add_count (misaligned, other.misaligned);
  add_count (possible, other.possible);
  add_count (impossible, other.impossible);
}

block_counter::block_counter (const binary &file, const binary_counts &sampled)
  : m_binary (file), m_counts (sampled.counts), m_kernel (sampled.kernel),
    m_verified (sampled.verified), m_basis (sampled.basis),
    m_evidence (best_evidence (m_counts)),
    m_instructions (file.has_code () ? instruction_set_of (file.code ())
				     : nullptr),
    m_samples (sampled.samples),
    m_infers (m_evidence != evidence_kind::branch_stacks
	      || (m_counts.total (executed_range) >= least_thin_total
		  && m_counts.unseen_share (executed_range) > most_unseen))
{
  for (const symbol &s : file.symbols ().all ())
    if (!strncmp (s.name, "__x86_", 6) && strstr (s.name, "_thunk"))
      m_thunks.push_back (s);
}

std::vector<uint64_t>
block_counter::addresses () const
{
  std::vector<uint64_t> result;
  for (count_kind kind :
       { sampled_address, executed_range, untaken_branch, taken_branch })
    {
      if (kind == taken_branch && m_evidence != evidence_kind::single_branches)
	continue;
      size_t middle = result.size ();
      for (const address_count &c : m_counts[kind])
	result.push_back (c.from);
      std::ranges::inplace_merge (result, result.begin () + middle);
      result.erase (std::ranges::unique (result).begin (), result.end ());
    }
  return result;
}

/* Count the blocks and edges of GRAPH from executed ranges.  */

void
block_counter::count_ranges (flow_graph &graph, fit_totals &fit) const
{
  /* No range runs on past a jump, unless the kernel has patched that out, or it
     is a switch's jump to the next instruction, which emulators do not see.  */
  const std::vector<instruction> &code = graph.instructions;
  std::vector<uint32_t> reach (code.size ());
  for (size_t i = code.size (); i--;)
    {
      bool passes = code[i].falls_through ()
		    || code[i].kind == instruction::indirect_jump
		    || (m_kernel && code[i].kind == instruction::jump);
      reach[i] = passes && i + 1 < code.size ()
		     && code[i + 1].address == code[i].end ()
		   ? reach[i + 1]
		   : i;
    }

  /* The counts of the ranges that start, and that end, at each instruction.  */
  struct range_ends
  {
    double starting, ending;
  };
  std::vector<range_ends> ends (code.size ());
  for_each_count (m_counts, executed_range, graph.ranges,
		  [&] (const address_count &range) {
		    uint32_t first = graph.instruction_at (range.from),
			     last = graph.instruction_at (range.to);
		    bool possible = first <= last && last != no_index
				    && last <= reach[first];
		    add_count (possible ? fit.possible : fit.impossible,
			       range.count);
		    if (!possible)
		      return;
		    ends[first].starting += range.count;
		    ends[last].ending += range.count;
		  });

  double running = 0;
  for (uint32_t b = 0; b < graph.blocks.size (); b++)
    {
      basic_block &block = graph.blocks[b];
      for (uint32_t i = block.first; i < block.last; i++)
	{
	  running += ends[i].starting;
	  block.count = std::max (block.count, running);
	  if (block.range.start == graph.blocks[graph.entry].range.start
	      && i == block.first)
	    graph.entries = running;
	  running -= ends[i].ending;
	}
      if (flow_edge *edge = graph.edge_after (b))
	edge->count = running;
    }
  for_each_count (m_counts, taken_branch, graph.ranges,
		  [&] (const address_count &branch) {
		    if (flow_edge *edge = graph.edge_taken (branch))
		      edge->count += branch.count;
		  });
  /* A loop may start at the entry point.  */
  for (const flow_edge &edge : graph.edges)
    if (edge.to == graph.entry)
      graph.entries = std::max (0.0, graph.entries - edge.count);
}

/* Replace the counts of GRAPH, which are from few ranges, with estimates.  A
   way that no stack took is then unlikely rather than impossible, and flow does
   not stop where a stack did.  */

void
block_counter::smooth (flow_graph &graph) const
{
  /* A block's count and its edge's are the same stacks seen twice.  */
  flow_evidence evidence = { {}, {}, 1 };
  for (const basic_block &block : graph.blocks)
    evidence.blocks.push_back ({ block.count, 1 / count_per_branch, 0 });
  for (const flow_edge &edge : graph.edges)
    evidence.edges.push_back ({ edge.count, 1 / count_per_branch, 0 });
  infer_counts (graph, evidence);
}

/* Count the blocks and edges of GRAPH from samples of single branches.  Every
   branch is as likely to be sampled, so each call, return and way out of a
   block is a measurement of how often that ran.  */

void
block_counter::count_single_branches (flow_graph &graph) const
{
  const double exposure = 1 / count_per_branch;
  flow_evidence evidence = { std::vector<observation> (graph.blocks.size ()),
			     std::vector<observation> (graph.edges.size ()) };
  for (uint32_t b = 0; b < graph.blocks.size (); b++)
    for (uint32_t i = graph.blocks[b].first; i < graph.blocks[b].last; i++)
      {
	const instruction &insn = graph.instructions[i];
	std::span<const flow_edge> out = graph.edges_from (b);
	if (insn.ends_block () && out.size () > 1)
	  for (size_t e = 0; e < out.size (); e++)
	    evidence.edges[graph.blocks[b].first_edge + e].exposure = exposure;
	else if (insn.is_call () || insn.ends_block ())
	  evidence.blocks[b].exposure += exposure;
      }
  for (count_kind kind : { taken_branch, untaken_branch })
    for_each_count (m_counts, kind, graph.ranges,
		    [&] (const address_count &branch) {
		      uint32_t i = graph.instruction_at (branch.from);
		      if (i == no_index)
			return;
		      uint32_t b = graph.block_by_instruction[i];
		      const flow_edge *edge = kind == taken_branch
						? graph.edge_taken (branch)
						: graph.edge_after (b);
		      observation &seen
			= edge && graph.edges_from (b).size () > 1
			    ? evidence.edges[edge - graph.edges.data ()]
			    : evidence.blocks[b];
		      if (seen.exposure > 0)
			seen.samples += branch.count;
		    });
  infer_counts (graph, evidence);
}

/* Add to GRAPH the calls made by INSN, an indirect call or jump that ran COUNT
   times.  */

void
block_counter::add_indirect_calls (flow_graph &graph, const instruction &insn,
				   double count) const
{
  size_t first = graph.calls.size ();
  double total = 0;
  auto add = [&] (uint64_t target, uint64_t samples) {
    total += samples;
    if (insn.is_call () || graph.instruction_at (target) == no_index)
      graph.calls.push_back ({ insn.address, target, double (samples), true });
  };
  for (const address_count &branch :
       m_counts.between (taken_branch, insn.address, insn.end ()))
    add (branch.to, branch.count);
  /* Failing branches, share the calls out by the time spent in each callee.
     Some profilers take 1 from a return address, to put it inside the call.  */
  if (total == 0 && insn.is_call ())
    for (const address_count &call :
	 m_counts.between (active_call, insn.end () - 1, insn.end () + 1))
      if (const symbol *callee = m_binary.symbols ().around (call.to))
	add (callee->address, call.count);

  if (m_infers)
    for (size_t i = first; total > 0 && i < graph.calls.size (); i++)
      graph.calls[i].count *= count / total;
  if (first == graph.calls.size () && insn.is_call ())
    graph.calls.push_back ({ insn.address, outside, 0, true });
}

/* Add to GRAPH the calls that INSN made COUNT times through the retpoline THUNK.
   Branches show only where the thunk went for all its callers together, so give
   INSN what is left if the others are taken to have had all that they could.  */

void
block_counter::add_calls_through (flow_graph &graph, const instruction &insn,
				  const symbol &thunk, double count) const
{
  std::span<const address_count> branches
    = m_counts.between (taken_branch, thunk.address + 1,
			thunk.address + retpoline_size);
  double total = 0, known = 0;
  for (const address_count &branch : branches)
    total += branch.count;
  double others = std::max (total - count, 0.0);
  for (const address_count &branch : branches)
    if (branch.count > others && !m_infers)
      {
	graph.calls.push_back (
	  { insn.address, branch.to, branch.count - others, true });
	known += branch.count - others;
      }
  graph.calls.push_back (
    { insn.address, outside, std::max (count - known, 0.0), true });
}

/* Add to GRAPH the call or tail call INSN, which ran COUNT times.  */

void
block_counter::add_direct_call (flow_graph &graph, const instruction &insn,
				double count) const
{
  size_t at = lower_index (m_thunks, insn.target, &symbol::address);
  if (at == m_thunks.size () || m_thunks[at].address != insn.target)
    graph.calls.push_back ({ insn.address, insn.target, count, false });
  else if (!strstr (m_thunks[at].name, "return"))
    add_calls_through (graph, insn, m_thunks[at], count);
}

/* List the calls that GRAPH makes.  */

void
block_counter::count_calls (flow_graph &graph) const
{
  for (uint32_t b = 0; b < graph.blocks.size (); b++)
    {
      const basic_block &block = graph.blocks[b];
      for (uint32_t i = block.first; i < block.last && block.count > 0; i++)
	{
	  const instruction &insn = graph.instructions[i];
	  if (insn.kind == instruction::call)
	    add_direct_call (graph, insn, block.count);
	  else if (insn.kind == instruction::indirect_call
		   || insn.kind == instruction::indirect_jump)
	    add_indirect_calls (graph, insn, block.count);
	  else if (insn.kind == instruction::jump
		   || insn.kind == instruction::branch)
	    for (const flow_edge &edge : graph.edges_from (b))
	      if (edge.to == no_index && edge.count > 0)
		add_direct_call (graph, insn, edge.count);
	}
    }
}

bool
block_counter::tells_inside (uint64_t samples) const
{
  return m_evidence != evidence_kind::plain_samples
	 || samples > most_stray_samples
	 || samples > m_samples * most_stray_share;
}

flow_graph
block_counter::count (const function_info &function, uint64_t samples,
		      fit_totals &fit) const
{
  flow_graph graph;
  if (!tells_inside (samples))
    {
      graph.entries = typical_entries (samples);
      return graph;
    }
  bool measured = m_evidence == evidence_kind::branch_stacks;
  if (m_instructions)
    graph = build_flow_graph (m_binary.code (), *m_instructions, function,
			      m_counts, !measured);
  if (graph.blocks.empty ())
    return raw_counts (function, m_counts, measured);

  for_each_count (m_counts, measured ? executed_range : sampled_address,
		  graph.ranges, [&] (const address_count &c) {
		    (graph.instruction_at (c.from) == no_index ? fit.misaligned
							       : fit.aligned)++;
		  });
  if (measured)
    {
      count_ranges (graph, fit);
      if (m_infers)
	smooth (graph);
    }
  else if (m_evidence == evidence_kind::single_branches)
    count_single_branches (graph);
  else
    infer_counts (graph, time_evidence (graph, m_counts, m_basis, m_calls));
  count_calls (graph);
  return graph;
}

flow_graph
block_counter::count_once (const function_info &function) const
{
  flow_graph graph;
  if (m_instructions)
    graph = build_flow_graph (m_binary.code (), *m_instructions, function,
			      m_counts, true);
  if (graph.blocks.empty ())
    for (const address_range &range : function.ranges)
      graph.blocks.push_back ({ range, 0, 0, 0, 0 });
  for (flow_edge &edge : graph.edges)
    {
      edge.count = 1;
      if (edge.to != no_index)
	graph.blocks[edge.to].count++;
    }
  for (basic_block &block : graph.blocks)
    block.count = std::max (block.count, 1.0);
  if (!graph.instructions.empty ())
    count_calls (graph);
  return graph;
}

void
block_counter::check_fit (const fit_totals &fit) const
{
  if (!m_verified && fit.misaligned >= 3 && fit.misaligned > fit.aligned / 8)
    fatal (_ ("%s: %.0f%% of the sampled addresses are not those of "
	      "instructions, so it is not the build that was recorded; give "
	      "that one, or record again"),
	   m_binary.name (),
	   percent (fit.misaligned, fit.misaligned + fit.aligned));
}

void
block_counter::study_calls (const std::vector<function_info> &functions)
{
  if (m_evidence != evidence_kind::plain_samples)
    return;
  std::vector<flow_graph> graphs (functions.size ());

  parallel_for (functions.size (), [&] (unsigned, size_t i) {
    uint64_t samples = samples_in (m_counts, functions[i].ranges);
    fit_totals unused;
    if (samples && samples >= m_samples * least_studied_share)
      graphs[i] = count (functions[i], samples, unused);
  });
  m_calls = compare_calls (graphs);
}

} // namespace afdo
