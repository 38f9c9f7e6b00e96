/* Sampling with perf_event_open.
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

#ifndef AFDO_LIVE_KERNEL_SAMPLER_H
#define AFDO_LIVE_KERNEL_SAMPLER_H

#include "live/sampler.h"
#include "support/descriptor.h"

#include <map>

namespace afdo {

/* Return a descriptor for the event ATTR of PID on CPU.  */
descriptor open_event (perf_event_attr attr, pid_t pid, int cpu);

/* Reads what the kernel writes for one event.  */

class kernel_sampler : public sampler
{
public:
  /* Start sampling TARGET with ATTR.  HAS_TRACE says that the event writes Arm
     SPE records to a buffer of its own.  */
  kernel_sampler (const perf_event_attr &attr, const sample_target &target,
		  bool has_trace = false);
  kernel_sampler (const kernel_sampler &) = delete;
  kernel_sampler &operator= (const kernel_sampler &) = delete;
  ~kernel_sampler () override;

  /* Return why sampling could not start, as an errno value, or 0.  */
  int error () const { return m_error; }

  const perf_event_attr &attr () const override { return m_attr; }
  void collect (std::string &out) override;
  void stop () override { enable (false); }

  /* Turn the event on or off, in all the threads that have inherited it.  */
  void enable (bool on);

  /* Replace the events of the target's threads by ones for the whole machine,
     with the same buffers.  They wake a reader after WAKEUP_EVENTS samples.
     Return false, changing nothing, if we may not.  */
  bool widen (unsigned wakeup_events);
  bool is_wide () const { return m_is_wide; }

  /* Return the processors that have buffers, and for CPU a descriptor that poll
     finds readable after the attribute's wakeup_events.  */
  auto cpus () const { return std::views::keys (m_rings); }
  int descriptor_of (int cpu) const { return m_rings.at (cpu).descriptor; }

private:
  /* The buffer of one processor.  */
  struct ring
  {
    int descriptor;
    perf_event_mmap_page *header;
    size_t size;
    uint8_t *trace;
  };

  int open (const perf_event_attr &, pid_t tid, int cpu,
	    std::vector<descriptor> &opened);
  bool open_wide ();
  int map_ring (int descriptor, int cpu);
  void describe_trace ();

  perf_event_attr m_attr;
  bool m_has_trace;
  bool m_enabled = true;
  /* Whether the events are for the whole machine.  */
  bool m_is_wide;
  int m_error = 0;
  std::vector<descriptor> m_events;
  /* For software events, the buffers belong to these, which count nothing.
     Polling an event whose thread has ended would fail at once.  */
  std::vector<descriptor> m_anchors;
  std::map<int, ring> m_rings;
  /* Records to give out before the kernel's.  */
  std::string m_preface;
};

/* Append to OUT the bytes of the circular BUFFER from TAIL up to HEAD, which
   count all the bytes ever written.  */
void append_from_ring (std::string &out, bytes buffer, uint64_t tail,
		       uint64_t head);

} // namespace afdo

#endif
