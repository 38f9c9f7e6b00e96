/* Software branch stacks from threads that are only watched.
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

#ifndef AFDO_LIVE_WATCHING_SAMPLER_H
#define AFDO_LIVE_WATCHING_SAMPLER_H

#include "live/timer-sampler.h"
#include "live/trace-statistics.h"
#include "support/parallel.h"

#include <list>
#include <unordered_map>

namespace afdo {

/* At each tick, emulates the thread that was running.  */

class watching_sampler : public timer_sampler
{
public:
  /* Sample TARGET with MACHINE, keeping to LIMIT.  */
  watching_sampler (std::unique_ptr<emulator> machine,
		    const sample_target &target, overhead_limit limit);
  ~watching_sampler () override;

  void report () const override;

private:
  /* What is known of one processor.  */
  struct processor
  {
    /* Its latest tick, unless that has been dealt with, and the registers.  */
    std::optional<live_sample> tick;
    std::string registers;
    /* Whether the thread was then switched out at once.  */
    bool is_preempted = false;
    /* The ticks that gave no trace.  The next trace stands for them.  */
    std::vector<live_sample> passed;
  };

  void note (const perf_record &) override;
  void end_window (double weight) override;
  void note_switch (const perf_record &);
  bool has_resumed (const live_sample &tick) const;
  void give_plain_samples (processor &);
  void pass (processor &, const live_sample &tick);
  void serve (processor &);
  void read_ticks (int cpu);

  std::unique_ptr<emulator> m_emulator;
  std::map<uint32_t, processor> m_processors;
  /* When each thread of this window was last switched in, and when records were
     last lost.  */
  std::unordered_map<uint32_t, uint64_t> m_resumed;
  uint64_t m_lost_at = 0;
  /* The median time from a tick to the switch, roughly.  */
  double m_usual_delay = 50000;

  /* The traces of this window, less their branches, and their ticks.  */
  std::vector<std::pair<thread_trace, unsigned>> m_traces;
  trace_statistics m_statistics;
  /* The ticks in all, and those that gave only a plain sample.  */
  uint64_t m_all_ticks = 0, m_plain_ticks = 0;

  /* Becomes readable when the readers are to end.  */
  descriptor m_ending;
  std::list<scoped_thread> m_readers;
};

} // namespace afdo

#endif
