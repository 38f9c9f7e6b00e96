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

#ifndef AFDO_RECORDING_RECORD_STREAM_H
#define AFDO_RECORDING_RECORD_STREAM_H

#include "recording/perf-format.h"

struct ZSTD_DCtx_s;

namespace afdo {

/* A run of whole records: the unit of work for a thread.  */

struct record_chunk
{
  bytes records;
  /* The trace data that follows, if RECORDS is one record_auxtrace.  */
  bytes payload;
  /* The bytes of records that came before these, once decompressed.  */
  uint64_t position;
  /* Holds RECORDS if they had to be decompressed.  */
  std::vector<uint8_t> storage;
};

/* Reads the records in one part of a file, decompressing as needed.  */

class record_stream
{
public:
  /* RUNS may be those of an earlier stream over DATA, which saves finding where
     its records start again.  */
  explicit record_stream (bytes data, std::vector<uint32_t> runs = {})
    : m_data (data), m_runs (std::move (runs))
  {
  }
  record_stream (const record_stream &) = delete;
  record_stream &operator= (const record_stream &) = delete;
  ~record_stream ();

  /* Set CHUNK to the next records.  Return false if there are no more.  */
  bool next (record_chunk &chunk);

  /* The bytes not yet read.  Any that are left at the end are not records.  */
  size_t left () const { return m_data.size (); }

  /* Return true if compressed data could not be decoded.  */
  bool damaged () const { return m_damaged; }

  /* The sizes of the runs of plain records so far, with a 0 for each other
     record.  */
  const std::vector<uint32_t> &runs () const { return m_runs; }

private:
  void inflate (record_chunk &chunk);
  bool cut (record_chunk &chunk);

  bytes m_data;
  std::vector<uint32_t> m_runs;
  size_t m_next_run = 0;
  uint64_t m_position = 0;
  bool m_damaged = false;

  /* The payloads of all compressed records form one zstd stream, and a record
     may begin in one and end in the next.  */
  ZSTD_DCtx_s *m_decoder = nullptr;
  bool m_inflating = false;
  bytes m_compressed;
  std::vector<uint8_t> m_partial;
};

} // namespace afdo

#endif
