/* Writing a perf.data file.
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

#include "live/perf-writer.h"
#include "live/record-builder.h"

#include <sys/utsname.h>

namespace afdo {

/* Return what comes before the records.  */

std::string
perf_writer::start () const
{
  perf_file_header header = { perf_magic,
			      sizeof header,
			      m_attr.size + sizeof (perf_section),
			      {},
			      {},
			      {},
			      { 1 << feature_build_id | 1 << feature_arch } };
  header.attrs = { sizeof header, header.attr_size };
  header.data = { sizeof header + header.attr_size, m_data_size };
  std::string text;
  put (text, header);
  text.append (reinterpret_cast<const char *> (&m_attr), m_attr.size);
  put (text, perf_section ());
  return text;
}

perf_writer::perf_writer (const std::string &path, const perf_event_attr &attr)
  : m_file (path, 0600), m_attr (attr)
{
  /* A perf refuses an attribute larger than its own.  We need no later
     field.  */
  m_attr.size = PERF_ATTR_SIZE_VER5;
  m_file.write (start ());
  /* Learn now, not at the end, whether that can be done.  */
  m_file.rewrite_start (start ());
  /* It also takes a file with no records to be unfinished.  */
  write ("");
}

void
perf_writer::write (const std::string &records)
{
  std::string round;
  append_record (round, record_finished_round, 0, "");
  m_file.write (records);
  m_file.write (round);
  m_data_size += records.size () + round.size ();
}

void
perf_writer::finish (const std::string &build_ids)
{
  utsname system = {};
  uname (&system);
  const uint32_t size = 64;
  std::string arch;
  put (arch, size);
  arch.append (system.machine).resize (sizeof size + size);

  uint64_t offset = start ().size () + m_data_size + 2 * sizeof (perf_section);
  std::string table;
  put (table, perf_section{ offset, build_ids.size () });
  put (table, perf_section{ offset + build_ids.size (), arch.size () });
  m_file.write (table + build_ids + arch);
  m_file.rewrite_start (start ());
  m_file.commit ();
}

} // namespace afdo
