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

#ifndef AFDO_EMULATOR_SHADOW_MEMORY_H
#define AFDO_EMULATOR_SHADOW_MEMORY_H

#include "emulator/process-memory.h"

#include <deque>

namespace afdo {

/* Return the mask of SIZE known bytes, or a value of SIZE one bits.  */

inline uint64_t
low_bits (size_t size)
{
  return size >= 64 ? UINT64_MAX : (uint64_t (1) << size) - 1;
}

/* Copies pages as they are first used.  Writes change only the copy.  Each byte
   is known or unknown; in a mask of them, bit I is set if byte I is known.  The
   bytes of an absent page are unknown until they are written.  */

class shadow_memory
{
public:
  /* The most bytes that can be read or written at once.  */
  static constexpr size_t widest = 64;

  struct page
  {
    uint64_t number;
    page_kind kind;
    /* UNKNOWN has no meaning until this is set.  */
    bool has_unknown;
    std::array<uint8_t, page_size> data;
    std::array<bool, page_size> unknown;
  };

  /* Forget everything, and read from SOURCE from now on.  */
  void reset (process_memory &source);

  /* Return the number of pages that have been used since then.  */
  size_t pages_used () const { return m_used; }

  /* Return the page with ADDRESS, or null if there is no room for it.  */
  page *page_at (uint64_t address)
  {
    page *recent = m_recent[address / page_size % m_recent.size ()];
    return recent && recent->number == address / page_size
	     ? recent
	     : find_page (address / page_size);
  }

  /* Return where the 8 bytes at ADDRESS are, if they are in a page that is
     wholly known.  Most accesses can take this short cut.  */
  uint8_t *known_word (uint64_t address)
  {
    page *p = page_at (address);
    return p && !p->has_unknown && address % page_size <= page_size - 8
	     ? &p->data[address % page_size]
	     : nullptr;
  }

  /* Copy SIZE bytes at ADDRESS to DATA, and return their mask.  */
  uint64_t read (uint64_t address, void *data, size_t size);

  /* Copy SIZE bytes with the mask KNOWN from DATA to ADDRESS.  Return false if
     there is no room for them.  */
  bool write (uint64_t address, const void *data, size_t size, uint64_t known);

private:
  page *find_page (uint64_t number);

  process_memory *m_source = nullptr;
  /* The first M_USED are in use.  */
  std::deque<page> m_pages;
  size_t m_used = 0;
  /* Pages by the low bits of their numbers.  */
  std::array<page *, 512> m_recent = {};
};

} // namespace afdo

#endif
