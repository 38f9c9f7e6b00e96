/* Choosing the best way to sample on this machine.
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

#include "live/sources.h"
#include "live/kernel-sampler.h"
#include "live/pmu-events.h"
#include "live/polling-sampler.h"
#include "live/ptrace-sampler.h"
#include "live/thread-stop.h"
#include "live/watching-sampler.h"
#include "recording/events.h"
#include "support/diagnostic.h"
#include "support/timer.h"

#include <unistd.h>

namespace afdo {

/* The share of its time that a program loses to plain or hardware samples by
   default.  */
static const double default_overhead = 0.03;

/* Likewise for software branch stacks, in the long run and at first.  Not all
   of their cost can be measured, so these are below what the manual promises.  */
static const overhead_limit watching_limit = { 0.006, 0.25 };

/* The seconds that those may take from a process that is already running, if
   the recording is to be short.  */
static const double brief_recording_cost = 0.07;

/* The nanoseconds between the ticks of the ptrace source, at the start of a run
   and later.  */
static const uint64_t first_tick_period = 250000, tick_period = 2000000;

namespace {

/* Tries the sources.  Each function returns null, having said in M_PROBLEM why,
   if its source does not work.  */

class source_opener
{
public:
  source_opener (sample_target target, const source_options &wanted)
    : m_target (std::move (target)), m_overhead (wanted.overhead),
      m_duration (wanted.duration)
  {
  }

  std::unique_ptr<sampler> hardware ();
  std::unique_ptr<sampler> spe ();
  std::unique_ptr<sampler> software ();
  std::unique_ptr<sampler> ptrace ();
  std::unique_ptr<sampler> timer ();

  const std::string &problem () const { return m_problem; }

private:
  /* The nanoseconds between samples that the overhead allows.  */
  uint64_t period () const
  {
    return std::max (50000.0, tick_cost / overhead ());
  }
  double overhead () const
  {
    return m_overhead > 0 ? m_overhead : default_overhead;
  }

  template <typename Sampler>
  std::unique_ptr<sampler> checked (std::unique_ptr<Sampler>);
  std::unique_ptr<sampler> open (const perf_event_attr &attr,
				 bool has_trace = false)
  {
    std::unique_ptr<sampler> events
      = checked (std::make_unique<kernel_sampler> (attr, m_target, has_trace));
    if (events && !m_target.cgroup.empty ())
      return std::make_unique<cgroup_sampler> (std::move (events), m_target);
    return events;
  }
  std::unique_ptr<emulator> open_emulator (emulator_options);

  sample_target m_target;
  double m_overhead, m_duration;
  std::string m_problem;
};

} // namespace

/* Return why CALL failed with ERROR.  The sysctl NAME allows it if it is no
   more than MOST.  */

static std::string
explain (const char *call, int error, const char *name, int most)
{
  std::string path = format ("/proc/sys/%s", name);
  std::ranges::replace (path, '.', '/');
  long value = strtol (read_small_file (path).c_str (), nullptr, 10);
  if (error != EACCES && error != EPERM && error != ENOSYS)
    return format ("%s: %s", call, xstrerror (error));
  if (value > most && geteuid () != 0)
    return format (_ ("%s is denied because %s is %ld; set that to %d with "
		      "sysctl"),
		   call, name, value, most);
  return format (_ ("%s is denied, though not by %s; see to the container's "
		    "seccomp profile or capabilities, or to who owns the "
		    "process"),
		 call, name);
}

/* Return RESULT, unless it could not start.  */

template <typename Sampler>
std::unique_ptr<sampler>
source_opener::checked (std::unique_ptr<Sampler> result)
{
  if (!result->error ())
    return result;
  m_problem
    = result->error () == ENOMEM
	? _ ("there is no room for a buffer; raise kernel.perf_event_mlock_kb")
	: explain ("perf_event_open", result->error (),
		   "kernel.perf_event_paranoid", m_target.is_wide () ? 0 : 2);
  return nullptr;
}

/* Return true if the event ATTR gives branches when we try it on ourselves.  A
   hypervisor may accept the event and then leave the stacks empty.  */

