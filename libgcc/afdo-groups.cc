/* Grouping modules by a program's dynamic call graph.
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

/* Each function gathers weighted imports, after its callees have.  Over a hot
   edge it inherits those of the callee, in proportion to the edge's share of
   the calls to that.  If the edge crosses modules it imports the callee's
   module too, with the weight of the edge and of all that was inherited over
   it.  The edge that closes a cycle inherits nothing.  */

#include "afdo-groups.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <random>
#include <tuple>
#include <utility>

namespace afdo {

static const uint64_t max_weight = INT64_MAX;

uint64_t
hot_cutoff (const std::vector<call_edge> &edges, double calls_percent,
	    double edges_percent)
{
  std::vector<uint64_t> counts;
  long double total = 0, sum = 0;
  for (const call_edge &edge : edges)
    if (edge.count)
      {
	counts.push_back (edge.count);
	total += edge.count;
      }
  std::ranges::sort (counts, std::greater<> ());
  size_t taken = 0;
  while (taken < counts.size ()
	 && (100 * sum < calls_percent * total
	     || 100.0 * taken < edges_percent * counts.size ()))
    sum += counts[taken++];
  return taken ? counts[taken - 1] : counts.empty () ? 1 : counts[0] + 1;
}

namespace {

/* Weights by module, in order of module.  */
using weights = std::vector<std::pair<uint32_t, double>>;

class grouper
{
public:
  grouper (const dynamic_call_graph &, uint64_t cutoff, double import_scale);

  /* Return the weights that each module's functions have gathered.  */
  std::vector<weights> run ();

private:
  void visit (uint32_t root);
  void gather (uint32_t function);
  void release (uint32_t function);

  const dynamic_call_graph &m_graph;
  double m_import_scale;
  /* The hot edges, by caller and then from the heaviest down, and where those
     of each function start.  */
  std::vector<call_edge> m_hot;
  std::vector<size_t> m_first_edge;

  /* For each function: all the calls to it, how many of its hot callers have
     yet to gather, whether the search has reached it, and what it has
     gathered.  */
  std::vector<double> m_calls_to;
  std::vector<uint32_t> m_waiting;
  std::vector<bool> m_reached;
  std::vector<weights> m_imports;

