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

/* Reading a page that is not in memory would fault it in: from a file, from
   swap, or from the program's own userfaultfd handler.  So the page map is
   asked first.  That also shows the memory of devices as absent.

   The page is then read through /proc/PID/mem.  Unlike process_vm_readv, that
   never waits for a userfaultfd handler, and does not pin the page, which would
   undo its sharing with a parent process.  */

#include "emulator/process-memory.h"
#include "emulator/emulator.h"
#include "support/text.h"

#include <fcntl.h>

namespace afdo {

/* Bits of an entry in /proc/PID/pagemap.  */
static const uint64_t present_bit = uint64_t (1) << 63, file_bit = uint64_t (1)
								   << 61;

process_memory::process_memory (pid_t tid, bool may_fault)
{
  auto open_entry = [&] (const char *name) {
    descriptor file (
      open (format ("/proc/%d/%s", tid, name).c_str (), O_RDONLY | O_CLOEXEC));
    if (!file)
      m_error = errno;
    return file;
  };
  m_memory = open_entry ("mem");
  if (!may_fault)
    m_page_map = open_entry ("pagemap");
}

page_kind
process_memory::kind_of (uint64_t number)
{
  if (!m_page_map)
    return page_kind::anonymous;
  uint64_t first = number - number % page_group::size;
  page_group &group = m_groups[first / page_group::size % m_groups.size ()];
  if (group.number != first)
    {
      group = { first, {} };
      if (pread (m_page_map.get (), group.entries.data (), sizeof group.entries,
		 first * sizeof (uint64_t))
	  < 0)
	return page_kind::absent;
    }
  uint64_t entry = group.entries[number - first];
  return !(entry & present_bit) ? page_kind::absent
	 : entry & file_bit	? page_kind::file
				: page_kind::anonymous;
}

page_kind
process_memory::read (uint64_t number, std::span<uint8_t, page_size> data)
{
  page_kind kind = kind_of (number);
  if (kind == page_kind::absent
      || pread (m_memory.get (), data.data (), page_size, number * page_size)
	   != page_size)
    return page_kind::absent;
  return kind;
}

int
check_memory_access (pid_t pid, emulator_options options)
{
  return process_memory (pid, options.may_fault).error ();
}

} // namespace afdo
