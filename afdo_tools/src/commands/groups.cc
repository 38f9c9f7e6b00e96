/* afdo groups: the call graph, module groups and function order.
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

#include "commands/commands.h"
#include "commands/shared-options.h"
#include "recording/recording.h"
#include "support/output-file.h"
#include "support/timer.h"
#include "view/build-files.h"
#include "view/groups-view.h"

#include <map>

namespace afdo {

/* More edges than this make a drawing that cannot be followed.  */
static const size_t default_dot_edges = 100;

namespace {

struct group_options
{
  void add_to (option_table &);
  grouped_program apply (call_graph &&) const;

  double calls_percent = 80, edges_percent = 0, scale_percent = 100;
  uint64_t max_size = UINT32_MAX;
  /* RANDOM_SIZE is 0 unless the groups are to be random.  */
  uint64_t seed = 0, random_size = 0;
};

using renderer = std::function<std::string (const grouped_program &)>;

} // namespace

void
group_options::add_to (option_table &options)
{
  options.add ("cutoff", 0, "PERCENT",
	       _ ("the share of all calls that is hot [80]"), calls_percent, 0,
	       100);
  options.add ("min-edges", 0, "PERCENT",
	       _ ("the least share of all edges that is hot [0]"),
	       edges_percent, 0, 100);
  options.add ("import-scale", 0, "PERCENT",
	       _ ("scale what is inherited across modules [100]"),
	       scale_percent, 0, 1000);
  options.add ("max-size", 0, "N", _ ("put at most N modules in a group"),
	       max_size, 1, UINT32_MAX);
  options.add ("random", 0, "SEED:MAX",
	       _ ("make random groups of up to MAX modules"),
	       [&] (const std::string &text) {
		 size_t colon = text.find (':');
		 auto first = parse_integer (text.substr (0, colon));
		 random_size
		   = parse_integer (text.substr (colon + 1)).value_or (0);
		 if (colon == text.npos || !first || !random_size)
		   options.reject (format (_ ("--random takes a seed and a "
					      "size, as in 1:4, not '%s'"),
					   text.c_str ()));
		 seed = *first;
	       });
}

grouped_program
group_options::apply (call_graph &&graph) const
{
  phase_timer timer (_ ("group modules"));
  uint64_t cutoff
    = hot_cutoff (graph.calls.edges, calls_percent, edges_percent);
  std::vector<module_group> groups
    = random_size
	? random_groups (graph.calls.modules, seed,
			 std::min (random_size, max_size))
	: group_modules (graph.calls, cutoff, scale_percent / 100, max_size);
  return { std::move (graph), cutoff, std::move (groups) };
}

/* Add to OPTIONS those that set RENDER.  TOP is 0 if it is not given.  */

static void
add_form_options (option_table &options, renderer &render, const uint64_t &top)
{
  auto choose = [&] (const renderer &form) {
    if (std::exchange (render, form))
      options.reject (_ (
	"give only one of --json, --dot, --lto-list, --makefile and --order"));
  };
  auto add = [&] (const char *name, const char *help, const renderer &form) {
    options.add (name, 0, nullptr, help,
		 [=] (const std::string &) { choose (form); });
  };
  add ("json", _ ("print JSON"), [&] (const grouped_program &p) {
    return groups_as_json (p, top ? top : SIZE_MAX);
  });
  add ("dot", _ ("print the call graph for Graphviz"),
       [&] (const grouped_program &p) {
	 return groups_as_dot (p, top ? top : default_dot_edges);
       });
  add ("lto-list", _ ("list the sources worth building with -flto"), lto_list);
  add ("makefile", _ ("print that list as part of a makefile"), lto_makefile);
  options.add ("order", 0, "LINKER",
	       _ ("print a function order for ld, gold, lld or mold"),
	       [&options, choose] (const std::string &linker) {
		 /* mold cannot order functions, but keeps the order that "ld
		    -r" gives.  */
		 static const std::map<std::string, order_form> forms
		   = { { "ld", order_form::script },
		       { "bfd", order_form::script },
		       { "mold", order_form::script },
		       { "gold", order_form::sections },
		       { "lld", order_form::symbols } };
		 if (!forms.contains (linker))
		   options.reject (format (_ ("--order takes ld, gold, lld or "
					      "mold, not '%s'"),
					   linker.c_str ()));
		 choose ([form = forms.at (linker)] (const grouped_program &p) {
		   return order_file (p.graph, form);
		 });
	       });
}

void
groups_command (const invocation &call)
{
  option_table options (call, _ ("-b BINARY [RECORDING]..."),
			_ ("From recordings [perf.data], find the call graph, "
			   "the source files that are\nworth compiling "
			   "together, and an order for the functions."));
  std::vector<std::string> binaries;
  std::string output = "-";
  options.add ("binary", 'b', "FILE", _ ("the program or library"), binaries);
  options.add ("output", 'o', "FILE", _ ("write here, not to standard output"),
	       output);
  renderer render;
  uint64_t top = 0;
  add_form_options (options, render, top);
  options.add ("top", 0, "N",
	       _ ("list only N functions, or draw N edges [100]"), top, 1,
	       UINT32_MAX);
  group_options grouping;
  grouping.add_to (options);
  debug_search search;
  add_debug_options (options, search);
  sample_filter filter;
  add_filter_options (options, filter);
  path_matcher recorded_as;
  add_recorded_as_option (options, recorded_as);
  std::vector<std::string> inputs = options.parse ();
  if (binaries.size () != 1)
    options.reject (_ ("name one binary with -b"));
  if (inputs.empty ())
    inputs.emplace_back ("perf.data");

  binary file (binaries[0], search);
  std::vector<std::string> precious = recording_files (inputs);
  precious.insert (precious.end (), { binaries[0], file.debug ().path () });
  check_output (output, precious);
  recording input = read_recordings (inputs, filter);
  binary_counts sampled
    = select_counts (file, input.modules, input.name, recorded_as);
  if (!sampled.problem.empty ())
    fatal ("%s", sampled.problem.c_str ());
  input.modules.clear ();
  grouped_program program = grouping.apply (build_call_graph (file, sampled));
  if (program.graph.functions.empty ())
    fatal (_ ("%s: the code that was sampled has no debug information; build "
	      "it with -g and record again"),
	   file.name ());
  if (program.graph.calls.edges.empty ())
    warning (_ ("%s: the samples show no calls between its functions"),
	     file.name ());
  {
    phase_timer timer (_ ("write the result"));
    write_file (output, render
			  ? render (program)
			  : groups_as_text (program, top ? top : SIZE_MAX));
  }
  finish ();
}

} // namespace afdo
