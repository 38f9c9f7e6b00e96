/* Reading another process's memory without disturbing it.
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

#ifndef AFDO_EMULATOR_PROCESS_MEMORY_H
#define AFDO_EMULATOR_PROCESS_MEMORY_H

#include "support/descriptor.h"

#include <array>
#include <sys/types.h>

namespace afdo {

constexpr size_t page_size = 4096;

enum class page_kind : uint8_t
{
  /* Not mapped, or not in memory.  */
  absent,
  /* As it is in a file.  */
  file,
  anonymous
};

/* The address space that a thread has now; exec gives it another.  */

class process_memory
{
public:
  /* Read from thread TID.  Unless MAY_FAULT, take pages that it would have to
     fault in as absent.  */
  process_memory (pid_t tid, bool may_fault);

  /* Return 0 if it can be read, or else an errno value.  */
  int error () const { return m_error; }

  /* Note that the process may have run since the last read.  */
  void refresh () { m_groups.fill ({}); }

  /* Copy page NUMBER to DATA, unless it is absent.  */
  page_kind read (uint64_t number, std::span<uint8_t, page_size> data);

private:
  /* Entries of the page map.  Eight cost little more to read than one.  */
  struct page_group
  {
    static constexpr size_t size = 8;
    std::optional<uint64_t> number;
    std::array<uint64_t, size> entries;
  };

  page_kind kind_of (uint64_t number);

  descriptor m_memory, m_page_map;
  int m_error = 0;
  std::array<page_group, 32> m_groups = {};
};

} // namespace afdo

#endif
