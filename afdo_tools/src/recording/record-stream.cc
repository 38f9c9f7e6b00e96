/* Cutting a stream of perf records into chunks.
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

#include "recording/record-stream.h"

#include <zstd.h>

namespace afdo {

/* Small enough to stay in a processor's cache.  */
static const size_t chunk_size = 256 << 10;

record_stream::~record_stream ()
{
  ZSTD_freeDCtx (m_decoder);
}

/* Decompress some of the current compressed record into CHUNK.  That may
   give no whole record.  */

void
record_stream::inflate (record_chunk &chunk)
{
  if (!m_decoder)
    m_decoder = ZSTD_createDCtx ();
  std::vector<uint8_t> &buffer = chunk.storage;
  buffer.resize (chunk_size);
  std::ranges::copy (m_partial, buffer.begin ());
  ZSTD_inBuffer in = { m_compressed.data (), m_compressed.size (), 0 };
  ZSTD_outBuffer out = { buffer.data (), buffer.size (), m_partial.size () };
  m_damaged = ZSTD_isError (ZSTD_decompressStream (m_decoder, &out, &in));
  m_compressed = slice (m_compressed, in.pos);
  m_inflating = !m_compressed.empty () || out.pos == out.size;

  bytes rest (buffer.data (), out.pos);
  for (perf_record record; take_record (rest, record);)
    continue;
  m_damaged |= rest.size () > UINT16_MAX;
  m_partial.assign_range (rest);
  chunk.records = bytes (buffer.data (), out.pos - rest.size ());
}

/* Return true if a record of TYPE is more than its header says.  */

static bool
has_payload (uint32_t type)
{
  return type == record_auxtrace || type == record_tracing_data
	 || type == record_compressed || type == record_compressed2;
}

/* Set CHUNK to the next plain records, which may be none, or begin on a
   compressed record.  Return false at the end.  */

bool
record_stream::cut (record_chunk &chunk)
{
  bytes start = m_data, rest = m_data;
  perf_record record = {};
  if (m_next_run < m_runs.size () && m_runs[m_next_run])
    {
      chunk.records = slice (m_data, 0, m_runs[m_next_run++]);
      m_data = slice (m_data, chunk.records.size ());
      return true;
    }
  while (start.size () - m_data.size () < chunk_size
	 && take_record (rest, record) && !has_payload (record.type))
    {
      m_data = rest;
      /* Each header depends on the one before, so the processor would wait for
	 each in turn.  Guess that the records to come are of this size.  */
      __builtin_prefetch (
	slice (rest, 12 * (record.body.size () + sizeof (perf_event_header)))
	  .data ());
    }
  chunk.records = slice (start, 0, start.size () - m_data.size ());
  if (m_next_run++ == m_runs.size ())
    m_runs.push_back (chunk.records.size ());
  if (!chunk.records.empty ())
    return true;
  if (!has_payload (record.type))
    return false;

  m_data = rest;
  cursor body (record.body);
  if (record.type == record_tracing_data)
    m_data = slice (m_data, body.u32 ());
  else if (record.type == record_auxtrace)
    {
      chunk.records = slice (start, 0, start.size () - m_data.size ());
      chunk.payload = slice (m_data, 0, body.u64 ());
      m_data = slice (m_data, chunk.payload.size ());
    }
  else
    {
      m_compressed = record.type == record_compressed ? record.body
						      : body.take (body.u64 ());
      m_inflating = true;
    }
  return true;
}

bool
record_stream::next (record_chunk &chunk)
{
  chunk.records = chunk.payload = bytes ();
  while (chunk.records.empty ())
    if (m_inflating && !m_damaged)
      inflate (chunk);
    else if (m_damaged || !cut (chunk))
      return false;
  chunk.position = m_position;
  m_position += chunk.records.size ();
  return true;
}

} // namespace afdo
