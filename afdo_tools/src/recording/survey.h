/* Everything in a recording except its samples.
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

#ifndef AFDO_RECORDING_SURVEY_H
#define AFDO_RECORDING_SURVEY_H

#include "counts/address-counts.h"
#include "recording/events.h"
#include "recording/process-map.h"

#include <map>

namespace afdo {

/* What must be known before samples can be counted.  perf drains one
   processor's buffer after another, so a sample can come long before the
   mapping that it falls in: all records are surveyed first.  */

class survey
{
public:
  /* Learn what RECORD has to tell.  POSITION is its place in the recording.  */
  void note (const perf_record &record, uint64_t position);

  /* Learn from DATA, the section for perf_feature FEATURE.  */
  void note_feature (uint64_t feature, bytes data);

  /* Get ready to answer questions about times up to TIME.  */
  void settle (uint64_t time = UINT64_MAX);

  /* Return the time of a record stamped TIME at POSITION.  If not every record
     has a time stamp, the order in the file must serve.  */
  uint64_t order (uint64_t time, uint64_t position) const
  {
    return m_timed ? time : position;
  }

  /* Return the process that thread TID belongs to.  */
  uint32_t process_of (uint32_t tid) const;

  /* Return the process that ran on CPU at TIME, or no_index.  */
  uint32_t process_on (uint32_t cpu, uint64_t time) const;

  /* Return the time at which a trace's counter read TICKS, or 0.  */
  uint64_t ticks_to_time (uint64_t ticks) const;

  /* Return the files that were mapped, with no counts, in the order of their
     indexes in MAPS.  */
  std::vector<module_counts> modules () const;

  /* Note that the recording was finished at TIME.  If it was made on this host,
     the files that are here then show which were replaced while it ran.  */
  void set_end_time (timespec time) { m_end_time = time; }

  /* Add an event, as event_table::add does.  */
  void add_event (bytes attr, bytes ids);

  event_table events;
  process_map maps;
  /* The samples that the kernel had no room for.  */
  uint64_t lost = 0;
  /* How often the kernel slowed the sampling down.  */
  uint64_t throttles = 0;

private:
  /* What tells one module from another.  */
  struct module_key
  {
    /* As it was recorded, so with any deleted_mark.  */
    std::string path;
    std::string build_id;
    mmap2_body::file_id file;
    uint64_t offset, size;

    auto operator<=> (const module_key &) const = default;
  };

  struct context_switch
  {
    uint64_t time;
    uint32_t pid;
  };

  /* The contents of a record_time_conv.  */
  struct time_conversion
  {
    uint64_t shift, multiplier, zero, cycles, mask;
  };

  record_trailer trailer_of (const perf_record &) const;
  void note_mapping (const perf_record &, uint64_t time);
  void note_task (const perf_record &, uint64_t time);
  void note_switch (const perf_record &);
  void note_build_id (const perf_record &);
  void note_trace (const perf_record &);
  void note_time_conversion (bytes);

  bool was_replaced (const module_key &) const;

  bool m_timed = true;
  bool m_has_spe = false;
  std::map<module_key, uint32_t> m_modules;
  /* The file that was last mapped from each path, and when.  */
  std::map<std::string, std::pair<uint64_t, mmap2_body::file_id>> m_latest;
  std::string m_host;
  timespec m_end_time = {};
  std::map<std::string, std::string> m_build_ids;
  std::unordered_map<uint32_t, uint32_t> m_threads;
  /* For each processor, in order of time.  */
  std::map<uint32_t, std::vector<context_switch>> m_switches;
  time_conversion m_conversion = {};
};

} // namespace afdo

#endif
