/* Software branch stacks from threads that are stopped.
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

#include "live/ptrace-sampler.h"
#include "live/thread-stop.h"
#include "support/timer.h"

#include <cmath>
#include <csignal>

namespace afdo {

/* By default every tick gives a trace at first.  The interval grows fourfold
   after each so many nanoseconds have been spent, until traces take this
   share of the time.  */
static const double cost_per_step = 3.5e8;
static const double settled_overhead = 0.01;

/* The most traces that trace_start takes.  */
static const unsigned early_traces = 200;

/* The most nanoseconds that we sleep.  */
static const double longest_pause = 25000000;

ptrace_sampler::ptrace_sampler (std::unique_ptr<sampler> ticks,
				std::unique_ptr<sampler> first_ticks,
				std::unique_ptr<emulator> machine,
				double overhead)
  : m_ticks (std::move (ticks)), m_first_ticks (std::move (first_ticks)),
    m_emulator (std::move (machine)),
    m_attr (with_branch_stack (m_ticks->attr ())), m_overhead (overhead)
{
  if (m_first_ticks)
    m_attr.sample_period = m_first_ticks->attr ().sample_period;
}

/* Return the processor time that there should now be between traces.  */

double
ptrace_sampler::interval () const
{
  double period = m_attr.sample_period;
  double wanted
    = m_overhead > 0
	? m_cost / m_overhead
	: std::min (m_cost / settled_overhead,
		    std::ldexp (period,
				2
				  * std::min<uint64_t> (m_spent / cost_per_step,
							15)));
  return std::ceil (wanted / period) * period;
}

uint64_t
ptrace_sampler::pause () const
{
  /* Each time we wake may take a processor from the program, so sleep until the
     next trace should be due.  */
  double tick
    = (m_first_ticks ? m_first_ticks : m_ticks)->attr ().sample_period;
  double due = m_missed ? 0 : m_until_next / m_busy;
  return std::min (due + 0.6 * tick, longest_pause);
}

/* Append to OUT the samples of a trace from TICK, whose thread is stopped.
   Return false if it cannot be emulated.  */

bool
ptrace_sampler::emulate (live_sample tick, std::string &out)
{
  tick.time = clock_time ();
  std::optional<thread_trace> trace
    = m_emulator->run_stopped (tick.tid, trace_cycles);
  if (!trace)
    return false;
  m_statistics.add (*trace, tick.period);
  if (trace->branches.size () > 1)
    append_stacks (out, tick, trace->branches);
  return true;
}

/* Follow the thread of TICK and append the samples to OUT.  Return false if it
   is worth trying again.  */

bool
ptrace_sampler::follow (live_sample tick, std::string &out)
{
  bool followed = false;
  uint64_t start = clock_time (CLOCK_PROCESS_CPUTIME_ID);
  stop_result result = with_thread_stopped (tick.tid, *m_emulator, [&] {
    followed = emulate (tick, out);
  });
  /* Waking up and counting add about half to what the stop took.  */
  double cost = 1.5 * (clock_time (CLOCK_PROCESS_CPUTIME_ID) - start);
  m_spent += cost;
  m_cost += (cost - (result == stop_result::stopped ? m_cost : 0)) / 16;
  if (result == stop_result::missed)
    return false;
  /* A thread that we cannot follow still gives its tick as a plain sample.  */
  if (!followed && tick.ip)
    append_stacks (out, tick, {});
  return true;
}

void
ptrace_sampler::trace_start (pid_t pid, const std::function<void ()> &start)
{
  live_sample tick = {};
  tick.pid = tick.tid = pid;
  tick.period = m_attr.sample_period;
  with_start_traced (pid, start, early_traces, *m_emulator,
		     [&] { emulate (tick, m_early); });
}

/* Charge the time of TICK to its thread, and if that is then owed a trace,
   put TICK in RUNNING.  The intervals vary so as not to keep step with the
   program.  */

void
ptrace_sampler::note_tick (const live_sample &tick,
			   std::map<uint32_t, live_sample> &running)
{
  for (m_until_next -= tick.period; m_until_next < 0;)
    {
      double mean = interval ();
      m_owed[tick.tid] += mean;
      m_until_next
	+= mean
	   + (mean - m_attr.sample_period)
	       * std::uniform_real_distribution<> (-0.5, 0.5) (m_random);
    }
  if (m_owed.contains (tick.tid))
    running[tick.tid] = tick;
}

void
ptrace_sampler::collect (std::string &out)
{
  /* The period of an event that has been inherited cannot be changed, so a
     second one serves for the start, and is then closed to save its
     interrupts.  */
  if (m_spent >= cost_per_step)
    m_first_ticks.reset ();
  double run_time = 0;
  std::map<uint32_t, live_sample> running;
  for (sampler *source : { m_first_ticks.get (), m_ticks.get () })
    {
      std::string records;
      if (source)
	source->collect (records);
      bytes rest = bytes_of (records);
      const uint8_t *start = rest.data ();
      for (perf_record record; take_record (rest, record); start = rest.data ())
	{
	  if (record.type == PERF_RECORD_EXIT)
	    m_owed.erase (cursor (slice (record.body, 8)).u32 ());
	  if (record.type != PERF_RECORD_SAMPLE && source == m_ticks.get ())
	    out.append (start, rest.data ());
	  else if (record.type == PERF_RECORD_SAMPLE
		   && (source != m_ticks.get () || !m_first_ticks))
	    {
	      auto tick = load<live_sample> (record.body.data ());
	      run_time += tick.period;
	      note_tick (tick, running);
	    }
	}
    }

  out += std::exchange (m_early, "");

  uint64_t now = clock_time ();
  m_busy = std::max (1.0, run_time
			    / (now - std::exchange (m_collected_at, now) + 1));

  /* Serve first those owed most, and leave the rest if the buffers need us.  */
  std::vector<live_sample> due;
  for (auto &[tid, tick] : running)
    if (m_owed.contains (tid) && !m_stopped)
      {
	tick.period = m_owed[tid];
	due.push_back (tick);
      }
  std::ranges::sort (due, {}, [] (const live_sample &s) { return ~s.period; });
  uint64_t deadline = now + sampler::pause ();
  m_missed = false;
  /* Do not be suspended while a thread is waiting for us.  */
  sigset_t all, before;
  sigfillset (&all);
  pthread_sigmask (SIG_BLOCK, &all, &before);
  for (const live_sample &tick : due)
    if (clock_time () < deadline && follow (tick, out))
      m_owed.erase (tick.tid);
    else
      m_missed = true;
  pthread_sigmask (SIG_SETMASK, &before, nullptr);
}

} // namespace afdo
