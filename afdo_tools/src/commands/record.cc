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
#include "counts/counts-store.h"
#include "live/child.h"
#include "live/procfs.h"
#include "live/recorder.h"
#include "live/sources.h"

#include <cmath>
#include <map>
#include <unistd.h>

namespace afdo {

namespace {

struct record_options
{
  std::vector<uint32_t> pids;
  std::string cgroup;
  bool all = false;
  source_options source;
  std::string perf_data;
  std::vector<std::string> command;
  /* For a recording that is left running.  The numbers are 0 if not given.  */
  std::string counts_directory;
  double interval = 0;
  uint64_t most_megabytes = 0;
};

/* The defaults of those.  */
const double default_interval = 60;
const uint64_t default_megabytes = 256;

} // namespace

static record_options
parse_options (const invocation &call, conversion &job)
{
  option_table options (call,
			_ ("{-- COMMAND... | -p PID | --cgroup=GROUP | -a}"),
			_ ("Sample a running program and write its profile for "
			   "'gcc -fauto-profile'.\n"
			   "With no -b, the profile is that of the program "
			   "that ran, with its own libraries."));
  record_options wanted;
  job.add_options (options);
  add_pid_option (options, 'p',
		  _ ("sample these processes and their descendants"),
		  wanted.pids);
  options.add ("cgroup", 0, "GROUP", _ ("sample this service or container"),
	       wanted.cgroup);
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
  options.add ("counts-dir", 0, "DIR",
	       _ ("keep adding to the counts in DIR, for 'afdo create'"),
	       wanted.counts_directory);
  options.add ("interval", 0, "SECONDS", _ ("how often to write those [60]"),
	       wanted.interval, 0.1, 1e6);
  options.add ("max-size", 0, "MB", _ ("the most that those may take [256]"),
	       wanted.most_megabytes, 1, 1 << 30);
  wanted.command = options.parse (true);
  wanted.source.overhead /= 100;
  /* With -a or --cgroup, a command only says how long to record.  */
  bool is_wide = wanted.all || !wanted.cgroup.empty ();
  if (wanted.pids.empty () != (is_wide || !wanted.command.empty ())
      || (wanted.all && !wanted.cgroup.empty ()))
    options.reject (_ ("give a command, or -p PID, or --cgroup, or -a"));
  if (wanted.counts_directory.empty ()
      && (wanted.interval > 0 || wanted.most_megabytes))
    options.reject (_ ("--interval and --max-size need --counts-dir"));
  if (!wanted.counts_directory.empty ()
      && (job.is_asked_for () || !wanted.perf_data.empty ()))
    options.reject (_ ("--counts-dir writes only counts; make profiles from "
		       "them with 'afdo create'"));
  if (wanted.all && wanted.counts_directory.empty () && job.binaries.empty ()
      && job.choice.under.empty () && job.output_directory.empty ()
      && (wanted.perf_data.empty () || !job.output.empty ()))
    options.reject (
      _ ("with -a, say what to profile with -b, --under or --output-dir"));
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

/* Return the processes or control group that WANTED names.  */

static sample_target
find_target (const record_options &wanted)
{
  sample_target target;
  for (pid_t pid : wanted.pids)
    {
      /* It may be one of the threads.  */
      target.pids.push_back (thread_status (pid).process);
      if (!target.pids.back ())
	fatal (_ ("there is no process %d"), pid);
    }
  target.cgroup = find_cgroup (wanted.cgroup);
  if (target.cgroup.empty () && !wanted.cgroup.empty ())
    fatal (_ ("%s: there is no such control group; start the service, or give "
	      "a path from /proc/PID/cgroup"),
	   wanted.cgroup.c_str ());
  return target;
}

/* Add what SOURCE gives to STORE at each interval, until END.  Each interval has
   a source of its own for TARGET, so that nothing piles up in memory.  */

static void
record_counts (std::unique_ptr<sampler> &source, sample_target target,
	       record_options wanted, recording_end end,
	       const counts_store &store)
{
  double interval = wanted.interval > 0 ? wanted.interval : default_interval;
  double left = end.seconds > 0 ? end.seconds : HUGE_VAL;
  wanted.source.is_announced = true;
  target.before_exec = false;
  for (;;)
    {
      live_counter counter (source->attr (), "", false);
      end.seconds = std::min (interval, left);
      left -= end.seconds;
      bool goes_on = record_until (*source, counter, end) && left > 0;
      source.reset ();
      recording counts = counter.finish ();
      size_t builds = store.add (std::move (counts.modules));
      if (!goes_on)
	{
	  inform (_ ("wrote %s: %zu binaries ran in the last interval"),
		  wanted.counts_directory.c_str (), builds);
	  return;
	}
      std::erase_if (target.pids, has_ended);
      if (target.pids.empty () && !end.pids.empty ())
	return;
      source = open_source (target, wanted.source);
    }
}

/* Record what SOURCE gives until END, and write the perf.data in WANTED and the
   profiles of JOB, if that is not null.  */

static void
record_once (std::unique_ptr<sampler> &source, live_counter &counter,
	     const record_options &wanted, const recording_end &end,
	     conversion *job)
{
  record_until (*source, counter, end);
  source->report ();
  /* Freeing it takes time, but its events cost what runs on a little.  */
  if (!end.child || !end.child->has_ended ())
    source.reset ();

  recording input = counter.finish ();
  input.name = _ ("the recording");
  uint64_t samples = input.totals.samples + input.totals.spe_operations;
  if (!wanted.perf_data.empty ())
    inform (_ ("wrote %s: %" PRIu64 " samples"), wanted.perf_data.c_str (),
	    samples);
  if (job)
    job->run (input);
  /* The status of a command is its own.  */
  else if (!samples && !end.child)
    fatal (_ ("%s has no samples; record a longer run, while there is work to "
	      "do"),
	   wanted.perf_data.c_str ());
}

void
record_command (const invocation &call)
{
  conversion job;
  record_options wanted = parse_options (call, job);
  sample_target target = find_target (wanted);
  if (!target.pids.empty ())
    {
      job.choice.program = real_path (format ("/proc/%d/exe", target.pids[0]));
      /* A container may have debug packages of its own.  */
      job.search.directories.push_back (
	format ("/proc/%d/root", target.pids[0]));
    }
  else if (!wanted.command.empty () && !wanted.all && target.cgroup.empty ())
    job.choice.program = find_program (wanted.command[0]);

  /* Find what faults we can before the program has run for nothing.  */
  std::vector<std::string> precious = job.binaries;
  precious.push_back (job.choice.program);
  if (!wanted.command.empty ())
    precious.push_back (find_program (wanted.command[0]));
  if (!wanted.perf_data.empty ())
    check_output (wanted.perf_data, precious);
  bool wants_profile
    = job.is_asked_for ()
      || (wanted.perf_data.empty () && wanted.counts_directory.empty ());
  if (wants_profile)
    job.prepare ({ precious.back (), wanted.perf_data });
  std::optional<counts_store> store;
  if (!wanted.counts_directory.empty ())
    store.emplace (wanted.counts_directory,
		   (wanted.most_megabytes ? wanted.most_megabytes
					  : default_megabytes)
		     * 1000000);

  std::unique_ptr<child_process> child;
  if (!wanted.command.empty ())
    child = std::make_unique<child_process> (wanted.command);
  block_ending_signals ();
  if (child && !wanted.all && target.cgroup.empty ())
    target = { { child->pid () }, true };
  std::unique_ptr<sampler> source = open_source (target, wanted.source);
  live_counter counter (source->attr (), wanted.perf_data, wants_profile);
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

  recording_end end = { child.get (), target.pids, wanted.source.duration };
  if (store)
    record_counts (source, target, wanted, end, *store);
  else
    record_once (source, counter, wanted, end, wants_profile ? &job : nullptr);
  set_failure_hook ({});
  if (child)
    child->finish ();
  finish ();
}

} // namespace afdo
