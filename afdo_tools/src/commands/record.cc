/* afdo record: a running program to a profile.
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
#include "live/child.h"
#include "live/procfs.h"
#include "live/recorder.h"
#include "live/sources.h"

#include <map>
#include <unistd.h>

namespace afdo {

namespace {

struct record_options
{
  uint64_t pid = 0;
  bool all = false;
  source_options source;
  std::string perf_data;
  std::vector<std::string> command;
};

} // namespace

static record_options
parse_options (const invocation &call, conversion &job)
{
  option_table options (call, _ ("{-- COMMAND... | -p PID | -a}"),
			_ ("Sample a running program and write its profile for "
			   "'gcc -fauto-profile'.\n"
			   "With no -b, the profile is that of the program "
			   "that ran."));
  record_options wanted;
  job.add_options (options);
  options.add ("pid", 'p', "PID", _ ("sample this process"), wanted.pid, 1,
	       INT32_MAX);
  options.add ("all", 'a', _ ("sample every process"), wanted.all);
  options.add ("duration", 0, "SECONDS", _ ("stop sampling after this long"),
	       wanted.source.duration, 0.001, 1e9);
  options.add ("source", 0, "KIND",
	       _ ("hardware, spe, software, ptrace or timer [the best]"),
	       [&] (const std::string &name) {
		 static const std::map<std::string, source_kind> kinds
		   = { { "auto", source_kind::best },
		       { "hardware", source_kind::hardware },
		       { "lbr", source_kind::hardware },
		       { "brbe", source_kind::hardware },
		       { "spe", source_kind::spe },
		       { "software", source_kind::software },
		       { "ptrace", source_kind::ptrace },
		       { "timer", source_kind::timer } };
		 if (!kinds.contains (name))
		   options.reject (
		     format (_ ("--source takes hardware, spe, "
				"software, ptrace or timer, not '%s'"),
			     name.c_str ()));
		 wanted.source.kind = kinds.at (name);
	       });
  options.add ("overhead", 0, "PERCENT",
	       _ ("slow the program by no more than this"),
	       wanted.source.overhead, 0.01, 1000);
  options.add ("trace-start", 0,
	       _ ("use ptrace, to sample even the briefest command"),
	       wanted.source.trace_start);
  options.add ("perf-data", 0, "FILE",
	       _ ("write the samples here, as perf would"), wanted.perf_data);
  wanted.command = options.parse (true);
  wanted.source.overhead /= 100;
  if (bool (wanted.pid) == (wanted.all || !wanted.command.empty ()))
    options.reject (_ ("give a command, or -p PID, or -a"));
  if (wanted.all && job.binaries.empty () && job.output_directory.empty ()
      && (wanted.perf_data.empty () || !job.output.empty ()))
    options.reject (_ ("with -a, say what to profile with -b or --output-dir"));
  if (wanted.perf_data == "-"
      || (!wanted.perf_data.empty ()
	  && real_path (wanted.perf_data) == real_path (job.output)))
    options.reject (_ ("--perf-data needs a file of its own"));
  return wanted;
}

/* Return the file that the command NAME runs, as execvp would find it.  */

static std::string
find_program (const std::string &name)
{
  const char *path = getenv ("PATH");
  for (const char *at = !name.contains ('/') ? path : nullptr; at;
       at = strchr (at, ':') ? strchr (at, ':') + 1 : nullptr)
    {
      size_t length = strcspn (at, ":");
      std::string candidate
	= length ? std::string (at, length) + "/" + name : name;
      if (is_regular_file (candidate) && access (candidate.c_str (), X_OK) == 0)
	return candidate;
    }
  return name;
}

/* Return the files of INPUT that have samples, the most sampled first.  */

static std::vector<std::string>
sampled_files (const recording &input)
{
  std::map<std::string, uint64_t> samples;
  for (const module_counts &module : input.modules)
    if (module.samples () && is_regular_file (module.path))
      samples[module.path] += module.samples ();
  std::vector<std::string> paths;
  for (const std::string &path : std::views::keys (samples))
    if (elf_file::open (path))
      paths.push_back (path);
  stable_sort_by (paths,
		  [&] (const std::string &path) { return ~samples[path]; });
  return paths;
}

