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

#include <sys/mman.h>
#include <unistd.h>

namespace afdo {

void
count_table::grow ()
{
  std::vector<slot> old;
  old.swap (m_slots);
  /* Probes are all over the table, and with small pages most would miss the
     TLB.  */
  m_slots.reserve (old.size () * 2);
  uintptr_t start = reinterpret_cast<uintptr_t> (m_slots.data ());
  madvise (reinterpret_cast<char *> (m_slots.data ()) - start % getpagesize (),
	   m_slots.capacity () * sizeof (slot), MADV_HUGEPAGE);
  m_slots.resize (old.size () * 2);
  m_shift--;
  m_used = 0;
  for (const slot &s : old)
    if (s.count)
      insert (s);
}

void
count_table::drain (std::vector<module_counts> &modules)
{
  for (const slot &queued : m_queue)
    if (queued.count)
      insert (queued);
  auto widen
    = [] (uint32_t offset) { return offset == none ? outside : offset; };
  for (const slot &s : m_slots)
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
  m_slots = std::vector<slot> ();
}

} // namespace afdo
