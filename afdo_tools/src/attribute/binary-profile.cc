/* The profile of a whole binary.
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

#include "attribute/binary-profile.h"
#include "attribute/attribute.h"
#include "debuginfo/functions.h"
#include "support/parallel.h"
#include "support/symbol-name.h"
#include "support/text.h"
#include "support/timer.h"

#include <unordered_map>

namespace afdo {

/* Return what COUNTS say of when FUNCTION first ran.  */

static uint64_t
first_run (const function_info &function, const address_counts &counts)
{
  uint64_t time = 0;
  for (count_kind kind : { sampled_address, executed_range })
    for_each_count (counts, kind, function.ranges,
		    [&] (const address_count &c) {
		      time = earlier (time, c.first_time);
		    });
  return time;
}

profiled_binary
describe_binary (const binary &file, const std::string &path)
{
  const char *name = lbasename (path.c_str ());
  return { identifier (*name ? name : lbasename (file.name ())),
	   identifier (file.named ().build_id ()) };
}

compiled_function
describe_function (const function_info &function)
{
  compiled_function out;
  out.path = function.frames[0].function.path;
  out.line = function.frames[0].function.line;
  out.gcc = function.unit.gcc;
  out.is_mended = function.unit.is_mended ();
  out.unit = function.unit.name;
  for (const address_range &range : function.ranges)
    out.size += range.end - range.start;
  out.counts.aliases = function.aliases;
  return out;
}

void
find_namesakes (std::vector<compiled_function> &functions,
		const symbol_table &symbols)
{
  auto stem
    = [] (const char *name) { return std::string (name, strcspn (name, ".")); };
  std::unordered_map<std::string, std::atomic<unsigned>> bodies (
    functions.size ());
  std::vector<const std::atomic<unsigned> *> counts;
  counts.reserve (functions.size ());
  for (const compiled_function &function : functions)
    counts.push_back (&bodies[stem (function.counts.body.name.c_str ())]);
  parallel_for (symbols.all ().size (), [&] (unsigned, size_t i) {
    /* Leave out clones, but not the statics that LTO has numbered.  */
    const char *name = symbols.all ()[i].name;
    const char *suffix = name + strcspn (name, ".");
    if (*suffix
	&& !(std::string_view (suffix).starts_with (".lto_priv.")
	     && strrchr (suffix, '.') == strchr (suffix + 1, '.')))
      return;
    auto found = bodies.find (stem (name));
    if (found != bodies.end ())
      found->second++;
  });
  for (size_t i = 0; i < functions.size (); i++)
    functions[i].counts.has_namesake |= *counts[i] > 1;
}

binary_profile
profile_binary (const binary &file, const binary_counts &sampled)
{
  block_counter counter (file, sampled);
  std::vector<function_info> functions
    = read_functions (file, counter.addresses (), [&] (const auto &ranges) {
	return counter.tells_inside (samples_in (sampled.counts, ranges));
      });

  phase_timer timer (_ ("count and attribute"));
  counter.study_calls (functions);
  binary_profile result;
  result.evidence = counter.evidence ();
  result.kind = result.evidence == evidence_kind::plain_samples ? plain_samples
		: result.evidence == evidence_kind::single_branches
		  ? single_branch_samples
		: counter.infers () ? thin_stack_samples
				    : branch_stack_samples;
  result.decoded = counter.decodes ();
  result.functions.resize (functions.size ());
  std::vector<fit_totals> fits (functions.size ());
  parallel_for (
    functions.size (),
    [&] (unsigned, size_t i) {
      function_info function = std::move (functions[i]);
      compiled_function &out = result.functions[i];
      out = describe_function (function);
      out.counts.first_run = first_run (function, sampled.counts);
      out.samples = samples_in (sampled.counts, function.ranges);
      flow_graph graph = counter.count (function, out.samples, fits[i]);
      out.counts.body = attribute_function (file, function, graph);
      out.counts.head = round_count (graph.entries);
      /* There is no telling which of the functions that share code was
	 called.  */
      if (function.twins > 1)
	scale (out.counts, 1.0 / function.twins);
      out.instructions = graph.instructions_run ();
    },
    _ ("attributing counts"));

  for (size_t i = 0; i < functions.size (); i++)
    {
      if (i && functions[i].entry == functions[i - 1].entry)
	result.functions[i].samples = 0;
      add_count (result.samples, result.functions[i].samples);
      result.fit += fits[i];
    }
  counter.check_fit (result.fit);
  std::erase_if (result.functions, [] (const compiled_function &f) {
    return f.counts.body.is_empty () && !f.counts.head;
  });
  find_namesakes (result.functions, file.symbols ());
  if (sampled.samples < least_telling_samples)
    for (const symbol &s : file.symbols ().all ())
      if (s.size && !strchr (s.name, '@'))
	result.unknown.push_back (
	  base_variant (without_clone_suffixes (identifier (s.name))));
  return result;
}

} // namespace afdo
