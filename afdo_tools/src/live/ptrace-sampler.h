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

#ifndef AFDO_LIVE_PTRACE_SAMPLER_H
#define AFDO_LIVE_PTRACE_SAMPLER_H

#include "emulator/emulator.h"
#include "live/record-builder.h"
#include "live/sampler.h"
#include "live/trace-statistics.h"

#include <map>
#include <random>

namespace afdo {

/* At some of a timer's ticks, stops the thread that was running and follows it
   for a short trace.  A sample's period is the processor time that its
   trace stands for.  */

class ptrace_sampler : public sampler
{
public:
  /* Use the samples of TICKS, following threads with MACHINE.  Keep the
     time that they are stopped under the share OVERHEAD of the time that they
     run; if that is 0, start higher and settle at the default.  FIRST_TICKS, if
     not null, come more often and are used instead at the start.  */
  ptrace_sampler (std::unique_ptr<sampler> ticks,
		  std::unique_ptr<sampler> first_ticks,
		  std::unique_ptr<emulator> machine, double overhead);

  const perf_event_attr &attr () const override { return m_attr; }
  void trace_start (pid_t, const std::function<void ()> &) override;
  void collect (std::string &out) override;
  uint64_t pause () const override;
  void stop () override { m_stopped = true; }
  void report () const override { m_statistics.report (); }

private:
  double interval () const;
  void note_tick (const live_sample &,
		  std::map<uint32_t, live_sample> &running);
  bool emulate (live_sample tick, std::string &out);
  bool follow (live_sample tick, std::string &out);

  std::unique_ptr<sampler> m_ticks;
  std::unique_ptr<sampler> m_first_ticks;
  std::unique_ptr<emulator> m_emulator;
  perf_event_attr m_attr;
  double m_overhead;
  bool m_stopped = false;
  trace_statistics m_statistics;
  /* The samples from trace_start, until they are collected.  */
  std::string m_early;
  std::minstd_rand m_random;
  /* About how many nanoseconds the traces have cost in all, and each
     costs.  */
  double m_spent = 0;
  double m_cost = 500000;
  /* The processor time left until the next tick that is chosen.  */
  double m_until_next = 0;
  /* When ticks were last collected, and how many processors they showed
     busy.  */
  uint64_t m_collected_at = 0;
  double m_busy = 1;
  /* True if a thread that was owed a trace could not be stopped just
     then.  */
  bool m_missed = false;
  /* For each thread that is owed a trace, the time that it is to stand
     for.  */
  std::map<uint32_t, uint64_t> m_owed;
};

} // namespace afdo

#endif
