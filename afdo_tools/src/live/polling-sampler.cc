/* Ticks for machines that forbid perf_event_open.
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

#include "live/polling-sampler.h"
#include "live/record-builder.h"
#include "support/timer.h"

namespace afdo {

polling_sampler::polling_sampler (std::vector<pid_t> pids, uint64_t period)
  : m_attr (live_attr (PERF_TYPE_SOFTWARE, PERF_COUNT_SW_CPU_CLOCK, period)),
    m_pids (std::move (pids)), m_last_time (clock_time ())
{
}

/* Append to OUT samples of PERIOD for PID and its descendants, and their
   mappings if those have changed.  Note the mappings in DESCRIBED.  */

void
polling_sampler::poll (pid_t pid, uint64_t period, std::string &out,
		       std::map<pid_t, std::string> &described)
{
  std::string &description = described[pid] = m_described[pid];
  bool checked = false;
  for (pid_t tid : threads_of (pid))
    {
      for (pid_t child : children_of (pid, tid))
	if (!described.contains (child))
	  poll (child, period, out, described);
      if (thread_status (tid).state != 'R')
	continue;
      if (!std::exchange (checked, true))
	{
	  std::vector<code_mapping> mappings = code_mappings (tid);
	  std::string now;
	  append_process (now, pid, mappings, 0);
	  if (std::exchange (description, now) != now)
	    append_process (out, pid, mappings, clock_time ());
	}
      append_sample (out, { 0, uint32_t (pid), uint32_t (tid), clock_time (), 0,
			    0, period });
    }
}

void
polling_sampler::collect (std::string &out)
{
  uint64_t period = (clock_time () - m_last_time) / m_attr.sample_period
		    * m_attr.sample_period;
  if (!period)
    return;
  m_last_time += period;
  std::map<pid_t, std::string> described;
  for (pid_t pid : m_pids)
    if (!described.contains (pid))
      poll (pid, period, out, described);
  m_described = std::move (described);
}

} // namespace afdo
