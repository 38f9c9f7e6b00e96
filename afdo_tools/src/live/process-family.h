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

#include "recording/perf-format.h"

#include <sys/types.h>

namespace afdo {

/* A process and all that it starts.  */

class process_family
{
public:
  /* ROOT is -1 for every process.  */
  explicit process_family (pid_t root);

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

  bool m_has_all;
  std::vector<bool> m_members;
  std::string m_ready, m_latest;
};

} // namespace afdo

#endif
