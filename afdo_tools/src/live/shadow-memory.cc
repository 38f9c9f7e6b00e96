/* A private copy of another process's memory.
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

#include "live/shadow-memory.h"

#include <sys/uio.h>

namespace afdo {

/* The most pages that are copied.  */
static const size_t page_limit = 1024;

void
shadow_memory::reset (pid_t tid)
{
  m_tid = tid;
  m_used = 0;
  std::fill (std::begin (m_recent), std::end (m_recent), nullptr);
}

/* Return the page with ADDRESS, or null if it cannot be had.  */

shadow_memory::page *
shadow_memory::page_at (uint64_t address)
{
  uint64_t number = address / page_size;
  page *&recent = m_recent[number % ARRAY_SIZE (m_recent)];
  if (!recent || recent->number != number)
    {
      /* If the slot is free, no such page has been seen.  */
      size_t i = recent ? 0 : m_used;
      while (i < m_used && m_pages[i]->number != number)
	i++;
      if (i == page_limit)
	return nullptr;
      if (i == m_pages.size ())
	m_pages.push_back (std::make_unique<page> ());
      recent = m_pages[i].get ();
      if (i == m_used)
	{
	  m_used++;
	  iovec local = { recent->data, page_size };
	  // NOLINTNEXTLINE(performance-no-int-to-ptr)
	  void *start = reinterpret_cast<void *> (number * page_size);
	  iovec remote = { start, page_size };
	  recent->number = number;
	  recent->has_unknown = false;
	  recent->present
	    = process_vm_readv (m_tid, &local, 1, &remote, 1, 0) == page_size;
	}
    }
  return recent->present ? recent : nullptr;
}

uint64_t
shadow_memory::read (uint64_t address, void *data, size_t size)
{
  size_t offset = address % page_size,
	 here = std::min (size, page_size - offset);
  uint64_t known = here < size
		     ? read (address + here,
			     static_cast<uint8_t *> (data) + here, size - here)
			 << here
		     : 0;
  page *p = page_at (address);
  if (!p)
    return known;
  memcpy (data, p->data + offset, here);
  known |= low_bits (here);
  for (size_t i = 0; p->has_unknown && i < here; i++)
    known &= ~(uint64_t (p->unknown[offset + i]) << i);
  return known;
}

bool
shadow_memory::write (uint64_t address, const void *data, size_t size,
		      uint64_t known)
{
  size_t offset = address % page_size,
	 here = std::min (size, page_size - offset);
  page *p = page_at (address);
  if (!p)
    return false;
  memcpy (p->data + offset, data, here);
  if (!p->has_unknown && (~known & low_bits (here)))
    {
      p->has_unknown = true;
      std::fill (std::begin (p->unknown), std::end (p->unknown), false);
    }
  for (size_t i = 0; p->has_unknown && i < here; i++)
    p->unknown[offset + i] = !(known >> i & 1);
  return here == size
	 || write (address + here, static_cast<const uint8_t *> (data) + here,
		   size - here, known >> here);
}

} // namespace afdo
