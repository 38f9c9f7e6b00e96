/* Picking out the records of a process and its descendants.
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

#ifndef AFDO_LIVE_PROCESS_FAMILY_H
#define AFDO_LIVE_PROCESS_FAMILY_H

#include "live/sampler.h"

#include <set>

namespace afdo {

/* The processes of a target, as they come and go.  */

class process_family
{
public:
  explicit process_family (const sample_target &target);

  bool contains (uint32_t pid) const
  {
    return m_has_all || (pid < m_members.size () && m_members[pid]);
  }

  /* Learn of the forks in RECORDS, which have live_sample_type and come from
     the buffers of all processors.  */
  void add (const std::string &records);

  /* Append to OUT those records that were added before the last call and are not
     of other processes.  A later one may be of a process whose fork was written
     to a buffer just after we had read that.  */
  void take (std::string &out);

private:
  void set (uint32_t pid, bool is_member);

  void read_cgroup (std::string &out);

  bool m_has_all;
  std::string m_cgroup;
  /* When the control group was last read, and who was then in it or has been
     started in it since.  */
  uint64_t m_read_at = 0;
  std::set<pid_t> m_listed;
  std::vector<bool> m_members;
  std::string m_ready, m_latest;
};

/* Keeps of another's records those of a control group.  The kernel could do that,
   but not for a group that is removed and made again, as a service's is.  */

class cgroup_sampler : public sampler
{
public:
  cgroup_sampler (std::unique_ptr<sampler> wide, const sample_target &target)
    : m_wide (std::move (wide)), m_family (target)
  {
  }

  const perf_event_attr &attr () const override { return m_wide->attr (); }
  void collect (std::string &out) override;
  void stop () override { m_wide->stop (); }

private:
  std::unique_ptr<sampler> m_wide;
  process_family m_family;
};

} // namespace afdo

#endif
