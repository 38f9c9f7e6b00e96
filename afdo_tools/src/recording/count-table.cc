/* The hash table that samples are counted in.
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

#include "recording/count-table.h"

namespace afdo {

/* Make the table an empty one with SIZE slots.  */

void
count_table::allocate (size_t size)
{
  m_storage = huge_buffer (size * sizeof (slot));
  m_slots = reinterpret_cast<slot *> (m_storage.data ());
  std::uninitialized_value_construct_n (m_slots, size);
  m_size = size;
  m_shift = std::countl_zero (size) + 1;
  m_used = 0;
}

/* Add S, whose home is FIRST.  There must be room.  */

inline void
count_table::insert (const slot &s, size_t first)
{
  slot *slots = m_slots;
  for (size_t i = first;; i = (i + 1) & (m_size - 1))
    {
      slot &here = slots[i];
      if (here.high == s.high && here.low == s.low && here.count)
	{
	  here.count += s.count;
	  here.first_time = earlier (here.first_time, s.first_time);
	  /* Let the commoner key be the first that is tried.  */
	  if (i != first && here.count > slots[first].count)
	    std::swap (here, slots[first]);
	  return;
	}
      if (!here.count)
	{
	  here = s;
	  m_used += s.count != 0;
	  return;
	}
    }
}

void
count_table::flush ()
{
  if (m_used + batch_size > m_size / 4 * 3)
    grow ();
  const unsigned lead = 32, count = std::exchange (m_batched, 0);
  size_t homes[batch_size];
  for (unsigned i = 0; i < count + lead; i++)
    {
      if (i < count)
	{
	  homes[i] = home (m_batch[i]);
	  __builtin_prefetch (&m_slots[homes[i]], 1);
	}
      if (i >= lead)
	insert (m_batch[i - lead], homes[i - lead]);
    }
}

void
count_table::grow ()
{
  huge_buffer old_storage = std::move (m_storage);
  std::span<const slot> old (m_slots, m_size);
  allocate (2 * m_size);
  for (const slot &s : old)
    if (s.count)
      insert (s, home (s));
}

void
count_table::drain (std::vector<module_counts> &modules)
{
  flush ();
  auto widen
    = [] (uint32_t offset) { return offset == none ? outside : offset; };
  for (const slot &s : std::span<const slot> (m_slots, m_size))
    {
      if (!s.count)
	continue;
      address_counts &counts = modules[s.high >> 35].counts;
      uint64_t from = widen (s.high), to = widen (s.low >> 32),
	       end = widen (s.low);

      counts[s.high >> 32 & 7].push_back ({ from, to, s.count, s.first_time });
      if (end != outside)
	counts[executed_range].push_back ({ to, end, s.count, s.first_time });
    }
  m_storage = huge_buffer (0);
}

} // namespace afdo
