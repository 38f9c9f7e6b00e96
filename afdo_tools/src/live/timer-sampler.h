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

#ifndef AFDO_LIVE_TIMER_SAMPLER_H
#define AFDO_LIVE_TIMER_SAMPLER_H

#include "live/duty-cycle.h"
#include "live/kernel-sampler.h"
#include "live/process-family.h"
#include "live/record-builder.h"

#include <atomic>
#include <mutex>

namespace afdo {

/* About how many nanoseconds a program loses to one tick, in a virtual
   machine.  */
constexpr double tick_cost = 9000;

/* Gives a sample for each tick.  Its period is the processor time that it
   stands for, which is more than the timer's when that is often off.  */

class timer_sampler : public sampler
{
public:
  /* Sample TARGET with the timer TICKS, keeping to LIMIT.  The period of a sample
     is a multiple of UNIT.  */
  timer_sampler (perf_event_attr ticks, const sample_target &target,
		 overhead_limit limit, uint64_t unit);

  /* Return why sampling could not start, as an errno value, or 0.  */
  int error () const
  {
    return m_side_band.error () ? m_side_band.error () : m_ticks.error ();
  }

  const perf_event_attr &attr () const override { return m_attr; }
  void collect (std::string &out) override;
  uint64_t pause () const override;
  void stop () override;

protected:
  /* A sample that is waiting for the end of its window.  */
  struct pending_sample
  {
    live_sample tick;
    /* The ticks that it stands for, more so if its trace is a brief one.  */
    unsigned ticks;
    std::vector<branch_entry> branches;
  };

  /* Take RECORD, which may be of either event.  A tick is of the target.  */
  virtual void note (const perf_record &record);

  /* Note that the window has ended, and that its ticks each stand for WEIGHT.
     This comes before the pending samples are given out.  */
  virtual void end_window (double /* weight */) {}

  bool is_serving () const { return m_cycle.is_serving (); }
  bool is_stopped () const { return m_stopped; }

  /* Take what the timer has written.  */
  void drain ();

  perf_event_attr m_attr;
  /* Says what is mapped, and is always on.  */
  kernel_sampler m_side_band;
  kernel_sampler m_ticks;
  /* Guards the timer's buffers and all that follows.  */
  std::mutex m_lock;
  std::vector<pending_sample> m_pending;
  /* The nanoseconds for which threads were kept waiting in this window.  */
  double m_stolen = 0;

private:
  void read_side_band ();
  void time_switch (const perf_record &);
  void close_window (uint64_t now, std::string &out);

  duty_cycle m_cycle;
  process_family m_family;
  /* Whether the events may yet be replaced by ones for the whole machine.  */
  bool m_may_widen;
  bool m_is_open;
  std::atomic<bool> m_stopped = false;
  /* When the window or gap started, and the time that the window stands for
     besides its own.  */
  uint64_t m_since, m_gap = 0;
  /* Our processor time at the end of the last window.  */
  uint64_t m_own_time;

  /* What has happened in this window.  */
  struct window_totals
  {
    /* All the ticks and records of context switches, and the target's.  */
    uint64_t ticks, switches, target_ticks, target_switches;
    /* The target's time between such records, which includes that in the
       kernel; and for each processor, when it was switched in there.  */
    uint64_t time;
    std::map<uint32_t, uint64_t> running_since;
  } m_totals = {};
  /* What rounding the periods has left over.  */
  double m_remainder = 0;
  std::string m_records;
};

} // namespace afdo

#endif
