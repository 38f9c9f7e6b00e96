/* The dynamic call graph of a binary.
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

#include "groups/call-graph.h"
#include "binary/linkage-table.h"
#include "debuginfo/functions.h"
#include "flow/block-counts.h"
#include "support/parallel.h"
#include "support/symbol-name.h"
#include "support/text.h"
#include "support/timer.h"

#include <map>
#include <set>

namespace afdo {

namespace {

class graph_builder
{
public:
  graph_builder (const binary &, const binary_counts &);
  call_graph run ();

private:
  uint32_t function_at (uint64_t target) const;
  bool is_call (uint64_t address) const;
  void find_calls (uint32_t caller, const graph_function &,
		   std::vector<call_edge> &, fit_totals &) const;
  graph_function describe (const function_info &) const;
  void list_modules (call_graph &, std::vector<uint32_t> &module_of) const;

  const binary &m_file;
  const binary_counts &m_sampled;
  block_counter m_counter;
  linkage_table m_linkage;
  /* By entry point.  */
  std::vector<function_info> m_functions;
};

} // namespace

graph_builder::graph_builder (const binary &file, const binary_counts &sampled)
  : m_file (file), m_sampled (sampled), m_counter (file, sampled),
    m_linkage (file.code ())
{
  /* Plain samples can show a call to a function that has none of its own.  */
  std::vector<uint64_t> entries;
  for (const symbol &s : file.symbols ().all ())
    if (!has_suffix (s.name, "cold"))
      entries.push_back (s.address);
  m_functions
    = read_functions (file, entries, [] (const auto &) { return false; });
  combine_by (m_functions, &function_info::entry,
	      [] (function_info &, function_info &) {});
}

/* Return the function that a call to TARGET enters, or no_index.  */

uint32_t
graph_builder::function_at (uint64_t target) const
{
  /* A call within a binary for 64-bit PowerPC skips two instructions.  */
  uint64_t slack = m_file.code ().header ().e_machine == EM_PPC64 ? 8 : 0;
  size_t after = upper_index (m_functions, target, &function_info::entry);
  return after && target - m_functions[after - 1].entry <= slack ? after - 1
								 : no_index;
}

/* Return false if the instruction at ADDRESS is known not to be a call.  */

bool
graph_builder::is_call (uint64_t address) const
{
  const size_t longest_instruction = 16;
  std::vector<instruction> code;
  if (m_counter.decodes ())
    instruction_set_of (m_file.code ())
      ->decode (slice (m_file.code ().memory_at (address), 0,
		       longest_instruction),
		address, code);
  return code.empty () || code[0].is_call ();
}

/* Append to EDGES the calls that CALLER, which is NODE, makes, and add to
   FIT.  */

void
graph_builder::find_calls (uint32_t caller, const graph_function &node,
			   std::vector<call_edge> &edges, fit_totals &fit) const
{
  const function_info &function = m_functions[caller];
  auto add = [&] (uint64_t from, uint64_t to, uint64_t count) {
    uint32_t callee = function_at (to);
    bool is_inside
      = std::ranges::any_of (function.ranges, [&] (const address_range &r) {
	  return r.contains (to);
	});
    /* A return can land on a call through the GOT, but a PLT entry is in no
       function.  */
    if (callee == no_index && !is_inside && !m_file.symbols ().around (to))
      if (uint64_t entry = m_linkage.destination (to == outside ? from : to))
	callee = function_at (entry);
    /* A jump to a function's own entry point is a loop.  */
    if (callee != no_index && count && (callee != caller || is_call (from)))
      edges.push_back ({ caller, callee, count });
  };
  /* Branch stacks need no decoding, except to check that they are this
     build's.  */
  bool measured = m_counter.evidence () == evidence_kind::branch_stacks;
  flow_graph flow;
  if (node.heat > 0 && (!measured || !m_sampled.verified))
    flow = m_counter.count (function, node.samples, fit);
  if (measured)
    for_each_count (m_sampled.counts, taken_branch, function.ranges,
		    [&] (const address_count &c) {
		      add (c.from, c.to, c.count);
		    });
  else
    for (const call_count &call : flow.calls)
      add (call.address, call.target, round_count (call.count));
  combine_by (edges, &call_edge::callee,
	      [] (call_edge &sum, const call_edge &e) {
		add_count (sum.count, e.count);
	      });
}

