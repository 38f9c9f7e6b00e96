/* Showing a call graph and its groups.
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

#include "view/groups-view.h"
#include "support/json.h"
#include "support/parallel.h"
#include "support/symbol-name.h"
#include "support/text.h"

#include <cmath>
#include <map>
#include <numeric>
#include <set>

namespace afdo {

namespace {

/* The functions of a graph as they are listed.  */

struct listing
{
  listing (const call_graph &, size_t top);

  /* The hottest first.  */
  std::vector<uint32_t> order;
  /* For each function: its name as in the source, and its edges in and out, the
     heaviest first.  */
  std::vector<std::string> demangled;
  std::vector<std::vector<call_edge>> callers, callees;
};

} // namespace

static std::vector<call_edge>
heaviest_first (std::vector<call_edge> edges)
{
  stable_sort_by (edges, [] (const call_edge &edge) { return ~edge.count; });
  return edges;
}

listing::listing (const call_graph &graph, size_t top)
  : order (graph.functions.size ()), demangled (order.size ()),
    callers (order.size ()), callees (order.size ())
{
  parallel_for (order.size (), [&] (unsigned, size_t i) {
    demangled[i] = demangle (graph.functions[i].name.c_str ());
  });
  std::ranges::iota (order, 0);
  stable_sort_by (order, [&] (uint32_t i) { return -graph.functions[i].heat; });
  order.resize (std::min (order.size (), top));
  for (const call_edge &edge : heaviest_first (graph.calls.edges))
    {
      callers[edge.callee].push_back (edge);
      callees[edge.caller].push_back (edge);
    }
}

/* Return the options that the compiler recorded for MODULE.  */

static const char *
options_of (const graph_module &module)
{
  const char *start = strstr (module.unit.producer.c_str (), " -");
  return start ? start + 1 : "";
}

std::string
groups_as_text (const grouped_program &program, size_t top)
{
  const call_graph &graph = program.graph;
  size_t hot
    = std::ranges::count_if (graph.calls.edges, [&] (const call_edge &e) {
	return e.count >= program.cutoff;
      });
  std::string out = format (_ ("modules: %zu; functions: %zu; edges: %zu; hot "
			       "edges: %zu, with counts from %" PRIu64 "\n"),
			    graph.modules.size (), graph.functions.size (),
			    graph.calls.edges.size (), hot, program.cutoff);
  std::vector<std::string> names;
  names.reserve (graph.modules.size ());
  for (const graph_module &module : graph.modules)
    names.push_back (printable (module.name.c_str ()));
  for (size_t i = 0; i < graph.modules.size (); i++)
    {
      const graph_module &module = graph.modules[i];
      out += format (program.groups[i].exported ? _ ("\nmodule %s, exported\n")
						: _ ("\nmodule %s\n"),
		     names[i].c_str ());
      out += format (_ ("  source %s\n  language %s\n  options %s\n"),
		     printable (module.path.c_str ()).c_str (),
		     module.unit.language,
		     printable (options_of (module)).c_str ());
      for (const module_import &entry : program.groups[i].imports)
	out += format (_ ("  imports %s, weight %" PRIu64 "\n"),
		       names[entry.module].c_str (), entry.weight);
    }

  listing list (graph, top);
  for (std::string &name : list.demangled)
    name = printable (name);
  auto add_edge
    = [&] (const char *arrow, const call_edge &edge, uint32_t other) {
	out += format ("  %s %10" PRIu64 " %-3s ", arrow, edge.count,
		       edge.count >= program.cutoff ? _ ("hot") : "");
	out.append (list.demangled[other]) += '\n';
      };
  for (uint32_t i : list.order)
    {
      out += format (_ ("\nfunction %s, in %s\n"), list.demangled[i].c_str (),
		     names[graph.calls.module_of[i]].c_str ());
      for (const call_edge &edge : list.callers[i])
	add_edge ("<-", edge, edge.caller);
      for (const call_edge &edge : list.callees[i])
	add_edge ("->", edge, edge.callee);
    }
  return out;
}