/* Choose the binaries of JOB, when the user named none, from INPUT.  PROGRAM is
   the one that was started, which may be only a shell or other wrapper.  */

static void
choose_binaries (conversion &job, const recording &input,
		 const std::string &program)
{
  std::vector<std::string> paths = sampled_files (input);
  auto has_debug_info = [&] (const std::string &path) {
    return binary (path, job.search).has_debug_info ();
  };
  if (!job.output_directory.empty ())
    {
      std::set<std::string> names;
      std::erase_if (paths, [&] (const std::string &path) {
	return !has_debug_info (path)
	       || !names.insert (lbasename (path.c_str ())).second;
      });
      if (paths.empty () && !job.allow_empty)
	fatal (_ ("no binary that was sampled has debug information; build "
		  "with -g, or record a longer run"));
      job.binaries = paths;
      job.skip_unusable = true;
      return;
    }
  std::erase_if (paths, [] (const std::string &path) {
    return std::string_view (lbasename (path.c_str ())).contains (".so.")
	   || path.ends_with (".so");
  });
  bool sampled = std::ranges::any_of (paths, [&] (const std::string &path) {
    return same_file (path, program);
  });
  job.binaries
    = { paths.empty () || (sampled && has_debug_info (program)) ? program
								: paths[0] };
}

void
record_command (const invocation &call)
{
  conversion job;
  record_options wanted = parse_options (call, job);
  pid_t pid = wanted.pid;
  if (pid && !thread_status (pid).state)
    fatal (_ ("there is no process %d"), pid);
  std::string program = pid ? real_path (format ("/proc/%d/exe", pid))
			: wanted.command.empty ()
			  ? ""
			  : find_program (wanted.command[0]);
  bool wants_profile = wanted.perf_data.empty () || !job.binaries.empty ()
		       || !job.output.empty ()
		       || !job.output_directory.empty ();
  /* Find what faults we can before the program has run for nothing.  */
  if (wants_profile)
    job.prepare ({ program, wanted.perf_data });
  std::vector<std::string> precious = job.binaries;
  precious.push_back (program);
  if (!wanted.perf_data.empty ())
    check_output (wanted.perf_data, precious);

  std::unique_ptr<child_process> child;
  if (!wanted.command.empty ())
    child = std::make_unique<child_process> (wanted.command);
  block_ending_signals ();
  sample_target target = { wanted.all ? -1
			   : child    ? child->pid ()
				      : pid,
			   child && !wanted.all };
  std::unique_ptr<sampler> source = open_source (target, wanted.source);
  live_counter counter (source->attr (), wanted.perf_data);
  if (child)
    {
      /* From here on, our troubles are not the command's.  */
      set_failure_hook ([&] {
	if (source)
	  source->stop ();
	child->finish ();
      });
      if (wanted.source.trace_start)
	source->trace_start (child->pid (), [&] { child->start (); });
      else
	child->start ();
      precious.append_range (job.search.files);
      precious.push_back (job.output);
      release_inherited_files (precious);
    }
  record_until (*source, counter,
		{ child.get (), pid, wanted.source.duration });
  source->report ();
  /* Freeing it takes time, but its events cost what runs on a little.  */
  if (!child || !child->has_ended ())
    source.reset ();

  recording input = counter.finish ();
  input.name = _ ("the recording");
  if (!wanted.perf_data.empty ())
    inform (_ ("wrote %s: %" PRIu64 " samples"), wanted.perf_data.c_str (),
	    input.totals.samples + input.totals.spe_operations);
  if (wants_profile)
    {
      if (job.binaries.empty ())
	choose_binaries (job, input, program);
      job.prepare ({ program, wanted.perf_data });
      job.run (input);
    }
  set_failure_hook ({});
  if (child)
    child->finish ();
  finish ();
}

} // namespace afdo
