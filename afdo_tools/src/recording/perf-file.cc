/* The container of a perf recording.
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

#include "recording/perf-file.h"
#include "support/diagnostic.h"
#include "support/parallel.h"

#include <mutex>

namespace afdo {

/* How much of a file is read before its pages are given back.  */
static const size_t release_interval = 16 << 20;

bool
is_perf_data (bytes data)
{
  uint64_t magic = cursor (data).u64 ();
  return magic == perf_magic || magic == std::byteswap (perf_magic);
}

std::vector<std::string>
thread_files (const std::string &path)
{
  std::vector<std::string> files;
  for (std::string next; is_regular_file (
	 next
	 = format ("%sdata.%zu", directory_of (path).c_str (), files.size ()));)
    files.push_back (next);
  return files;
}

static bool
has_feature (const perf_file_header &header, unsigned feature)
{
  return header.features[feature / 64] >> feature % 64 & 1;
}

void
perf_file::read_attributes (const perf_file_header &header,
			    survey &context) const
{
  bytes all = m_file.contents ();
  cursor in (slice (all, header.attrs.offset, header.attrs.size));
  /* Only in a damaged file do the lists of ids add up to more.  */
  uint64_t id_budget = all.size ();
  while (header.attr_size > sizeof (perf_section)
	 && in.left () >= header.attr_size)
    {
      bytes attr = in.take (header.attr_size - sizeof (perf_section));
      perf_section ids = { in.u64 (), in.u64 () };
      bytes id_data = slice (all, ids.offset, std::min (ids.size, id_budget));
      id_budget -= id_data.size ();
      context.add_event (attr, id_data);
    }
  if (context.events.events.empty ())
    fatal (_ ("%s: the header is damaged and lists no events; record again"),
	   m_file.name ());
}

void
perf_file::read_features (const perf_file_header &header, survey &context)
{
  bytes all = m_file.contents ();
  cursor table (slice (slice (all, header.data.offset), header.data.size));
  for (unsigned feature = 0; feature < 8 * sizeof header.features; feature++)
    if (has_feature (header, feature))
      {
	perf_section section = { table.u64 (), table.u64 () };
	bytes data = slice (all, section.offset, section.size);
	m_incomplete |= table.failed () || data.size () != section.size;
	context.note_feature (feature, data);
      }
}

perf_file::perf_file (const input_file &file, survey &context) : m_file (file)
{
  bytes all = file.contents ();
  cursor in (all);
  if (in.u64 () != perf_magic)
    fatal (_ ("%s: recorded on a machine of the other byte order; run 'afdo "
	      "reduce' on it there"),
	   file.name ());
  uint64_t header_size = in.u64 ();
  if (header_size == offsetof (perf_file_header, attr_size))
    {
      m_parts.push_back ({ &file, slice (all, header_size) });
      return;
    }

  perf_file_header header = {};
  bytes stored
    = slice (all, 0, std::min<uint64_t> (header_size, sizeof header));
  std::ranges::copy (stored, reinterpret_cast<uint8_t *> (&header));
  read_attributes (header, context);

  /* perf fills in the size of the data, and writes the features, only when it
     ends in good order.  */
  m_incomplete = header.data.size == 0;
  bytes data = slice (all, header.data.offset,
		      m_incomplete ? UINT64_MAX : header.data.size);
  m_parts.push_back ({ &file, data });
  if (data.size () < header.data.size)
    m_incomplete = true;
  if (!m_incomplete)
    read_features (header, context);
  if (has_feature (header, feature_dir_format))
    for (const std::string &path : thread_files (file.name ()))
      {
	m_thread_files.push_back (std::make_unique<input_file> (path));
	m_parts.push_back ({ m_thread_files.back ().get (),
			     m_thread_files.back ()->contents () });
      }
}

void
perf_file::for_each_chunk (
  const char *task, bool parallel,
  const std::function<void (unsigned, const record_chunk &)> &visit)
{
  uint64_t total = 0, done = 0;
  for (const part &p : m_parts)
    total += p.data.size ();
  for (part &p : m_parts)
    {
      record_stream stream (p.data, p.runs);
      std::mutex lock;
      size_t released = 0;
      auto next = [&] (record_chunk &chunk) {
	std::scoped_lock guard (lock);
	size_t read = p.data.size () - stream.left ();
	show_progress (task, done + read, total);
	/* Stay behind the chunks that other threads are still reading.  */
	if (read >= released + 2 * release_interval)
	  {
	    release_pages (slice (p.data, released,
				  read - released - release_interval),
			   p.file->contents ());
	    released = read - release_interval;
	    /* The first pass prefetches records, which works only in pages
	       that are mapped.  */
	    if (!parallel)
	      touch_pages (slice (p.data, read, release_interval));
	  }
	return stream.next (chunk);
      };
      bool worth_threads = parallel && p.data.size () > (1 << 18);
      parallel_for (worth_threads ? thread_count () : 1,
		    [&] (unsigned worker, size_t) {
		      for (record_chunk chunk; next (chunk);)
			visit (worker, chunk);
		    });
      release_pages (p.data, p.file->contents ());
      p.runs = stream.runs ();
      m_incomplete |= stream.left () || stream.damaged ();
      done += p.data.size ();
    }
  show_progress (task, total, total);
}

} // namespace afdo
