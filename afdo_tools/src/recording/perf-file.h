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

#ifndef AFDO_RECORDING_PERF_FILE_H
#define AFDO_RECORDING_PERF_FILE_H

#include "recording/record-stream.h"
#include "recording/survey.h"
#include "support/input-file.h"

namespace afdo {

/* Return true if DATA starts like a perf recording of either byte order.  */
bool is_perf_data (bytes data);

/* Return the files in which "perf record --threads" put the samples that go
   with the header in the file PATH.  */
std::vector<std::string> thread_files (const std::string &path);

/* A recording on disk.  */

class perf_file
{
public:
  /* Read the header in FILE, and tell CONTEXT of its events and features.  */
  perf_file (const input_file &file, survey &context);

  /* Call VISIT (WORKER, CHUNK) for all the records, showing progress as TASK.
     If PARALLEL, the calls come from several threads and in no order.  */
  void for_each_chunk (
    const char *task, bool parallel,
    const std::function<void (unsigned, const record_chunk &)> &visit);

  /* Return true if the recording was not finished or has been cut.  */
  bool incomplete () const { return m_incomplete; }

private:
  /* A stream of records and the file that it lies in.  */
  struct part
  {
    const input_file *file;
    bytes data;
    std::vector<uint32_t> runs = {};
  };

  void read_attributes (const perf_file_header &, survey &) const;
  void read_features (const perf_file_header &, survey &);

  const input_file &m_file;
  std::vector<std::unique_ptr<input_file>> m_thread_files;
  std::vector<part> m_parts;
  bool m_incomplete = false;
};

} // namespace afdo

#endif