static bool
gives_branches (perf_event_attr attr)
{
  /* The real period may be longer than the whole trial.  */
  const uint64_t trial_period = 100003;
  attr.sample_period = trial_period;
  kernel_sampler trial (attr, { { getpid () }, true });
  trial.enable (true);
  perf_event event = { attr, "", 0, false };
  for (uint64_t end = clock_time (CLOCK_THREAD_CPUTIME_ID) + 50000000;
       !trial.error () && clock_time (CLOCK_THREAD_CPUTIME_ID) < end;)
    {
      std::string records;
      trial.collect (records);
      bytes rest = bytes_of (records);
      perf_sample sample;
      for (perf_record record; take_record (rest, record);)
	if (record.type == PERF_RECORD_SAMPLE
	    && event.parse_sample (record.body, sample)
	    && !sample.branches.empty ())
	  return true;
    }
  return false;
}

std::unique_ptr<sampler>
source_opener::hardware ()
{
  /* Sampling by branches does not favor slow code, as sampling by cycles does.
     A processor takes about one a nanosecond.  An odd period is less likely to
     keep step with a loop.  */
  for (const perf_event_attr &event : branch_stack_events (period () | 1))
    if (gives_branches (event))
      return open (event);
  perf_event_attr nothing
    = live_attr (PERF_TYPE_SOFTWARE, PERF_COUNT_SW_DUMMY, 0);
  m_problem
    = open_event (nothing, 0, -1)
	? _ ("this machine gives no branch records")
	: explain ("perf_event_open", errno, "kernel.perf_event_paranoid", 2);
  return nullptr;
}

std::unique_ptr<sampler>
source_opener::spe ()
{
  std::string type
    = read_small_file ("/sys/bus/event_source/devices/arm_spe_0/type");
  m_problem = _ ("this machine has no Arm SPE");
  if (type.empty ())
    return nullptr;
  m_problem = _ ("its trace cannot be kept to a control group; give -p or -a");
  if (!m_target.cgroup.empty ())
    return nullptr;
  /* These bits are in the PMU's "format" directory.  The period counts
     operations of all kinds, and a record costs no interrupt.  */
  const uint64_t ts_enable = 1, jitter = 1 << 16,
		 branch_filter = uint64_t (1) << 32;
  perf_event_attr attr
    = live_attr (strtoul (type.c_str (), nullptr, 10),
		 ts_enable | jitter | branch_filter, period () / 8 & ~0xff);
  /* Records are tied to threads by their times, on perf's own clock.  */
  attr.use_clockid = false;
  attr.clockid = 0;
  attr.context_switch = true;
  return open (attr, true);
}

static perf_event_attr
timer_attr (uint64_t period)
{
  return live_attr (PERF_TYPE_SOFTWARE, PERF_COUNT_SW_CPU_CLOCK, period);
}

std::unique_ptr<sampler>
source_opener::timer ()
{
  /* Leave a quarter of the overhead for what is not ticks, so that the timer
     stays on unless the program switches often.  */
  uint64_t between = period () * 4 / 3;
  return checked (
    std::make_unique<timer_sampler> (timer_attr (between), m_target,
				     overhead_limit{ overhead () }, between));
}

/* Return an emulator with OPTIONS that can read the target, or null.  */

std::unique_ptr<emulator>
source_opener::open_emulator (emulator_options options)
{
  std::unique_ptr<emulator> machine = make_emulator (options);
  int error = 0;
  for (pid_t pid : m_target.pids)
    error = error ? error : check_memory_access (pid, options);
  if (!machine)
    m_problem = _ ("they need an x86-64 machine, and afdo built with Zydis");
  else if (error)
    m_problem = explain (_ ("reading the program's memory"), error,
			 "kernel.yama.ptrace_scope", m_target.before_exec);
  return error ? nullptr : std::move (machine);
}

