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

namespace afdo {

process_family::process_family (pid_t root) : m_has_all (root < 0)
{
  if (!m_has_all)
    set (root, true);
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
    set (fork.pid, contains (fork.parent));
  m_ready += std::exchange (m_latest, records);
}

void
process_family::take (std::string &out)
{
  bytes rest = bytes_of (m_ready);
  size_t start = 0;
  for (perf_record record; take_record (rest, record);
       start = m_ready.size () - rest.size ())
    if (record.type == PERF_RECORD_LOST
	|| contains (cursor (record.body).u32 ()))
      out.append (m_ready, start, m_ready.size () - rest.size () - start);
  m_ready.clear ();
}

} // namespace afdo
