/* What samples of time say about execution counts.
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

/* A block's samples grow with its length as well as its count.  They also skid:
   an interrupt waits for the instruction in progress, so the time that one
   takes shows at the next.  The figures here come from comparing timer samples
   with exact counts, instruction by instruction.  */

#include "flow/time-model.h"

#include <unordered_map>

namespace afdo {

/* The count of an ordinary instruction that has one sample.  Inferred counts
   are fractions, and a profile holds integers.  */
static const double count_per_sample = 1000;

/* An instruction with more than this many times the samples of the rest of its
   block has been waiting, as for a cache miss, rather than running.  */
static const double stall_ratio = 10;

/* The squared relative error in the time of a whole block, and that in the time
   of each of its instructions.  */
static const double block_dispersion = 0.03, instruction_dispersion = 3;

/* A callee that is entered this many times as often as the direct calls to it
   explain is mostly called in other ways, and says nothing about those.  */
static const double widest_mismatch = 8;

/* The most instructions of a callee that speak for the calls to it.  */
static const double longest_callee = 30;

/* How many times as long as an ordinary instruction a slow one takes.  */
static const double slow_time = 12;

/* The instructions that an ordinary program runs for each branch.  */
static const double instructions_per_branch = 5;

/* Return how much of BASIS shows at instruction I of BLOCK in GRAPH each time it
   runs, relative to an ordinary one.  */

static double
time_at (const flow_graph &graph, const basic_block &block, uint32_t i,
	 sample_basis basis)
{
  switch (basis)
    {
    case sample_basis::instructions:
      return 1;
    case sample_basis::branches:
      return instructions_per_branch / (block.last - block.first);
    case sample_basis::precise_time:
      return graph.instructions[i].slow ? slow_time : 1;
    case sample_basis::skidding_time:
      break;
    }
  if (i != block.first)
    return graph.instructions[i - 1].slow ? slow_time : 1;
  /* A branch takes little time, unless it is a call.  */
  if (graph.block_by_instruction[i] == graph.entry)
    return 1;
  return i && graph.instructions[i - 1].kind == instruction::plain ? 0.7 : 0.5;
}

/* Return what SAMPLES, by instruction, and CALLS say of BLOCK in GRAPH.  */

static observation
observe (const flow_graph &graph, const basic_block &block,
	 const std::vector<double> &samples, sample_basis basis,
	 std::span<const call_evidence> calls)
{
  double total = 0, time = 0, peak = 0, peak_time = 1;
  for (uint32_t i = block.first; i < block.last; i++)
    {
      double own_time = time_at (graph, block, i, basis);
      total += samples[i];
      time += own_time;
      if (samples[i] * peak_time > peak * own_time)
	{
	  peak = samples[i];
	  peak_time = own_time;
	}
    }
  if (peak > 0 && block.last - block.first > 1
      && basis <= sample_basis::precise_time)
    {
      double others = total - peak;
      total = others
	      + std::min (peak, peak_time
				  * (1
				     + stall_ratio * (others + 1)
					 / (time - peak_time)));
    }
  calls = slice (calls, lower_index (calls, block.range.start,
				     &call_evidence::address));
  for (size_t i = 0; i < calls.size () && calls[i].address < block.range.end;
       i++)
    {
      total += calls[i].count * calls[i].instructions / count_per_sample;
      time += calls[i].instructions;
    }
  return { total, time / count_per_sample,
	   time > 0 ? block_dispersion + instruction_dispersion / time : 0 };
}

flow_evidence
time_evidence (const flow_graph &graph, const address_counts &counts,
	       sample_basis basis, std::span<const call_evidence> calls)
{
  std::vector<double> samples (graph.instructions.size ());
  for_each_count (counts, sampled_address, graph.ranges,
		  [&] (const address_count &sample) {
		    uint32_t i = graph.instruction_at (sample.from);
		    if (i != no_index)
		      samples[i] = sample.count;
		  });
  flow_evidence evidence;
  evidence.blocks.reserve (graph.blocks.size ());
  for (const basic_block &block : graph.blocks)
    evidence.blocks.push_back (observe (graph, block, samples, basis, calls));
  return evidence;
}

double
typical_entries (uint64_t samples)
{
  return samples * count_per_sample / longest_callee;
}

std::vector<call_evidence>
compare_calls (const std::vector<flow_graph> &graphs)
{
  struct callee
  {
    double entries, calls, length;
  };
  std::unordered_map<uint64_t, callee> callees;
  for (const flow_graph &graph : graphs)
    if (graph.entries > 0 && !graph.instructions.empty ())
      callees[graph.blocks[graph.entry].range.start]
	= { graph.entries, 0, graph.instructions_run () / graph.entries };
  for (const flow_graph &graph : graphs)
    for (const call_count &call : graph.calls)
      if (callees.contains (call.target))
	callees[call.target].calls += call.count;

  std::vector<call_evidence> result;
  for (const flow_graph &graph : graphs)
    for (const call_count &call : graph.calls)
      {
	auto found = callees.find (call.target);
	if (found == callees.end () || call.indirect)
	  continue;
	const callee &c = found->second;
	if (c.calls * widest_mismatch > c.entries)
	  result.push_back (
	    { call.address, call.count * c.entries / c.calls,
	      std::min (c.length, longest_callee) * call.count / c.calls });
      }
  std::ranges::sort (result, {}, [] (const call_evidence &c) {
    return std::tuple (c.address, c.count, c.instructions);
  });
  return result;
}

} // namespace afdo