graph_function
graph_builder::describe (const function_info &function) const
{
  graph_function result
    = { function.name, 0, samples_in (m_sampled.counts, function.ranges), 0,
	m_file.symbols ().at (function.entry) };
  for (const address_range &range : function.ranges)
    if (range.contains (function.entry))
      result.size = range.end - range.start;
  /* Branch stacks show much more than their samples' addresses do.  */
  if (m_counter.evidence () == evidence_kind::branch_stacks)
    for_each_count (m_sampled.counts, executed_range, function.ranges,
		    [&] (const address_count &c) {
		      result.heat
			+= double (c.count)
			   * std::min (c.to - c.from + 1, result.size);
		    });
  else
    result.heat = result.samples;
  return result;
}

/* Give GRAPH its modules, and set MODULE_OF to that of each function.  */

void
graph_builder::list_modules (call_graph &graph,
			     std::vector<uint32_t> &module_of) const
{
  /* A source that was compiled twice is one module.  */
  std::map<std::pair<identifier, identifier>, graph_module> units;
  std::map<identifier, std::set<identifier>> paths;
  for (const function_info &function : m_functions)
    {
      const unit_info &unit = function.source_unit;
      graph_module &module = units[{ unit.directory, unit.name }];
      if (module.path.empty ())
	{
	  bool whole = unit.name.c_str ()[0] == '/' || unit.directory.empty ();
	  module
	    = { unit.name,
		whole ? unit.name
		      : identifier (format ("%s/%s", unit.directory.c_str (),
					    unit.name.c_str ())),
		unit };
	  paths[unit.name].insert (module.path);
	}
    }
  for (graph_module &unit : std::views::values (units))
    {
      if (paths[unit.name].size () > 1)
	unit.name = unit.path;
      graph.modules.push_back (unit);
    }
  combine_by (graph.modules, &graph_module::name,
	      [] (graph_module &, graph_module &) {});
  graph.calls.modules = graph.modules.size ();
  for (const function_info &function : m_functions)
    {
      identifier name
	= units[{ function.source_unit.directory, function.source_unit.name }]
	    .name;
      module_of.push_back (
	lower_index (graph.modules, name, &graph_module::name));
    }
}

call_graph
graph_builder::run ()
{
  phase_timer timer (_ ("count calls"));
  m_counter.study_calls (m_functions);
  std::vector<graph_function> functions (m_functions.size ());
  std::vector<std::vector<call_edge>> edges (functions.size ());
  std::vector<fit_totals> fits (thread_count ());
  parallel_for (
    functions.size (),
    [&] (unsigned worker, size_t i) {
      functions[i] = describe (m_functions[i]);
      find_calls (i, functions[i], edges[i], fits[worker]);
    },
    _ ("counting calls"));
  for (size_t i = 1; i < fits.size (); i++)
    fits[0] += fits[i];
  m_counter.check_fit (fits[0]);

  std::vector<bool> is_used (functions.size ());
  for (const std::vector<call_edge> &some : edges)
    for (const call_edge &edge : some)
      is_used[edge.caller] = is_used[edge.callee] = true;
  call_graph graph;
  std::vector<uint32_t> module_of, numbers;
  list_modules (graph, module_of);
  for (size_t i = 0; i < functions.size (); i++)
    {
      numbers.push_back (graph.functions.size ());
      if (is_used[i] || functions[i].heat > 0)
	{
	  graph.functions.push_back (functions[i]);
	  graph.calls.module_of.push_back (module_of[i]);
	}
    }
  for (const std::vector<call_edge> &some : edges)
    for (const call_edge &edge : some)
      graph.calls.edges.push_back (
	{ numbers[edge.caller], numbers[edge.callee], edge.count });
  return graph;
}

call_graph
build_call_graph (const binary &file, const binary_counts &sampled)
{
  return graph_builder (file, sampled).run ();
}

} // namespace afdo
