/* The events of a recording, and the layout of their records.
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

#ifndef AFDO_RECORDING_EVENTS_H
#define AFDO_RECORDING_EVENTS_H

#include "counts/address-counts.h"
#include "recording/perf-format.h"

#include <unordered_map>

namespace afdo {

/* What an event's samples can tell us, from the least useful to the most.  */

enum class event_use
{
  /* It counts something other than execution, such as page faults.  */
  unrelated,
  /* A hardware event that we do not know.  */
  unknown,
  timer,
  /* It counts cycles, instructions or branches.  */
  counter,
  /* Its trace holds Arm SPE records.  */
  operations,
  /* Its samples hold all the latest branches taken.  */
  branch_history
};

/* The fields of a sample that we use.  Those that it lacks are 0.  */

struct perf_sample
{
  uint64_t ip;
  uint32_t pid;
  uint64_t time;
  /* Read only if the event is_weighted.  */
  uint64_t period;
  /* 64-bit addresses, innermost first.  */
  bytes call_chain;
  /* branch_entry objects, newest first.  */
  bytes branches;
};

/* The fields that end every other record.  Those that it lacks are 0.  */

struct record_trailer
{
  uint32_t pid;
  uint32_t tid;
  uint64_t time;
  uint32_t cpu;
};

struct perf_event
{
  perf_event_attr attr;
  std::string name;
  /* The number of sample records, or of trace records for Arm SPE.  */
  uint64_t samples;
  bool is_spe;

  event_use use () const;
  sample_basis basis () const;

  /* Return the name without its PMU and modifiers.  The events that a hybrid
     processor needs to count one thing have the same family.  */
  std::string family () const;

  /* Return true if a sample's period may be a multiple of the event's.  "afdo
     record" turns its timer off for much of the time, and says so in that way.  */
  bool is_weighted () const
  {
    return attr.type == PERF_TYPE_SOFTWARE
	   && attr.config == PERF_COUNT_SW_CPU_CLOCK && !attr.freq
	   && attr.sample_period;
  }

  /* Return how many times SAMPLE is to be counted.  */
  uint64_t weight (const perf_sample &sample) const
  {
    if (!is_weighted ())
      return 1;
    return std::max<uint64_t> (1, std::min<uint64_t> (sample.period
							/ attr.sample_period,
						      UINT32_MAX));
  }

  /* Set SAMPLE from BODY.  Return false if BODY is too short.  */
  bool parse_sample (bytes body, perf_sample &sample) const;

  record_trailer parse_trailer (bytes body) const;
};

/* The events of one recording.  */

class event_table
{
public:
  /* Add the event described by ATTR, a perf_event_attr of any size, whose
     records carry the 64-bit IDS.  */
  void add (bytes attr, bytes ids);

  /* Take the events' names from DATA, a feature_event_desc.  */
  void set_names (bytes data);

  /* Return the index of the event that RECORD belongs to, or no_index.  */
  uint32_t find (const perf_record &record) const;

  /* Return for each event whether its samples are to be counted: those that
     match the name WANTED, or if that is empty, the best measure of
     execution.  Unrelated events are never chosen together.  */
  std::vector<bool> choose (const std::string &wanted) const;

  std::vector<perf_event> events;

private:
  std::unordered_map<uint64_t, uint32_t> m_by_id;
};

} // namespace afdo

#endif
