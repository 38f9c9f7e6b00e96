/* Branch stacks with no help from hardware.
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

#include "live/software-sampler.h"
#include "live/thread-stop.h"
#include "support/timer.h"

#include <cmath>

namespace afdo {

/* The length of a stretch, in simple instructions.  */
static const uint64_t stretch_budget = 10000;

/* By default every tick gives a stretch at first.  The interval grows fourfold
   after each so many nanoseconds have been spent, until stretches take this
   share of the time.  */
static const double cost_per_step = 3.5e8;
static const double settled_overhead = 0.01;

/* The most stretches that trace_start takes.  */
static const unsigned early_stretches = 200;

/* The most nanoseconds that we sleep.  */
static const double longest_pause = 25000000;

software_sampler::software_sampler (std::unique_ptr<sampler> ticks,
				    std::unique_ptr<sampler> first_ticks,
				    std::unique_ptr<follower> architecture,
				    double overhead)
  : m_ticks (std::move (ticks)), m_first_ticks (std::move (first_ticks)),
    m_architecture (std::move (architecture)),
    m_attr (with_branch_stack (m_ticks->attr ())), m_overhead (overhead)
{
  if (m_first_ticks)
    m_attr.sample_period = m_first_ticks->attr ().sample_period;
}

/* Return the processor time that there should now be between stretches.  */

double
software_sampler::interval () const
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
software_sampler::pause () const
{
  /* Each time we wake may take a processor from the program, so sleep until the
     next stretch should be due.  */
  double tick
    = (m_first_ticks ? m_first_ticks : m_ticks)->attr ().sample_period;
  double due = m_missed ? 0 : m_until_next / m_busy;
  return std::min (due + 0.6 * tick, longest_pause);
}

/* Follow the thread of TICK and append the samples to OUT.  Return false if it
   is worth trying again.  */

bool
software_sampler::follow (live_sample tick, std::string &out)
{
  std::vector<branch_entry> branches;
  bool followed = false;
  uint64_t start = clock_time (CLOCK_PROCESS_CPUTIME_ID);
  stop_result result = with_thread_stopped (tick.tid, *m_architecture, [&] {
    tick.time = clock_time ();
    followed = m_architecture->follow (tick.tid, stretch_budget, branches);
  });
  /* Waking up and counting add about half to what the stop took.  */
  double cost = 1.5 * (clock_time (CLOCK_PROCESS_CPUTIME_ID) - start);
  m_spent += cost;
  m_cost += (cost - (result == stop_result::stopped ? m_cost : 0)) / 16;
  if (result == stop_result::missed)
    return false;
  /* A thread that we cannot follow still gives its tick as a plain sample.  */
  if (branches.size () > 1 || (!followed && tick.ip))
    append_stacks (out, tick, branches);
  return true;
}

void
software_sampler::trace_start (pid_t pid, const std::function<void ()> &start)
{
  live_sample tick = {};
  tick.pid = tick.tid = pid;
  tick.period = m_attr.sample_period;
  with_start_traced (pid, start, early_stretches, *m_architecture, [&] {
    std::vector<branch_entry> branches;
    tick.time = clock_time ();
    m_architecture->follow (pid, stretch_budget, branches);
    if (branches.size () > 1)
      append_stacks (m_early, tick, branches);
  });
}

/* Charge the time of TICK to its thread, and if that is then owed a stretch,
   put TICK in RUNNING.  The intervals vary so as not to keep step with the
   program.  */

void
software_sampler::note_tick (const live_sample &tick,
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
  if (m_owed.count (tick.tid))
    running[tick.tid] = tick;
}

void
software_sampler::collect (std::string &out)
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
      bytes rest = as_bytes (records);
      const uint8_t *start = rest.begin ();
      for (perf_record record; take_record (rest, record);
	   start = rest.begin ())
	{
	  if (record.type == PERF_RECORD_EXIT)
	    m_owed.erase (cursor (record.body.slice (8)).u32 ());
	  if (record.type != PERF_RECORD_SAMPLE && source == m_ticks.get ())
	    out.append (start, rest.begin ());
	  else if (record.type == PERF_RECORD_SAMPLE
		   && (source != m_ticks.get () || !m_first_ticks))
	    {
	      auto tick = load<live_sample> (record.body.begin ());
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
  for (auto &entry : running)
    if (m_owed.count (entry.first))
      {
	entry.second.period = m_owed[entry.first];
	due.push_back (entry.second);
      }
  sort_by (due, [] (const live_sample &s) { return ~s.period; });
  uint64_t deadline = now + sampler::pause ();
  m_missed = false;
  for (const live_sample &tick : due)
    if (clock_time () < deadline && follow (tick, out))
      m_owed.erase (tick.tid);
    else
      m_missed = true;
}

} // namespace afdo