  std::vector<weights> m_by_module;
};

} // namespace

/* Add FROM times SCALE to TO, and return the sum of what was added.  */

static double
add_weights (weights &to, const weights &from, double scale)
{
  if (from.empty () || scale == 0)
    return 0;
  weights result;
  result.reserve (to.size () + from.size ());
  double sum = 0;
  auto rest = to.begin ();
  for (auto [module, weight] : from)
    {
      while (rest != to.end () && rest->first < module)
	result.push_back (*rest++);
      double before
	= rest != to.end () && rest->first == module ? rest++->second : 0;
      result.emplace_back (module, std::min (before + weight * scale,
					     double (max_weight)));
      sum += weight * scale;
    }
  result.insert (result.end (), rest, to.end ());
  to = std::move (result);
  return sum;
}

grouper::grouper (const dynamic_call_graph &graph, uint64_t cutoff,
		  double import_scale)
  : m_graph (graph), m_import_scale (import_scale),
    m_first_edge (graph.module_of.size () + 1),
    m_calls_to (graph.module_of.size ()), m_waiting (m_calls_to.size ()),
    m_reached (m_calls_to.size ()), m_imports (m_calls_to.size ()),
    m_by_module (graph.modules)
{
  for (const call_edge &edge : graph.edges)
    {
      m_calls_to[edge.callee] += edge.count;
      if (edge.count && edge.count >= cutoff && edge.caller != edge.callee)
	{
	  m_hot.push_back (edge);
	  m_first_edge[edge.caller + 1]++;
	  m_waiting[edge.callee]++;
	}
    }
  std::ranges::sort (m_hot, [] (const call_edge &a, const call_edge &b) {
    return std::tie (a.caller, b.count, a.callee)
	   < std::tie (b.caller, a.count, b.callee);
  });
  std::partial_sum (m_first_edge.begin (), m_first_edge.end (),
		    m_first_edge.begin ());
}

/* Forget what FUNCTION has gathered, if no caller still needs it.  */

void
grouper::release (uint32_t function)
{
  if (!m_waiting[function])
    weights ().swap (m_imports[function]);
}

void
grouper::gather (uint32_t function)
{
  weights own;
  uint32_t home = m_graph.module_of[function];
  for (size_t i = m_first_edge[function]; i < m_first_edge[function + 1]; i++)
    {
      const call_edge &edge = m_hot[i];
      uint32_t module = m_graph.module_of[edge.callee];
      double share = edge.count / m_calls_to[edge.callee];
      double inherited
	= add_weights (own, m_imports[edge.callee],
		       module == home ? share : share * m_import_scale);
      if (module != home)
	add_weights (own, { { module, edge.count + inherited } }, 1);
      m_waiting[edge.callee]--;
      release (edge.callee);
    }
  add_weights (m_by_module[home], own, 1);
  m_imports[function] = std::move (own);
  release (function);
}

/* Gather for ROOT and all that it leads to, callees first.  Chains may be too
   long for recursion.  */

void
grouper::visit (uint32_t root)
{
  /* Functions, each with its next edge.  */
  std::vector<std::pair<uint32_t, size_t>> stack;
  auto enter = [&] (uint32_t function) {
    if (!m_reached[function])
      stack.emplace_back (function, m_first_edge[function]);
    m_reached[function] = true;
  };
  for (enter (root); !stack.empty ();)
    if (auto &[function, next] = stack.back ();
	next < m_first_edge[function + 1])
      enter (m_hot[next++].callee);
    else
      {
	gather (function);
	stack.pop_back ();
      }
}

std::vector<weights>
grouper::run ()
{
  /* Enter a cycle from outside if there is a hot way in.  */
  for (bool in_cycle : { false, true })
    for (uint32_t function = 0; function < m_reached.size (); function++)
      if (in_cycle || !m_waiting[function])
	visit (function);
  return std::move (m_by_module);
}

/* Put the imports of GROUPS in order, keep MAX_SIZE modules in each, and mark
   the exports.  */

static void
finish_groups (std::vector<module_group> &groups, size_t max_size)
{
  for (module_group &group : groups)
    {
      std::ranges::sort (group.imports, [] (const module_import &a,
					    const module_import &b) {
	return std::tie (b.weight, a.module) < std::tie (a.weight, b.module);
      });
      group.imports.resize (
	std::min (group.imports.size (), max_size ? max_size - 1 : 0));
      for (const module_import &entry : group.imports)
	groups[entry.module].exported = true;
    }
}

std::vector<module_group>
group_modules (const dynamic_call_graph &graph, uint64_t cutoff,
	       double import_scale, size_t max_size)
{
  std::vector<weights> gathered = grouper (graph, cutoff, import_scale).run ();
  std::vector<module_group> groups (graph.modules);
  for (uint32_t module = 0; module < graph.modules; module++)
    for (auto [import, weight] : std::exchange (gathered[module], {}))
      if (import != module && weight >= 0.5)
	groups[module].imports.push_back (
	  { import, std::min (uint64_t (std::round (weight)), max_weight) });
  finish_groups (groups, max_size);
  return groups;
}

std::vector<module_group>
random_groups (uint32_t modules, uint64_t seed, size_t max_size)
{
  /* The standard fixes what this engine gives, but not what its distributions
     do.  */
  std::mt19937_64 engine (seed);
  std::vector<module_group> groups (modules);
  std::vector<uint32_t> others (modules ? modules - 1 : 0);
  std::ranges::iota (others, 0);
  for (uint32_t module = 0; module < modules && max_size; module++)
    for (size_t i = 0, count = engine () % std::min<size_t> (max_size, modules);
	 i < count; i++)
      {
	std::swap (others[i], others[i + engine () % (others.size () - i)]);
	groups[module].imports.push_back (
	  { others[i] + (others[i] >= module), 1 });
      }
  finish_groups (groups, max_size);
  return groups;
}

} // namespace afdo
