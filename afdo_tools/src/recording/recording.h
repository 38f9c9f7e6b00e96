/* Reading recordings of any kind.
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

#ifndef AFDO_RECORDING_RECORDING_H
#define AFDO_RECORDING_RECORDING_H

#include "recording/sample-counter.h"
#include "support/input-file.h"

namespace afdo {

struct event_summary
{
  std::string name;
  event_use use;
  uint64_t samples;
  /* True if its samples were counted.  */
  bool chosen;
};

/* What one or more recordings hold.  */

struct recording
{
  /* What to call it in messages.  */
  std::string name;
  /* Those that have counts.  */
  std::vector<module_counts> modules;
  std::vector<event_summary> events;
  sample_totals totals;
  /* The samples that the kernel had no room for.  */
  uint64_t lost = 0;
  /* How often the kernel slowed the sampling down.  */
  uint64_t throttles = 0;
  /* True if one was not finished or has been cut.  */
  bool incomplete = false;

  /* Add in the contents of OTHER.  The modules are left to be normalized.  */
  void absorb (recording &&other);
};

/* Return the file that has the header of the recording at PATH.  That of one
   made by "perf record --threads" is inside the directory PATH.  */
std::string header_path (const std::string &path);

/* Return all the files that make up the recordings at PATHS.  */
std::vector<std::string>
recording_files (const std::vector<std::string> &paths);

/* Return true if DATA starts like something that read_recording reads.  */
bool is_recording (bytes data);

/* Return the samples that FILTER allows from FILE, which is a perf recording,
   a pprof file or address counts as text.  */
recording read_recording (const input_file &file, const sample_filter &filter);

/* Return the sum of the recordings at PATHS, which may be directories of counts.  It is a fatal error if one has
   samples but none of an event that FILTER allows.  */
recording read_recordings (const std::vector<std::string> &paths,
			   const sample_filter &filter);

/* Return the results of COUNTERS, which counted the CHOSEN events of
   CONTEXT.  */
recording
gather_counts (const survey &context, const std::vector<bool> &chosen,
	       const std::vector<std::unique_ptr<sample_counter>> &counters);

} // namespace afdo

#endif
