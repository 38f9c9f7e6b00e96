/* afdo match: a profile for changed source.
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

#include "match/match.h"
#include "commands/commands.h"
#include "commands/shared-options.h"
#include "debuginfo/functions.h"

#include "profile/profile-file.h"
#include "support/json.h"
#include "support/output-file.h"
#include "support/symbol-name.h"

namespace afdo {

static const struct
{
  const char *key;
  const char *text;
} reasons[miss_reasons] = {
  { "function_gone", N_ ("the function is gone") },
  { "function_ambiguous", N_ ("several functions fit") },
  { "line_changed", N_ ("the line has changed") },
  { "line_ambiguous", N_ ("several lines fit") },
  { "call_gone", N_ ("the call is gone") },
};

static std::string
report_as_json (const match_report &report)
{
  json_writer out;
  out.begin_object ().key ("stale").real (report.staleness ());
  out.key ("functions").integer (report.functions);
  out.key ("unchanged").integer (report.unchanged);
  auto add = [&] (const char *name, const tally &counted) {
    out.key (name)
      .begin_object ()
      .key ("attempted")
      .integer (counted.attempted ());
    out.key ("matched")
      .integer (counted.matched)
      .key ("missed")
      .begin_object ();
    for (size_t i = 0; i < miss_reasons; i++)
      out.key (reasons[i].key).integer (counted.missed[i]);
    out.end_object ().end_object ();
  };
  add ("nodes", report.totals.nodes);
  add ("call_sites", report.totals.call_sites);
  add ("counts", report.totals.counts);
  out.key ("inlined").integer (report.inlining.inlined);
  out.key ("outlined").integer (report.inlining.outlined);
  out.key ("unknown").integer (report.unknown).key ("renamed").begin_array ();
  for (auto [old, now] : report.renamed)
    out.begin_object ()
      .key ("old")
      .string (old.c_str ())
      .key ("new")
      .string (now.c_str ())
      .end_object ();
  return out.end_array ().end_object ().text ();
}

static std::vector<std::string>
report_as_lines (const match_report &report)
{
  std::vector<std::string> lines
    = { format (_ ("%.1f%% of the counts were stale; %zu of %zu functions are "
		   "unchanged"),
		100 * report.staleness (), report.unchanged,
		report.functions) };
  auto add = [&] (const char *name, const tally &counted) {
    lines.push_back (
      format (_ ("%s: matched %" PRIu64 " of %" PRIu64 " (%.1f%%)"), name,
	      counted.matched, counted.attempted (),
	      counted.attempted ()
		? percent (counted.matched, counted.attempted ())
		: 100));
    for (size_t i = 0; i < miss_reasons; i++)
      if (counted.missed[i])
	lines.push_back (
	  format ("  %" PRIu64 " (%.1f%%): %s", counted.missed[i],
		  percent (counted.missed[i], counted.attempted ()),
		  _ (reasons[i].text)));
  };
  add (_ ("nodes"), report.totals.nodes);
  add (_ ("call sites"), report.totals.call_sites);
  add (_ ("counts"), report.totals.counts);
  lines.push_back (
    format (_ ("calls now inlined: %" PRIu64 "; no longer inlined: %" PRIu64
	       "; functions renamed: %zu; left to GCC's guesses: %zu"),
	    report.inlining.inlined, report.inlining.outlined,
	    report.renamed.size (), report.unknown));
  return lines;
}

/* Return the binaries at PATHS, whose debug files SEARCH finds.  Append the paths
   of all to PRECIOUS.  */

static binary_list
open_binaries (const std::vector<std::string> &paths,
	       const debug_search &search, std::vector<std::string> &precious)
{
  binary_list files;
  for (const std::string &path : paths)
    if (std::ranges::none_of (files, [&] (const auto &b) {
	  return same_file (b->name (), path);
	}))
      {
	files.push_back (std::make_unique<binary> (path, search));
	precious.push_back (path);
	precious.push_back (files.back ()->debug ().path ());
      }
  return files;
}

void
match_command (const invocation &call)
{
  option_table options (call, _ ("-b BINARY PROFILE"),
			_ ("Rewrite PROFILE for the changed source of BINARY, "
			   "which was built with -g."));
  std::vector<std::string> new_paths, old_paths;
  std::string output = default_profile;
  bool json = false, only_check = false;
  consumer_choice choice;
  debug_search search;
  options.add ("binary", 'b', "FILE",
	       _ ("a build of the new source; repeatable"), new_paths);
  options.add ("old-binary", 0, "FILE",
	       _ ("a binary that PROFILE is from, which helps; repeatable"),
	       old_paths);
  options.add ("output", 'o', "FILE",
	       _ ("write the profile here [fbdata.afdo]"), output);
  options.add ("check", 0, _ ("only print how stale PROFILE is"), only_check);
  options.add ("json", 0, _ ("print the report as JSON"), json);
  choice.add_options (options);
  add_debug_options (options, search);
  std::vector<std::string> operands = options.parse ();
  if (new_paths.empty ())
    options.reject (_ ("name a build of the new source with -b"));
  if (operands.size () != 1)
    options.reject (_ ("give one profile"));
  if (json && output == "-" && !only_check)
    options.reject (_ ("--json and '-o -' cannot both have standard output"));

  allow_many_files ();
  std::vector<std::string> precious;
  binary_list now = open_binaries (new_paths, search, precious),
	      old = open_binaries (old_paths, search, precious);
  if (!only_check)
    check_output (output, precious);
  stored_profile source = read_profile (input_file (operands[0]));
  auto [gcc, is_mended] = main_compiler (*now[0]);
  if (gcc == newest_gcc && is_mended)
    gcc = mended_gcc;
  consumer target = choice.resolve (gcc ? gcc : source.format.gcc);

  match_report report;
  profile &result = never_freed (
    match_profile (std::move (source.contents), old, now, report));
  std::string written;
  if (!only_check)
    {
      if (report.functions && !report.totals.nodes.matched)
	fatal (_ ("%s: none of its functions is in %s; give a build of the "
		  "same program"),
	       operands[0].c_str (), now[0]->name ());
      written = write_profile (output, result, target);
    }
  if (json)
    puts (report_as_json (report).c_str ());
  else
    for (const std::string &line : report_as_lines (report))
      only_check ? void (puts (line.c_str ())) : inform ("%s", line.c_str ());
  if (!only_check)
    inform ("%s", written.c_str ());
  finish ();
}

} // namespace afdo
