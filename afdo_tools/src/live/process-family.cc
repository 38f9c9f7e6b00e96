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

#include "live/process-family.h"
#include "live/record-builder.h"
#include "support/timer.h"

namespace afdo {

/* The nanoseconds for which a process that is moved into a control group, or out
   of it, may go unnoticed.  */
static const uint64_t cgroup_interval = 200000000;

std::vector<pid_t>
sample_target::processes () const
{
  if (!cgroup.empty ())
    return cgroup_processes (cgroup);
  if (is_wide ())
    return all_processes ();
  return before_exec ? pids : with_descendants (pids);
}

process_family::process_family (const sample_target &target)
  : m_has_all (target.is_wide () && target.cgroup.empty ()),
    m_cgroup (target.cgroup)
{
  /* Those of a control group are described as they are found.  */
  if (!target.is_wide ())
    for (pid_t pid : target.processes ())
      set (pid, true);
}

/* Learn who has joined or left the control group.  Append to OUT what the
   newcomers have mapped.  */

void
process_family::read_cgroup (std::string &out)
{
  /* The first reading stands for all the time before it.  */
  uint64_t time = m_read_at ? clock_time () : 0;
  m_read_at = clock_time ();
  std::set<pid_t> now (std::from_range, cgroup_processes (m_cgroup));
  for (pid_t pid : now)
    if (!m_listed.contains (pid))
      {
	set (pid, true);
	append_process (out, pid, code_mappings (pid), time);
      }
  /* One that has ended may yet have records on their way.  */
  for (pid_t pid : m_listed)
    if (!now.contains (pid) && !has_ended (pid))
      set (pid, false);
  m_listed = std::move (now);
}

void
process_family::set (uint32_t pid, bool is_member)
{
  if (is_member && pid >= m_members.size ())
    m_members.resize (pid + 1);
  if (pid < m_members.size ())
    m_members[pid] = is_member;
}

void
process_family::add (const std::string &records)
{
  struct fork_body
  {
    uint32_t pid, parent, tid, parent_tid;
    uint64_t time;
  };
  /* Go over the last batch again, in case it had a fork's child fork in turn.  */
  std::vector<fork_body> forks;
  for (bytes rest : { bytes_of (m_latest), bytes_of (records) })
    for (perf_record record; take_record (rest, record);)
      if (record.type == PERF_RECORD_FORK)
	forks.push_back (load<fork_body> (record.body.data ()));
  std::ranges::sort (forks, {}, &fork_body::time);
  for (const fork_body &fork : forks)
    if (fork.pid != fork.parent)
      {
	set (fork.pid, contains (fork.parent));
	if (!m_cgroup.empty () && contains (fork.pid))
	  m_listed.insert (fork.pid);
      }
  m_ready += std::exchange (m_latest, records);
}

void
process_family::take (std::string &out)
{
  if (!m_cgroup.empty ()
      && (!m_read_at || clock_time () - m_read_at >= cgroup_interval))
    read_cgroup (out);
  bytes rest = bytes_of (m_ready);
  size_t start = 0;
  for (perf_record record; take_record (rest, record);
       start = m_ready.size () - rest.size ())
    if (record.type == PERF_RECORD_LOST
	|| contains (record.type == PERF_RECORD_SAMPLE
		       ? load<live_sample> (record.body.data ()).pid
		       : cursor (record.body).u32 ()))
      out.append (m_ready, start, m_ready.size () - rest.size () - start);
  m_ready.clear ();
}

void
cgroup_sampler::collect (std::string &out)
{
  /* The second reading makes all of the first ready.  */
  for (int i = 0; i < 2; i++)
    {
      std::string records;
      m_wide->collect (records);
      m_family.add (records);
    }
  m_family.take (out);
}

} // namespace afdo
