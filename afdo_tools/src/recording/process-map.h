/* What each process had mapped, at each time.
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

#ifndef AFDO_RECORDING_PROCESS_MAP_H
#define AFDO_RECORDING_PROCESS_MAP_H

#include "support/system.h"

#include <unordered_map>

namespace afdo {

/* Addresses from START up to but not including END that show the file MODULE,
   or no file if that is no_index.  An address less BIAS is an offset.  */

struct mapping
{
  uint64_t start;
  uint64_t end;
  uint64_t bias;
  uint32_t module;
  bool kernel;
};

/* A change to the address space of PID.  */

struct map_change
{
  enum kind_type
  {
    map,
    fork,
    exec
  };

  uint64_t time;
  kind_type kind;
  uint32_t pid;
  /* For a fork.  */
  uint32_t parent;
  /* For a map.  It is not empty.  */
  mapping mapped;
};

/* The times from FROM up to but not including UNTIL.  */

struct time_span
{
  uint64_t from;
  uint64_t until;
};

/* The history of every address space.  Keeping it whole lets samples be
   looked up in any order and on any thread.  A forked process refers to its
   parent's history instead of copying it.  */

class process_map
{
public:
  /* Note CHANGE, which takes effect at the next call to settle.  */
  void add (const map_change &change) { m_pending.push_back (change); }

  /* Apply, in order of time, the changes made no later than TIME.  */
  void settle (uint64_t time = UINT64_MAX);

  /* Return what PID had around ADDRESS at TIME.  Narrow VALID to times at
     which the answer is the same.  */
  mapping find (uint32_t pid, uint64_t time, uint64_t address,
		time_span &valid) const;

  bool has_process (uint32_t pid) const
  {
    return pid != no_index && m_processes.contains (pid);
  }

  /* Return the pid of the only process, or no_index.  */
  uint32_t sole_process () const;

private:
  template <typename T>
  struct timed
  {
    uint64_t time;
    T value;
  };

  /* The mappings made between a fork or exec and the next.  */
  struct address_space
  {
    uint32_t parent;
    uint64_t forked_at;
    std::vector<timed<mapping>> mappings;
    /* A process that generates code can make a great many.  So now and then,
       what the last few leave visible is kept too, in order of address.  */
    std::vector<std::vector<mapping>> digests;
  };

  template <typename T>
  static size_t count_until (const std::vector<timed<T>> &, uint64_t,
			     time_span &);
  uint32_t space_of (uint32_t pid, uint64_t time, time_span &) const;
  uint32_t start_space (uint32_t pid, uint64_t time, uint32_t parent);
  static void add_digest (address_space &);
  bool search (uint32_t space, uint64_t time, uint64_t address, mapping &,
	       time_span &) const;
  void apply_map (const map_change &);

  std::vector<map_change> m_pending;
  std::vector<address_space> m_spaces;
  /* The address spaces that each pid has named; pids are reused.  */
  std::unordered_map<uint32_t, std::vector<timed<uint32_t>>> m_processes;
};

} // namespace afdo

#endif
