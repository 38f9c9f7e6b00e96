/* afdo show: what is in a profile or a recording.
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
#include "support/line-reader.h"
#include "support/output-file.h"
#include "view/html-view.h"
#include "view/recording-view.h"

namespace afdo {

namespace {

/* The options that concern profiles.  */

struct profile_options
{
  bool summary = false;
  bool source = false;
  bool lowered = false;
  uint64_t top = UINT64_MAX;
  std::vector<std::string> patterns;
  std::string html;
  std::string binary_path;
  std::vector<std::string> source_directories;
  debug_search search;
};

} // namespace

[[noreturn]] static void
show_profile (const input_file &file, const profile_options &wanted, bool json)
{
  stored_profile read
    = wanted.lowered ? read_lowered_profile (file) : read_profile (file);
  profile_view view (file.name (), read, wanted.patterns,
		     wanted.summary ? 0 : wanted.top);
  if (view.functions ().empty () && !wanted.patterns.empty ()
      && !wanted.summary)
    fatal (_ ("%s: no function matches '%s'; a * stands for any text"),
	   file.name (), wanted.patterns[0].c_str ());
  std::vector<source_listing> listings;
  if (!wanted.binary_path.empty () && (wanted.source || !wanted.html.empty ()))
    listings = list_sources (view, binary (wanted.binary_path, wanted.search),
			     wanted.source_directories);

  if (!wanted.html.empty ())
    write_file (wanted.html, profile_to_html (view, listings));
  else if (json)
    view.print_json ();
  else
    {
      view.print_summary ();
      if (wanted.source)
	print_sources (view, listings);
      else
	view.print_trees ();
    }
  finish ();
}

void
show_command (const invocation &call)
{
  option_table options (call, _ ("FILE"),
			_ ("Print a profile as a tree of counts, or the "
			   "summary of a recording."));
  bool json = false;
  profile_options wanted;
  sample_filter filter;
  options.add ("json", 0, _ ("print JSON"), json);
  options.add ("html", 0, "FILE", _ ("write a profile as a web page"),
	       wanted.html);
  options.add ("summary", 0, _ ("print only a profile's summary"),
	       wanted.summary);
  options.add ("lowered", 0, _ ("show what GCC reads, not what was measured"),
	       wanted.lowered);
  options.add ("top", 0, "N", _ ("show only the N hottest functions"),
	       wanted.top, 1, UINT32_MAX);
  options.add ("function", 0, "PATTERN",
	       _ ("show only the functions that match; repeatable"),
	       wanted.patterns);
  options.add ("source", 0, _ ("show counts beside the source lines; needs -b"),
	       wanted.source);
  options.add ("binary", 'b', "FILE",
	       _ ("the binary that says where the source is"),
	       wanted.binary_path);
  options.add ("source-dir", 0, "DIR",
	       _ ("look for source files under DIR too"),
	       wanted.source_directories);
  add_debug_options (options, wanted.search);
  add_filter_options (options, filter);
  std::vector<std::string> paths = options.parse ();
  if (paths.size () != 1)
    options.reject (_ ("give one profile or recording"));
  if (json && (wanted.source || !wanted.html.empty ()))
    options.reject (_ ("--json does not go with --source or --html"));
  if (wanted.source && wanted.binary_path.empty ())
    options.reject (_ ("a profile does not say where its source is, so "
		       "--source needs -b BINARY"));
  if (!wanted.html.empty ())
    check_output (wanted.html, { paths[0], wanted.binary_path });

  input_file file (header_path (paths[0]));
  if (is_profile (file.contents ()))
    show_profile (file, wanted, json);
  if (!is_recording (file.contents ()))
    fatal ("%s",
	   unknown_format (file.name (), file.contents (),
			   _ ("neither a profile nor a recording; give the "
			      "output of 'afdo create' or 'perf record'"))
	     .c_str ());
  if (!wanted.html.empty () || wanted.source || wanted.lowered
      || !wanted.patterns.empty ())
    fatal (_ ("%s is a recording, and those options are for profiles; make one "
	      "with 'afdo create'"),
	   file.name ());
  recording input = read_recording (file, filter);
  if (json)
    print_recording_json (input);
  else
    print_recording (input);
  finish ();
}

} // namespace afdo
