/* afdo create: recordings to a profile.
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
#include "commands/conversion.h"

#include <regex.h>

namespace afdo {

/* Return a matcher for the paths in which the extended regular expression
   PATTERN finds something.  */

static path_matcher
match_regex (const std::string &pattern, const option_table &options)
{
  if (pattern.empty ())
    return nullptr;
  auto compiled = std::make_shared<regex_t> ();
  if (regcomp (compiled.get (), pattern.c_str (), REG_EXTENDED | REG_NOSUB))
    options.reject (
      format (_ ("'%s' is not a regular expression"), pattern.c_str ()));
  return [compiled] (const std::string &path) {
    return !regexec (compiled.get (), path.c_str (), 0, nullptr, 0);
  };
}

void
create_command (const invocation &call)
{
  option_table options (call, _ ("[RECORDING]..."),
			_ ("Turn recordings [perf.data] into a profile for "
			   "'gcc -fauto-profile'.\n"
			   "A RECORDING comes from 'perf record', 'afdo "
			   "reduce' or pprof, or is a\ndirectory of counts; - "
			   "is standard input.  With no -b, the profile is "
			   "that\nof the programs that ran, with their own "
			   "libraries."));
  conversion job;
  job.allow_empty = call.google;
  job.add_options (options);
  sample_filter filter;
  add_filter_options (options, filter);
  /* These are create_gcov's.  We can tell the kind of a recording
     ourselves.  */
  std::vector<std::string> inputs;
  bool use_branches = true;
  options.add ("profile", 0, "FILE", nullptr, inputs);
  options.add ("profiler", 0, "KIND", nullptr, [&] (const std::string &kind) {
    if (kind != "perf" && kind != "perf_spe" && kind != "text")
      options.reject (
	format (_ ("--profiler takes perf, perf_spe or text, not '%s'"),
		kind.c_str ()));
  });
  options.add ("focus-binary-re", 0, "REGEX", nullptr,
	       [&] (const std::string &pattern) {
		 job.recorded_as = match_regex (pattern, options);
	       });
  options.add ("sample-threshold-frac", 0, "SHARE", nullptr, job.least_share, 0,
	       1);
  options.add_google_flag ("use-lbr", use_branches);

  for (const std::string &operand : options.parse ())
    inputs.push_back (operand);
  if (inputs.empty ())
    inputs.emplace_back ("perf.data");
  if (job.binaries.empty () && call.google)
    job.binaries.emplace_back ("data.binary");
  /* Each binary stays open.  */
  allow_many_files ();
  job.prepare (recording_files (inputs));
  recording input = read_recordings (inputs, filter);
  for (module_counts &module : input.modules)
    if (!use_branches && !module.counts[sampled_address].empty ())
      module.counts[executed_range].clear ();
  job.run (input);
  finish ();
}

} // namespace afdo
