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

#ifndef AFDO_LIVE_POLLING_SAMPLER_H
#define AFDO_LIVE_POLLING_SAMPLER_H

#include "live/sampler.h"

#include <map>

namespace afdo {

/* Looks in /proc for the threads that are running, and gives a sample with no
   address for each.  */

class polling_sampler : public sampler
{
public:
  /* Watch PIDS and their descendants.  A sample's period is a multiple of
     PERIOD.  */
  polling_sampler (std::vector<pid_t> pids, uint64_t period);

  const perf_event_attr &attr () const override { return m_attr; }
  void collect (std::string &out) override;

private:
  void poll (pid_t pid, uint64_t period, std::string &out,
	     std::map<pid_t, std::string> &described);

  perf_event_attr m_attr;
  std::vector<pid_t> m_pids;
  uint64_t m_last_time;
  /* For each process, the records that last described it.  */
  std::map<pid_t, std::string> m_described;
};

} // namespace afdo

#endif
