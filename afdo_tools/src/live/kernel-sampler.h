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

#include <map>

namespace afdo {

/* Return a descriptor for the event ATTR of PID on CPU, or -1.  */
int open_event (perf_event_attr attr, pid_t pid, int cpu);

/* Reads what the kernel writes for one event.  */

class kernel_sampler : public sampler
{
public:
  /* Start sampling TARGET with ATTR.  HAS_TRACE says that the event writes Arm
     SPE records to a buffer of its own.  */
  kernel_sampler (const perf_event_attr &attr, sample_target target,
		  bool has_trace = false);
  kernel_sampler (const kernel_sampler &) = delete;
  kernel_sampler &operator= (const kernel_sampler &) = delete;
  ~kernel_sampler () override;

  /* Return why sampling could not start, as an errno value, or 0.  */
  int error () const { return m_error; }

  const perf_event_attr &attr () const override { return m_attr; }
  void collect (std::string &out) override;

private:
  /* The buffer of one processor.  */
  struct ring
  {
    int descriptor;
    perf_event_mmap_page *header;
    size_t size;
    uint8_t *trace;
  };

  int open (pid_t tid, int cpu);
  int map_ring (int descriptor, int cpu);
  void describe_trace ();

  perf_event_attr m_attr;
  bool m_has_trace;
  int m_error = 0;
  std::vector<int> m_descriptors;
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
