/* Sampling by a timer, within a limit on the cost.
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

#include "live/timer-sampler.h"
#include "support/timer.h"

#include <cmath>

namespace afdo {

/* About how many nanoseconds it takes to start or stop the timer of a thread
   that is switched in or out, in a virtual machine.  */
static const double switch_cost = 5000;

/* Likewise for a thread that has any event at all, even one that is off.  */
static const double idle_switch_cost = 500;

/* Likewise for writing the record of a switch, which is all that an event for the
   whole machine has to do.  */
static const double wide_switch_cost = 700;

/* A program is taken for a server if it runs for fewer nanoseconds than this
   between switches, not counting those that our ticks cause.  */
static const double serving_slice = 1e6;

/* The longest that the records of mappings can safely wait in their buffers.  */
static const uint64_t longest_pause = 100000000;

/* Return TICKS as it is given to the kernel.  */

static perf_event_attr
timer_attr (perf_event_attr ticks)
{
  ticks.context_switch = true;
  ticks.disabled = true;
  ticks.mmap = ticks.mmap2 = ticks.comm = ticks.comm_exec = ticks.task = false;
  return ticks;
}

timer_sampler::timer_sampler (perf_event_attr ticks,
			      const sample_target &target, overhead_limit limit,
			      uint64_t unit)
  : m_attr (live_attr (ticks.type, ticks.config, unit)),
    m_side_band (live_attr (PERF_TYPE_SOFTWARE, PERF_COUNT_SW_DUMMY, 0),
		 target),
    m_ticks (timer_attr (ticks), target), m_cycle (limit), m_family (target),
    m_may_widen (!target.is_wide ()), m_is_open (target.before_exec),
    m_since (clock_time ()), m_own_time (clock_time (CLOCK_PROCESS_CPUTIME_ID))
{
}

void
timer_sampler::note (const perf_record &record)
{
  if (record.type == PERF_RECORD_SAMPLE)
    m_pending.push_back ({ load<live_sample> (record.body.data ()), 1, {} });
}

void
timer_sampler::read_side_band ()
{
  m_records.clear ();
  m_side_band.collect (m_records);
  m_family.add (m_records);
  bytes rest = bytes_of (m_records);
  for (perf_record record; take_record (rest, record);)
    note (record);
}

void
timer_sampler::time_switch (const perf_record &record)
{
  record_trailer which = trailer_of (record);
  m_totals.switches++;
  if (!m_family.contains (which.pid))
    return;
  m_totals.target_switches++;
  uint64_t &since = m_totals.running_since[which.cpu];
  bool is_out = record.misc & PERF_RECORD_MISC_SWITCH_OUT;
  if (is_out && since)
    m_totals.time
      += which.time - std::clamp (m_since, since, std::max (since, which.time));
  since = is_out ? 0 : which.time;
}

void
timer_sampler::drain ()
{
  /* A process is forked and mapped before it has a tick.  */
  std::string records;
  m_ticks.collect (records);
  read_side_band ();
  bytes rest = bytes_of (records);
  for (perf_record record; take_record (rest, record);)
    {
      if (record.is_switch ())
	time_switch (record);
      else if (record.type == PERF_RECORD_SAMPLE)
	{
	  m_totals.ticks++;
	  if (!m_family.contains (load<live_sample> (record.body.data ()).pid))
	    continue;
	  m_totals.target_ticks++;
	}
      note (record);
    }
}

/* End the window at NOW, and append its samples to OUT.  They stand for the gap
   before it too.  */

void
timer_sampler::close_window (uint64_t now, std::string &out)
{
  double period = m_ticks.attr ().sample_period;
  window_totals totals = std::exchange (m_totals, {});
  double run = std::max<double> (totals.target_ticks * period, totals.time);
  double length = now - m_since + 1;
  /* The rest of our work takes nothing from a program that is idle.  */
  double rest
    = std::max (clock_time (CLOCK_PROCESS_CPUTIME_ID) - m_own_time - m_stolen,
		0.0);
  /* The timer interrupts the kernel too, though that gives no tick.  */
  double per_switch = m_ticks.is_wide () ? wide_switch_cost : switch_cost;
  double cost = m_stolen + rest * std::min ((run + m_stolen) / length, 1.0)
		+ std::max<double> (totals.ticks, run / period) * tick_cost
		+ totals.switches * per_switch;
  /* The program gets further in a gap than in a window of the same length.  */
  double slowdown = run ? 1 + m_stolen / run : 1;
  double weight = 1 + slowdown * m_gap / length;

  end_window (weight);
  for (pending_sample &sample : m_pending)
    {
      double units
	= m_remainder + sample.ticks * weight * period / m_attr.sample_period;
      double whole = std::max (std::round (units), 1.0);
      m_remainder = std::max (units - whole, -1.0);
      sample.tick.period = whole * m_attr.sample_period;
      if (m_attr.sample_type & PERF_SAMPLE_BRANCH_STACK)
	append_stacks (out, sample.tick, sample.branches);
      else
	append_sample (out, sample.tick);
    }
  m_pending.clear ();
  if (run > 0)
    m_cycle.set_serving (totals.target_switches
			 > 2 * (totals.target_ticks + run / serving_slice));
  /* What its switches cost the program is part of RUN.  */
  m_cycle.add_window (run
			- std::min (totals.target_switches * per_switch,
				    run / 2),
		      cost, weight, slowdown);

  /* Such a timer interrupts other programs even while the target is idle.  */
  if (m_ticks.is_wide ())
    m_cycle.assume_cost (tick_cost / period);
  m_is_open = !m_cycle.gap ();
  if (!m_is_open)
    m_ticks.enable (false);

  /* Events for the whole machine cost a context switch nothing while they are
     off, but interrupt other programs while they are on.  */
  if (m_may_widen
      && totals.target_switches * idle_switch_cost > run * m_cycle.limit () / 4
      && !m_stopped)
    {
      m_may_widen = false;
      /* Such a program is mostly in the kernel, so make use of every tick.  */
      if (m_side_band.widen (0))
	m_ticks.widen (std::min (m_ticks.attr ().wakeup_events, 1U));
    }
  m_own_time = clock_time (CLOCK_PROCESS_CPUTIME_ID);
  m_stolen = m_gap = 0;
  m_since = now;
}

void
timer_sampler::collect (std::string &out)
{
  std::scoped_lock guard (m_lock);
  uint64_t now = clock_time ();
  if (m_is_open && (m_stopped || now - m_since >= m_cycle.window ()))
    {
      drain ();
      close_window (now, out);
    }
  else if (!m_is_open && !m_stopped && now - m_since >= m_cycle.gap ())
    {
      m_ticks.enable (true);
      m_is_open = true;
      /* If we are very late, we were suspended.  */
      m_gap = m_cycle.mean_gap ()
	      + std::min (now - m_since - m_cycle.gap (), longest_pause);
      m_since = clock_time ();
    }

  /* The second reading makes all of the first ready.  */
  read_side_band ();
  read_side_band ();
  m_family.take (out);
}

uint64_t
timer_sampler::pause () const
{
  uint64_t end = m_since + (m_is_open ? m_cycle.window () : m_cycle.gap ());
  return std::clamp<int64_t> (end - clock_time (), 0, longest_pause);
}

void
timer_sampler::stop ()
{
  m_stopped = true;
  m_ticks.stop ();
  m_side_band.stop ();
}

} // namespace afdo
