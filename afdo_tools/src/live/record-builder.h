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

#ifndef AFDO_LIVE_RECORD_BUILDER_H
#define AFDO_LIVE_RECORD_BUILDER_H

#include "live/procfs.h"
#include "recording/events.h"

namespace afdo {

/* The fields of every sample that we take or make up, besides a branch
   stack.  */
constexpr uint64_t live_sample_type = PERF_SAMPLE_IP | PERF_SAMPLE_TID
				      | PERF_SAMPLE_TIME | PERF_SAMPLE_CPU
				      | PERF_SAMPLE_PERIOD;

/* Those fields, as they lie in a record.  */

struct live_sample
{
  uint64_t ip;
  uint32_t pid, tid;
  uint64_t time;
  uint32_t cpu, reserved;
  uint64_t period;
};

/* Return the fields of live_sample_type that end RECORD, which is not a
   sample.  */

inline record_trailer
trailer_of (const perf_record &record)
{
  cursor in (record.body.last (3 * sizeof (uint64_t)));
  return { in.u32 (), in.u32 (), in.u64 (), in.u32 () };
}

/* The most entries that we put in a branch stack, as with Intel's LBR.  */
constexpr size_t stack_depth = 32;

/* Return as many bytes of BUILD_ID, in hexadecimal, as perf keeps.  */
std::string build_id_bytes (const std::string &build_id);

/* Each of these appends records to OUT.  */

/* One of TYPE and MISC, with BODY and padding.  */
void append_record (std::string &out, uint32_t type, uint16_t misc,
		    std::string body);

/* Those that say what process PID is running, as of TIME.  */
void append_process (std::string &out, pid_t pid,
		     const std::vector<code_mapping> &mappings, uint64_t time);

/* The one that says that the file PATH has BUILD_ID, in hexadecimal.  */
void append_build_id (std::string &out, const std::string &path,
		      const std::string &build_id);

/* SAMPLE, for an event with no branch stacks.  */
void append_sample (std::string &out, const live_sample &sample);

/* Samples like SAMPLE whose stacks hold BRANCHES, which are oldest first.  Each
   stack starts where the last ended.  With no branches there is one sample.  */
void append_stacks (std::string &out, live_sample sample,
		    std::span<const branch_entry> branches);

} // namespace afdo

#endif
