/* Sources of live samples.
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

#ifndef AFDO_LIVE_SAMPLER_H
#define AFDO_LIVE_SAMPLER_H

#include "recording/perf-format.h"

#include <sys/types.h>

namespace afdo {

/* What is to be sampled.  */

struct sample_target
{
  /* Processes, with all that they have started and will start.  */
  std::vector<pid_t> pids;
  /* True if there is one, which is waiting for us before it calls exec.  */
  bool before_exec = false;
  /* If there are none, the directory of a control group, or else empty for the
     whole machine.  */
  std::string cgroup{};

  /* Return true if it takes events for the whole machine.  */
  bool is_wide () const { return pids.empty (); }

  /* Return the processes that it has now.  */
  std::vector<pid_t> processes () const;
};

/* Produces perf records with the fields of live_sample_type.  */

class sampler
{
public:
  virtual ~sampler () = default;

  /* Describes the records.  */
  virtual const perf_event_attr &attr () const = 0;

  /* Call START, which has the child PID run its program, and take care to
     sample that even if it ends at once.  */
  virtual void trace_start (pid_t /* pid */,
			    const std::function<void ()> &start)
  {
    start ();
  }

  /* Append to OUT the records made since the last call.  */
  virtual void collect (std::string &out) = 0;

  /* Return the nanoseconds until collect should be called again.  */
  virtual uint64_t pause () const { return 10000000; }

  /* Stop sampling.  One more call of collect gives all that is left.  */
  virtual void stop () {}

  /* Tell the user what there is to know of the quality of the samples.  */
  virtual void report () const {}
};

/* Return the attributes of an event of TYPE and CONFIG that is sampled every
   PERIOD in user mode, with the records that say what is mapped.  */
perf_event_attr live_attr (uint32_t type, uint64_t config, uint64_t period);

/* Return ATTR, changed to have the user-mode branch history.  */
perf_event_attr with_branch_stack (perf_event_attr attr);

} // namespace afdo

#endif
