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

#include "emulator/shadow-memory.h"

namespace afdo {

/* The most pages that are copied.  */
static const size_t page_limit = 1024;

void
shadow_memory::reset (process_memory &source)
{
  m_source = &source;
  source.refresh ();
  m_used = 0;
  m_recent.fill (nullptr);
}

shadow_memory::page *
shadow_memory::find_page (uint64_t number)
{
  page *&recent = m_recent[number % m_recent.size ()];
  /* If the slot is free, no such page has been seen.  */
  size_t i = recent ? 0 : m_used;
  while (i < m_used && m_pages[i].number != number)
    i++;
  if (i == page_limit)
    return nullptr;
  recent = i < m_pages.size () ? &m_pages[i] : &m_pages.emplace_back ();
  if (i == m_used)
    {
      m_used++;
      recent->number = number;
      recent->kind = m_source->read (number, recent->data);
      recent->has_unknown = recent->kind == page_kind::absent;
      if (recent->has_unknown)
	recent->unknown.fill (true);
    }
  return recent;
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
  memcpy (data, &p->data[offset], here);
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
  memcpy (&p->data[offset], data, here);
  if (!p->has_unknown && (~known & low_bits (here)))
    {
      p->has_unknown = true;
      p->unknown.fill (false);
    }
  for (size_t i = 0; p->has_unknown && i < here; i++)
    p->unknown[offset + i] = !(known >> i & 1);
  return here == size
	 || write (address + here, static_cast<const uint8_t *> (data) + here,
		   size - here, known >> here);
}

} // namespace afdo
