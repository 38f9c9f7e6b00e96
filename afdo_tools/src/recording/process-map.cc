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

#include "recording/process-map.h"
#include "recording/perf-format.h"

#include <map>

namespace afdo {

/* A digest is made after every so many mappings.  */
static const size_t digest_interval = 16;

/* Return how many mappings are in the digest that is made when there are COUNT,
   or 1 if none is.  That is the largest power of the interval that divides
   COUNT, so a few digests cover any history.  */

static size_t
digest_length (size_t count)
{
  size_t length = 1;
  while (count % (length * digest_interval) == 0)
    length *= digest_interval;
  return length;
}

/* Return how many of HISTORY had happened by TIME.  Narrow VALID to the
   times that give the same answer.  */

template <typename T>
size_t
process_map::count_until (const std::vector<timed<T>> &history, uint64_t time,
			  time_span &valid)
{
  size_t count = upper_index (history, time, &timed<T>::time);
  if (count)
    valid.from = std::max (valid.from, history[count - 1].time);
  if (count < history.size ())
    valid.until = std::min (valid.until, history[count].time);
  return count;
}

/* Return the address space that PID had at TIME, or no_index.  */

uint32_t
process_map::space_of (uint32_t pid, uint64_t time, time_span &valid) const
{
  auto found = m_processes.find (pid);
  if (found == m_processes.end ())
    return no_index;
  size_t count = count_until (found->second, time, valid);
  return count ? found->second[count - 1].value : no_index;
}

/* Give PID from TIME on an address space forked from PARENT, or an empty one
   if that is no_index.  Return its index.  */

uint32_t
process_map::start_space (uint32_t pid, uint64_t time, uint32_t parent)
{
  m_processes[pid].push_back ({ time, uint32_t (m_spaces.size ()) });
  m_spaces.push_back ({ parent, time, {}, {} });
  return m_spaces.size () - 1;
}

/* Give SPACE the digest that ends with its newest mapping.  */

void
process_map::add_digest (address_space &space)
{
  /* Keyed by their ends.  */
  std::map<uint64_t, mapping> visible;
  size_t count = space.mappings.size ();
  for (size_t i = count - digest_length (count); i < count; i++)
    {
      const mapping &next = space.mappings[i].value;
      auto old = visible.upper_bound (next.start);
      while (old != visible.end () && old->second.start < next.end)
	{
	  mapping below = old->second;
	  below.end = next.start;
	  if (below.start < below.end)
	    visible.emplace (below.end, below);
	  if (old->first > next.end)
	    old->second.start = next.end;
	  else
	    old = visible.erase (old);
	}
      visible.emplace (next.end, next);
    }
  space.digests.emplace_back ();
  space.digests.back ().append_range (std::views::values (visible));
}

/* Look for ADDRESS in MAPPINGS, which are in order and do not overlap.  Shrink
   RESULT to the one that has it, take its module and return true; or else
   shrink RESULT to the gap.  */

static bool
search_among (std::span<const mapping> mappings, uint64_t address,
	      mapping &result)
{
  size_t i = upper_index (mappings, address, &mapping::end);
  if (i < mappings.size () && mappings[i].start <= address)
    {
      const mapping &m = mappings[i];
      result = { std::max (result.start, m.start), std::min (result.end, m.end),
		 m.bias, m.module, m.kernel };
      return true;
    }
  if (i)
    result.start = std::max (result.start, mappings[i - 1].end);
  if (i < mappings.size ())
    result.end = std::min (result.end, mappings[i].start);
  return false;
}

/* Look for ADDRESS in SPACE as it was at TIME, from the newest mapping back.
   The kernel does not report unmapping, so a mapping lasts until another
   covers it.  Set RESULT and return as search_among does.  */

bool
process_map::search (uint32_t space, uint64_t time, uint64_t address,
		     mapping &result, time_span &valid) const
{
  time_span inherited = {};
  for (time_span *times = &valid; space != no_index; times = &inherited)
    {
      const address_space &s = m_spaces[space];
      for (size_t i = count_until (s.mappings, time, *times); i;
	   i -= digest_length (i))
	if (search_among (
	      i % digest_interval
		? std::span<const mapping> (&s.mappings[i - 1].value, 1)
		: s.digests[i / digest_interval - 1],
	      address, result))
	  return true;
      time = s.forked_at;
      space = s.parent;
    }
  return false;
}

mapping
process_map::find (uint32_t pid, uint64_t time, uint64_t address,
		   time_span &valid) const
{
  /* A recording of user mode may not map the kernel, but its addresses still
     show in branch stacks.  On a 64-bit machine they are the upper half.  */
  const uint64_t half = uint64_t (1) << 63;
  mapping result = { address & half, address < half ? half : UINT64_MAX, 0,
		     no_index, address >= half };
  if (!search (space_of (pid, time, valid), time, address, result, valid))
    search (space_of (kernel_pid, time, valid), time, address, result, valid);
  return result;
}

void
process_map::apply_map (const map_change &change)
{
  const mapping &next = change.mapped;
  time_span unused = {};
  uint32_t space = space_of (change.pid, change.time, unused);
  if (space == no_index)
    space = start_space (change.pid, change.time, no_index);

  /* Leave out what changes nothing, as in a process that keeps opening one
     library.  */
  mapping old = find (change.pid, change.time, next.start, unused);
  if (old.end >= next.end && old.module == next.module && old.bias == next.bias)
    return;

  /* Some programs copy their own text to anonymous huge pages at the same
     address.  The first mapping is the program's, which is never unloaded.  */
  std::vector<timed<mapping>> &mappings = m_spaces[space].mappings;
  if (next.module == no_index && !mappings.empty ()
      && m_spaces[space].parent == no_index
      && next.start >= mappings[0].value.start
      && next.end <= mappings[0].value.end)
    return;
  mappings.push_back ({ change.time, next });
  if (mappings.size () % digest_interval == 0)
    add_digest (m_spaces[space]);
}

void
process_map::settle (uint64_t time)
{
  stable_sort_by (m_pending, &map_change::time);
  size_t count = upper_index (m_pending, time, &map_change::time);
  for (const map_change &change : slice (m_pending, 0, count))
    {
      time_span unused = {};
      if (change.kind == map_change::map)
	apply_map (change);
      else if (change.kind == map_change::exec)
	start_space (change.pid, change.time, no_index);
      else
	start_space (change.pid, change.time,
		     space_of (change.parent, change.time, unused));
    }
  m_pending.erase (m_pending.begin (), m_pending.begin () + count);
}

uint32_t
process_map::sole_process () const
{
  if (m_processes.size () - m_processes.count (kernel_pid) == 1)
    for (uint32_t pid : std::views::keys (m_processes))
      if (pid != kernel_pid)
	return pid;
  return no_index;
}

} // namespace afdo
