/* afdo reduce: recordings to address counts.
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
#include "counts/counts-text.h"
#include "recording/recording.h"
#include "support/output-file.h"

namespace afdo {

void
reduce_command (const invocation &call)
{
  option_table options (call, _ ("[RECORDING]..."),
			_ ("Add recordings [perf.data] up as counts by "
			   "address, in a text file that\n"
			   "'afdo create' and 'afdo reduce' read.  No binary "
			   "is needed."));
  std::string output = "-";
  options.add ("output", 'o', "FILE",
	       _ ("write the counts here [standard output]"), output);
  sample_filter filter;
  add_filter_options (options, filter);
  std::vector<std::string> inputs = options.parse ();
  if (inputs.empty ())
    inputs.emplace_back ("perf.data");

  /* A running total may be both input and output; a recording may not.  */
  std::vector<std::string> precious = recording_files (inputs);
  std::erase_if (precious, [] (const std::string &path) {
    return is_regular_file (path)
	   && is_counts_text (input_file (path).contents ());
  });
  check_output (output, precious);

  recording input = read_recordings (inputs, filter);
  write_file (output, counts_to_text (input.modules));
  inform (_ ("%s: read %" PRIu64 " samples; wrote the counts of %zu binaries"),
	  input.name.c_str (),
	  input.totals.samples + input.totals.spe_operations,
	  input.modules.size ());
  finish ();
}

} // namespace afdo
