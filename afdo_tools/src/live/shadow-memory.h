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

#ifndef AFDO_LIVE_SHADOW_MEMORY_H
#define AFDO_LIVE_SHADOW_MEMORY_H

#include "support/system.h"

#include <sys/types.h>

namespace afdo {

/* Copies pages as they are first used.  Writes change only the copy.  Each byte
   is known or unknown; in a mask of them, bit I is set if byte I is known.  */

class shadow_memory
{
public:
  /* The most bytes that can be read or written at once.  */
  static constexpr size_t widest = 64;

  /* Forget everything, and read from thread TID from now on.  */
  void reset (pid_t tid);

  /* Copy SIZE bytes at ADDRESS to DATA, and return their mask.  */
  uint64_t read (uint64_t address, void *data, size_t size);

  /* Copy SIZE bytes with the mask KNOWN from DATA to ADDRESS.  Return false if
     there is no memory there.  */
  bool write (uint64_t address, const void *data, size_t size, uint64_t known);

private:
  static constexpr size_t page_size = 4096;

  struct page
  {
    uint64_t number;
    bool present;
    /* UNKNOWN has no meaning until this is set.  */
    bool has_unknown;
    uint8_t data[page_size];
    bool unknown[page_size];
  };

  page *page_at (uint64_t address);

  pid_t m_tid = 0;
  /* The first M_USED are in use.  */
  std::vector<std::unique_ptr<page>> m_pages;
  size_t m_used = 0;
  /* Pages by the low bits of their numbers.  */
  page *m_recent[128] = {};
};

/* Return the mask of SIZE known bytes, or a value of SIZE one bits.  */

inline uint64_t
low_bits (size_t size)
{
  return size >= 64 ? UINT64_MAX : (uint64_t (1) << size) - 1;
}

} // namespace afdo

#endif