std::unique_ptr<sampler>
source_opener::software ()
{
  std::unique_ptr<emulator> machine = open_emulator ({});
  if (!machine)
    return nullptr;
  /* What is already running may be in service, so it gets no costly start.  */
  overhead_limit limit = watching_limit;
  if (m_overhead > 0)
    limit = { m_overhead * 3 / 4 };
  else if (!m_target.before_exec)
    limit
      = { std::clamp (m_duration > 0 ? brief_recording_cost / m_duration : 0,
		      limit.steady, limit.initial) };
  return checked (
    std::make_unique<watching_sampler> (std::move (machine), m_target, limit));
}

std::unique_ptr<sampler>
source_opener::ptrace ()
{
  /* A program that has just started has few of its pages in memory.  */
  std::unique_ptr<emulator> machine = open_emulator ({ .may_fault = true });
  if (!machine)
    return nullptr;
  for (pid_t pid : m_target.pids)
    if (int error = check_ptrace (pid))
      {
	m_problem = explain ("ptrace", error, "kernel.yama.ptrace_scope",
			     m_target.before_exec);
	return nullptr;
      }
  /* Leave a third of the overhead for the ticks and as a margin.  */
  uint64_t between = m_overhead > 0
		       ? std::max<uint64_t> (first_tick_period, 6 * period ())
		       : first_tick_period;
  std::unique_ptr<sampler> ticks
    = open (timer_attr (m_overhead > 0 ? between : tick_period));
  std::unique_ptr<sampler> first_ticks
    = ticks && m_overhead == 0 ? open (timer_attr (between)) : nullptr;
  if (!ticks && !m_target.is_wide ())
    {
      inform (_ ("%s; looking for running threads in /proc instead"),
	      m_problem.c_str ());
      ticks = std::make_unique<polling_sampler> (m_target.pids, between);
    }
  if (!ticks)
    return nullptr;
  return std::make_unique<ptrace_sampler> (std::move (ticks),
					   std::move (first_ticks),
					   std::move (machine),
					   m_overhead * 2 / 3);
}

std::unique_ptr<sampler>
open_source (const sample_target &target, const source_options &wanted)
{
  const struct
  {
    source_kind kind;
    std::unique_ptr<sampler> (source_opener::*open) ();
    const char *name;
  } sources[] = {
    { source_kind::hardware, &source_opener::hardware,
      _ ("hardware branch stacks") },
    { source_kind::spe, &source_opener::spe, _ ("Arm SPE") },
    { source_kind::software, &source_opener::software,
      _ ("software branch stacks") },
    { source_kind::ptrace, &source_opener::ptrace,
      _ ("software branch stacks, by ptrace") },
    { source_kind::timer, &source_opener::timer, _ ("timer samples") },
  };
  source_opener opener (target, wanted);
  source_kind software
    = wanted.trace_start ? source_kind::ptrace : source_kind::software;
  source_kind named
    = wanted.kind == source_kind::software ? software : wanted.kind;
  /* Programs can notice the ptrace source, so it is never a mere fallback.  */
  auto advice = [&] {
    return software == source_kind::software && !target.is_wide ()
	       && make_emulator ({})
	       && !open_event (timer_attr (tick_period), 0, -1)
	     ? _ ("; or give --source=ptrace, which stops the program now and "
		  "then")
	     : "";
  };
  std::string no_software;
  for (const auto &source : sources)
    {
      bool emulates = source.kind == source_kind::software
		      || source.kind == source_kind::ptrace;
      if (named == source_kind::best ? emulates && source.kind != software
				     : source.kind != named)
	continue;
      if (std::unique_ptr<sampler> samples = (opener.*source.open) ())
	{
	  if (!wanted.is_announced)
	    inform (_ ("recording with %s%s"), source.name,
		    no_software.c_str ());
	  return samples;
	}
      if (source.kind == named)
	fatal (_ ("cannot record with %s: %s%s"), source.name,
	       opener.problem ().c_str (),
	       named == source_kind::ptrace ? "" : advice ());
      if (emulates)
	no_software = format (_ ("; no software branch stacks: %s"),
			      opener.problem ().c_str ());
    }
  fatal (_ ("cannot record: %s%s"), opener.problem ().c_str (),
	 wanted.trace_start ? no_software.c_str () : advice ());
}

} // namespace afdo
