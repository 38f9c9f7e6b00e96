/* Making perf records of our own.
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

#include "live/record-builder.h"

#include <sys/mman.h>

namespace afdo {

/* Append TEXT and its NUL to BODY, with padding to a multiple of 8 bytes.  */

static void
put_string (std::string &body, const std::string &text)
{
  body.append (text).append (8 - text.size () % 8, '\0');
}

void
append_record (std::string &out, uint32_t type, uint16_t misc, std::string body)
{
  body.append (-body.size () % 8, '\0');
  put (out,
       perf_event_header{
	 type, misc, uint16_t (sizeof (perf_event_header) + body.size ()) });
  out += body;
}

void
append_process (std::string &out, pid_t pid,
		const std::vector<code_mapping> &mappings, uint64_t time)
{
  /* The ids start each record, and the trailer that live_sample_type asks
     for.  */
  std::string ids;
  put (ids, pid);
  put (ids, pid);
  std::string trailer = ids;
  put (trailer, time);
  trailer.append (8, '\0');

  std::string body = ids;
  put_string (body, thread_status (pid).name);
  append_record (out, PERF_RECORD_COMM, PERF_RECORD_MISC_COMM_EXEC,
		 body + trailer);
  for (const code_mapping &m : mappings)
    {
      body = ids;
      for (uint64_t field : { m.start, m.end - m.start, m.offset })
	put (body, field);
      put (body, m.file);
      put<uint32_t> (body, PROT_READ | PROT_EXEC);
      put<uint32_t> (body, MAP_PRIVATE);
      put_string (body, m.path);
      append_record (out, PERF_RECORD_MMAP2, PERF_RECORD_MISC_USER,
		     body + trailer);
    }
}

std::string
build_id_bytes (const std::string &build_id)
{
  std::string id;
  for (size_t i = 0; i < std::min (build_id.size () / 2, perf_build_id_size);
       i++)
    id += char (std::stoi (build_id.substr (2 * i, 2), nullptr, 16));
  return id;
}

void
append_build_id (std::string &out, const std::string &path,
		 const std::string &build_id)
{
  std::string body;
  put (body, kernel_pid);
  std::string id = build_id_bytes (build_id);
  body.append (id)
    .append (perf_build_id_size - id.size (), '\0')
    .append (1, char (id.size ()))
    .append (3, '\0');
  put_string (body, path);
  append_record (out, record_build_id,
		 PERF_RECORD_MISC_USER | misc_build_id_size, body);
}

void
append_sample (std::string &out, const live_sample &sample)
{
  std::string body;
  put (body, sample);
  append_record (out, PERF_RECORD_SAMPLE, PERF_RECORD_MISC_USER, body);
}

void
append_stacks (std::string &out, live_sample sample,
	       std::span<const branch_entry> branches)
{
  do
    {
      std::span<const branch_entry> stack = slice (branches, 0, stack_depth);
      if (!stack.empty ())
	sample.ip = stack.back ().to;
      put (out, perf_event_header{ PERF_RECORD_SAMPLE, PERF_RECORD_MISC_USER,
				   uint16_t (sizeof (perf_event_header)
					     + sizeof sample + sizeof (uint64_t)
					     + stack.size_bytes ()) });
      put (out, sample);
      put<uint64_t> (out, stack.size ());
      std::array<branch_entry, stack_depth> newest_first;
      std::ranges::reverse_copy (stack, newest_first.begin ());
      out.append (reinterpret_cast<const char *> (newest_first.data ()),
		  stack.size_bytes ());
      branches = slice (branches, stack_depth - 1);
    }
  while (branches.size () > 1);
}

} // namespace afdo
