/* From address counts to profiles on disk.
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

#include "commands/conversion.h"
#include "commands/report.h"
#include "debuginfo/functions.h"
#include "profile/filter.h"

#include "support/output-file.h"
#include "support/timer.h"

#include <map>
#include <set>
#include <sys/stat.h>

namespace afdo {

void
conversion::add_options (option_table &options)
{
  options.add ("binary", 'b', "FILE",
	       _ ("the program or library to profile; repeatable"), binaries);
  options.add ("output", 'o', "FILE",
	       _ ("write the profile here [fbdata.afdo]"), output);
  options.also ("gcov");
  options.add ("output-dir", 0, "DIR",
	       _ ("write DIR/NAME.afdo for each binary instead"),
	       output_directory);
  m_consumer.add_options (options);
  add_debug_options (options, search);
  options.add ("allow-empty", 0,
	       _ ("write an empty profile if there are no samples"),
	       allow_empty);
}

std::string
conversion::output_for (const std::string &binary) const
{
  if (!output_directory.empty ())
    return format ("%s/%s.afdo", output_directory.c_str (),
		   lbasename (binary.c_str ()));
  return output.empty () ? default_profile : output;
}

void
conversion::prepare (std::vector<std::string> inputs)
{
  if (!output.empty () && !output_directory.empty ())
    usage_error (_ ("give only one of --output and --output-dir"));
  m_consumer.resolve (newest_gcc);
  m_binaries.clear ();
  phase_timer timer (_ ("read symbols"));
  for (const std::string &path : binaries)
    {
      if (std::ranges::any_of (m_binaries, [&] (const auto &b) {
	    return same_file (b->name (), path);
	  }))
	continue;
      m_binaries.push_back (std::make_unique<binary> (path, search));
      inputs.push_back (path);
      if (!allow_empty || m_binaries.back ()->has_debug_info ())
	inputs.push_back (m_binaries.back ()->debug ().path ());
    }

  if (!output_directory.empty () && mkdir (output_directory.c_str (), 0777) != 0
      && !is_directory (output_directory))
    fatal (_ ("%s: cannot make the directory: %s"), output_directory.c_str (),
	   xstrerror (errno));
  if (m_binaries.empty ())
    check_output (output_for (""), inputs);
  std::set<std::string> outputs;
  for (const auto &file : m_binaries)
    if (outputs.insert (output_for (file->name ())).second)
      check_output (output_for (file->name ()), inputs);
    else if (!output_directory.empty ())
      usage_error (_ ("two binaries would both be written to %s; convert them "
		      "one at a time"),
		   output_for (file->name ()).c_str ());
}

/* Return the release of GCC whose code has the most samples in GROUP.  */

unsigned
conversion::compiler_of (const output_group &group) const
{
  const binary &file = *group.file;
  std::map<unsigned, double> weights;
  unsigned gcc = 0;
  for (const compiled_function &f : group.functions)
    if (f.gcc)
      {
	weights[f.gcc] += f.samples + 1.0;
	if (weights[f.gcc] > weights[gcc])
	  gcc = f.gcc;
      }
  if (!gcc && file.has_debug_info ())
    gcc = main_compiler (file);
  if (!gcc && !m_consumer.is_given ())
    fatal (_ ("%s: cannot tell which GCC will read the profile, as none is "
	      "named in its debug information; give --gcc"),
	   file.name ());
  return gcc ? gcc : m_consumer.resolve (newest_gcc).format ().gcc;
}

/* Write the profile of GROUP, and return the report of that.  */

std::string
conversion::write (output_group &group) const
{
  group.origin.gcc = compiler_of (group);
  profile &result = never_freed (profile ());
  {
    phase_timer timer (_ ("assemble the profile"));
    result = assemble_profile (std::move (group.functions),
			       std::move (group.unknown), group.origin);
    if (least_share > 0)
      prune (result, round_count (least_share * result.total ()));
    rank_first_runs (result);
  }
  return write_profile (output_for (group.file->name ()), result,
			m_consumer.resolve (group.origin.gcc));
}

void
conversion::run (recording &input)
{
  /* Nothing is written until every binary has turned out usable.  */
  conversion_report report (input);
  std::vector<output_group> results;
  for (const auto &file : m_binaries)
    {
      binary_counts sampled
	= select_counts (*file, input.modules, input.name, recorded_as);
      if (file == m_binaries.back ())
	input.modules.clear ();
      binary_profile result;
      std::string problem = sampled.problem;
      if (problem.empty ())
	{
	  result = profile_binary (*file, sampled);
	  report.add (*file, sampled, result);
	  if (result.functions.empty ())
	    problem
	      = format (_ ("%s: the code that was sampled has no debug "
			   "information; build it with -g and record again"),
			file->name ());
	}
      bool by_gcc
	= std::ranges::any_of (result.functions, &compiled_function::gcc);
      if (skip_unusable && !by_gcc)
	continue;
      if (!problem.empty () && !allow_empty)
	fatal ("%s", problem.c_str ());
      if (!problem.empty ())
	warning (_ ("%s; its profile is empty"), problem.c_str ());
      if (results.empty () || !output_directory.empty ())
	results.push_back ({ file.get () });
      output_group &group = results.back ();
      group.functions.append_range (result.functions | std::views::as_rvalue);
      group.unknown.insert_range (result.unknown);
      group.origin.binaries.insert (
	describe_binary (*file,
			 sampled.paths.empty () ? "" : sampled.paths[0]));
      add_count (group.origin.samples[result.kind], sampled.samples);
      group.origin.runs |= sampled.samples != 0;
    }

  std::vector<std::string> notes;
  notes.reserve (results.size ());
  for (output_group &group : results)
    notes.push_back (write (group));
  report.print ();
  for (const std::string &note : notes)
    inform ("%s", note.c_str ());
}

} // namespace afdo