std::string
groups_as_json (const grouped_program &program, size_t top)
{
  const call_graph &graph = program.graph;
  json_writer out;
  out.begin_object ()
    .key ("cutoff")
    .integer (std::min (program.cutoff, max_count))
    .key ("modules")
    .begin_array ();
  for (size_t i = 0; i < graph.modules.size (); i++)
    {
      const graph_module &module = graph.modules[i];
      out.begin_object ().key ("name").string (module.name.c_str ());
      out.key ("source").string (module.path.c_str ());
      out.key ("language").string (module.unit.language);
      out.key ("options").string (options_of (module));
      out.key ("exported").boolean (program.groups[i].exported);
      out.key ("imports").begin_array ();
      for (const module_import &entry : program.groups[i].imports)
	{
	  out.begin_object ().key ("name").string (
	    graph.modules[entry.module].name.c_str ());
	  out.key ("weight").integer (entry.weight).end_object ();
	}
      out.end_array ().end_object ();
    }

  listing list (graph, top);
  auto add_names = [&] (uint32_t function) {
    out.key ("name").string (graph.functions[function].name.c_str ());
    out.key ("module").string (
      graph.modules[graph.calls.module_of[function]].name.c_str ());
  };
  auto add_edges = [&] (const char *key, const std::vector<call_edge> &edges,
			uint32_t call_edge::*other) {
    out.key (key).begin_array ();
    for (const call_edge &edge : edges)
      {
	out.begin_object ();
	add_names (edge.*other);
	out.key ("count").integer (edge.count);
	out.key ("hot").boolean (edge.count >= program.cutoff).end_object ();
      }
    out.end_array ();
  };
  out.end_array ().key ("functions").begin_array ();
  for (uint32_t i : list.order)
    {
      out.begin_object ();
      add_names (i);
      out.key ("demangled").string (list.demangled[i]);
      out.key ("samples").integer (graph.functions[i].samples);
      add_edges ("callers", list.callers[i], &call_edge::caller);
      add_edges ("callees", list.callees[i], &call_edge::callee);
      out.end_object ();
    }
  return out.end_array ().end_object ().text () + '\n';
}

/* Return TEXT as a string in DOT, with at most WIDTH of its bytes.  */

static std::string
dot_string (const std::string &text, size_t width = std::string::npos)
{
  std::string result = "\"";
  for (char c : printable (
	 text.size () > width ? text.substr (0, width - 3) + "..." : text))
    /* Graphviz expands entities even in plain strings.  */
    result += c == '&'	  ? "&amp;"
	      : c == '"'  ? "\\\""
	      : c == '\\' ? "\\\\"
			  : std::string (1, c);
  return result + '"';
}

std::string
groups_as_dot (const grouped_program &program, size_t top)
{
  const size_t widest_label = 40;
  const call_graph &graph = program.graph;
  std::vector<call_edge> edges = heaviest_first (graph.calls.edges);
  edges.resize (std::min (edges.size (), top));
  std::map<uint32_t, std::set<uint32_t>> by_module;
  for (const call_edge &edge : edges)
    for (uint32_t function : { edge.caller, edge.callee })
      by_module[graph.calls.module_of[function]].insert (function);

  std::string out = "digraph calls {\n  rankdir=LR; nodesep=0.1; "
		    "labelloc=t; fontname=sans;\n"
		    "  node [shape=box, style=filled, fillcolor=white, "
		    "height=0.3, fontname=sans];\n"
		    "  edge [color=gray50, fontname=sans, fontsize=10];\n";
  out += "  label="
	 + dot_string (
	   format (_ ("The heaviest %zu of %zu edges; hot ones are red"),
		   edges.size (), graph.calls.edges.size ()))
	 + ";\n";
  /* Leave out the directories that all the modules are in.  */
  size_t common = 0;
  if (!by_module.empty ())
    {
      std::string first
	= graph.modules[by_module.begin ()->first].name.c_str (),
	last = graph.modules[by_module.rbegin ()->first].name.c_str ();
      common
	= directory_of (std::string (first.begin (),
				     std::ranges::mismatch (first, last).in1))
	    .size ();
    }
  for (const auto &[module, functions] : by_module)
    {
      const char *name = graph.modules[module].name.c_str ();
      out += format ("  subgraph cluster_%u {\n    label=%s; tooltip=%s; "
		     "style=filled; color=gray90;\n",
		     module, dot_string (name + common).c_str (),
		     dot_string (name).c_str ());
      for (uint32_t function : functions)
	{
	  const char *symbol = graph.functions[function].name.c_str ();
	  out += format ("    f%u [label=%s, tooltip=%s];\n", function,
			 dot_string (demangle (symbol, false), widest_label)
			   .c_str (),
			 dot_string (demangle (symbol)).c_str ());
	}
      out += "  }\n";
    }
  for (const call_edge &edge : edges)
    {
      out += format ("  f%u -> f%u [label=%" PRIu64, edge.caller, edge.callee,
		     edge.count);
      if (edge.count >= program.cutoff)
	out
	  += format (", color=red, penwidth=%.1f",
		     1 + 4 * std::sqrt (double (edge.count) / edges[0].count));
      out += "];\n";
    }
  return out + "}\n";
}

} // namespace afdo
