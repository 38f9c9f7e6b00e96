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

namespace afdo {

void
conversion::add_options (option_table &options)
{
  options.add ("binary", 'b', "FILE",
	       _ ("the program or library to profile; repeatable"), binaries);
  options.add ("under", 0, "DIR",
	       _ ("profile every binary below DIR; repeatable"), choice.under);
  add_recorded_as_option (options, recorded_as);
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

bool
conversion::is_asked_for () const
{
  return !binaries.empty () || !choice.under.empty () || !output.empty ()
	 || !output_directory.empty ();
}

/* Return where the profile of FILE, one of our binaries, goes.  */

std::string
conversion::output_for (const binary &file) const
{
  if (output_directory.empty ())
    return output.empty () ? default_profile : output;
  std::string name = lbasename (file.name ());
  auto first = std::ranges::find (m_binaries, name, [] (const auto &b) {
    return lbasename (b->name ());
  });
  /* Of those that we chose, the most sampled has the plain name.  */
  if (first->get () != &file && binaries.empty ())
    name += file.named ().build_id ().empty ()
	      ? format ("-%016" PRIx64, file.named ().checksum ())
	      : format ("-%.16s", file.named ().build_id ().c_str ());
  return format ("%s/%s.afdo", output_directory.c_str (), name.c_str ());
}

void
conversion::check_outputs ()
{
  std::vector<std::string> inputs = m_inputs;
  for (const auto &file : m_binaries)
    {
      inputs.emplace_back (file->name ());
      if (!allow_empty || file->has_debug_info ())
	inputs.push_back (file->debug ().path ());
    }
  if (m_binaries.empty ())
    check_output (!output_directory.empty () ? output_directory + "/any.afdo"
		  : output.empty ()	     ? default_profile
					     : output,
		  inputs);
  std::set<std::string> outputs;
  for (const auto &file : m_binaries)
    if (outputs.insert (output_for (*file)).second)
      check_output (output_for (*file), inputs);
    else if (!output_directory.empty ())
      usage_error (_ ("two binaries would both be written to %s; convert them "
		      "one at a time"),
		   output_for (*file).c_str ());
}

void
conversion::prepare (std::vector<std::string> inputs)
{
  if (!output.empty () && !output_directory.empty ())
    usage_error (_ ("give only one of --output and --output-dir"));
  if (!binaries.empty () && !choice.under.empty ())
    usage_error (_ ("give only one of --binary and --under"));
  if (recorded_as && binaries.size () != 1)
    usage_error (_ ("--recorded-as needs there to be just one binary"));
  for (const std::string &directory : choice.under)
    if (!is_directory (directory))
      fatal (_ ("%s: not a directory; give --under one that has the binaries"),
	     directory.c_str ());
  m_consumer.resolve (newest_gcc);
  m_inputs = std::move (inputs);

  phase_timer timer (_ ("read symbols"));
  for (const std::string &path : binaries)
    if (std::ranges::none_of (m_binaries, [&] (const auto &b) {
	  return same_file (b->name (), path);
	}))
      m_binaries.push_back (std::make_unique<binary> (path, search));
  if (!output_directory.empty ())
    make_directory (output_directory);
  check_outputs ();
}

/* Choose the binaries from INPUT.  If none will do, take one that shows why, and
   return false.  */

bool
conversion::choose_binaries (const recording &input)
{
  phase_timer timer (_ ("read symbols"));
  choice.everything = !output_directory.empty ();
  std::unique_ptr<binary> nearest;
  m_binaries = find_binaries (input.modules, choice, search, nearest);
  if (!m_binaries.empty ())
    {
      /* Two builds of one program have different lines.  */
      std::set<std::string> paths;
      std::erase_if (m_binaries, [&] (const auto &file) {
	if (paths.insert (file->name ()).second || !output_directory.empty ())
	  return false;
	inform (_ ("left out a less sampled build of %s; --output-dir gives "
		   "each its own profile"),
		file->name ());
	return true;
      });
      return true;
    }

  /* A program that has been removed has no name to show.  */
  bool has_program
    = choice.under.empty () && !choice.program.starts_with ("/proc/");
  if (auto file = elf_file::open (has_program ? choice.program : ""))
    if (auto program = std::make_unique<binary> (*std::move (file), search);
	program->has_debug_info () || !nearest)
      nearest = std::move (program);
  if (!nearest && input.modules.empty ())
    fatal (_ ("%s: no samples in any binary; record a longer run, while there "
	      "is work to do"),
	   input.name.c_str ());
  if (!nearest)
    fatal (choice.under.empty ()
	     ? _ ("%s: none of the binaries that were sampled is here; give "
		  "-b, --under or --debuginfod")
	     : _ ("%s: none of the binaries that were sampled is below that "
		  "directory; 'afdo show' lists those of a recording"),
	   input.name.c_str ());
  m_binaries.push_back (std::move (nearest));
  return false;
}

/* Where a binary was named by its path, but only an earlier file at that path was
   running, take that one.  */

void
conversion::take_replaced_binaries (const recording &input)
{
  for (std::unique_ptr<binary> &file : m_binaries)
    {
      const module_counts *earlier = nullptr;
      bool has_run = false;
      for (const module_counts &module : input.modules)
	if (is_same_build (file->named (), module).value_or (false))
	  has_run = true;
	else if (!module.location.empty ()
		 && same_file (module.path, file->name ()))
	  earlier = &module;
      if (has_run || !earlier || recorded_as)
	continue;
      inform (_ ("%s is not the build that ran from there; profiling the one "
		 "that did"),
	      file->name ());
      file = std::make_unique<binary> (
	or_fatal (elf_file::open (file->name (), earlier->location)), search);
    }
}

/* Return true if all the samples in COUNTS are in the code that the linker and
   the C library add to FILE, which never has debug information.  */

static bool
is_only_startup (const binary &file, const address_counts &counts)
{
  static const std::set<std::string_view> names = { "_init",
						    "_fini",
						    "_start",
						    "frame_dummy",
						    "register_tm_clones",
						    "deregister_tm_clones",
						    "__do_global_dtors_aux" };
  const std::vector<symbol> &all = file.symbols ().all ();
  return std::ranges::all_of (counts[sampled_address],
			      [&] (const address_count &c) {
				size_t before
				  = upper_index (all, c.from, &symbol::address);
				return !before
				       || names.contains (all[before - 1].name);
			      });
}

/* Return why FILE has no profile, if its counts in INPUT are SAMPLED and gave
   RESULT, or "" if it has one.  */

static std::string
find_problem (const binary &file, const recording &input,
	      const binary_counts &sampled, const binary_profile &result)
{
  if (!result.functions.empty ())
    return "";
  if (sampled.problem.empty ())
    return format (is_only_startup (file, sampled.counts)
		     ? _ ("%s: only its start-up code was sampled; record a "
			  "run that gives it work")
		     : _ ("%s: the code that was sampled has no debug "
			  "information; build it with -g and record again"),
		   file.name ());
  if (!sampled.is_other_build
      && input.totals.dropped[no_file] > input.totals.samples / 2)
    return format (_ ("%s: no samples in %s; most are in code with no file, "
		      "which was made or copied as the program ran; record it "
		      "from its start"),
		   input.name.c_str (), file.name ());
  return sampled.problem;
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
    gcc = main_compiler (file).gcc;
  if (!gcc && !m_consumer.is_given ())
    fatal (_ ("%s: cannot tell which GCC will read the profile, as none is "
	      "named in its debug information; give --gcc"),
	   file.name ());
  return gcc ? gcc : m_consumer.resolve (newest_gcc).format ().base;
}

/* Write the profile of GROUP, and return the report of that.  */

std::string
conversion::write (output_group &group) const
{
  group.origin.gcc = compiler_of (group);
  /* The libraries that were linked in may be the released compiler's.  */
  bool is_mended
    = group.origin.gcc == newest_gcc
      && std::ranges::any_of (group.functions, &compiled_function::is_mended);
  profile &result = never_freed (profile ());
  {
    phase_timer timer (_ ("assemble the profile"));
    result = assemble_profile (std::move (group.functions),
			       std::move (group.unknown), group.origin);
    if (least_share > 0)
      prune (result, round_count (least_share * result.total ()));
    rank_first_runs (result);
  }
  return write_profile (output_for (*group.file), result,
			m_consumer.resolve (is_mended ? mended_gcc
						      : group.origin.gcc));
}

void
conversion::run (recording &input)
{
  bool is_chosen = binaries.empty () && choose_binaries (input);
  if (!binaries.empty ())
    take_replaced_binaries (input);
  else
    check_outputs ();

  /* Nothing is written until every binary has been tried.  */
  conversion_report report (input);
  std::vector<output_group> results;
  std::vector<std::string> problems;
  for (const auto &file : m_binaries)
    {
      binary_counts sampled
	= select_counts (*file, input.modules, input.name, recorded_as);
      if (sampled.is_other_build && !allow_empty)
	fatal ("%s", sampled.problem.c_str ());
      if (file == m_binaries.back ())
	input.modules.clear ();
      binary_profile result;
      if (sampled.problem.empty ())
	result = profile_binary (*file, sampled);
      std::string problem = find_problem (*file, input, sampled, result);
      bool by_gcc
	= std::ranges::any_of (result.functions, &compiled_function::gcc);
      /* Among several, we need not have chosen it.  */
      if (is_chosen && m_binaries.size () > 1 && !by_gcc
	  && (!allow_empty || problem.empty () || !output_directory.empty ()))
	{
	  if (problems.empty ())
	    problems.push_back (
	      !problem.empty () ? problem
				: format (_ ("%s: GCC did not compile the code "
					     "that was sampled; to profile it "
					     "all the same, name it with -b"),
					  file->name ()));
	  continue;
	}
      if (sampled.problem.empty ())
	report.add (*file, sampled, result,
		    is_chosen || m_binaries.size () > 1);
      if (!problem.empty () && !allow_empty)
	{
	  problems.push_back (problem);
	  continue;
	}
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

  if (results.empty () && !allow_empty)
    fatal ("%s", problems[0].c_str ());
  if (!is_chosen)
    for (const std::string &problem : problems)
      warning (_ ("%s; it is left out"), problem.c_str ());

  std::vector<std::string> notes;
  notes.reserve (results.size ());
  for (output_group &group : results)
    notes.push_back (write (group));
  report.print ();
  for (const std::string &note : notes)
    inform ("%s", note.c_str ());
}

} // namespace afdo
