/* Counting records as they are made.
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

#include "live/live-counter.h"
#include "recording/record-stream.h"
#include "support/timer.h"

namespace afdo {

live_counter::live_counter (const perf_event_attr &attr,
			    const std::string &perf_data, bool hold)
  : m_counters (1), m_files (hold)
{
  m_survey.add_event (bytes (reinterpret_cast<const uint8_t *> (&attr),
			     sizeof attr),
		      bytes ());
  if (!perf_data.empty ())
    m_writer = std::make_unique<perf_writer> (perf_data, attr);
}

/* Count the waiting batch, whose samples are no later than TIME.  */

void
live_counter::count_waiting (uint64_t time)
{
  m_survey.settle (m_survey.events.events[0].attr.use_clockid ? time
							      : UINT64_MAX);
  if (m_waiting.empty ())
    return;
  if (!m_counters[0])
    m_counters[0]
      = std::make_unique<sample_counter> (m_survey, m_chosen, m_filter);
  record_stream stream (bytes_of (m_waiting));
  for (record_chunk chunk; stream.next (chunk);)
    m_counters[0]->count (chunk.records, 0, chunk.payload);
}

void
live_counter::add (std::string records)
{
  m_files.identify (records, m_survey.events.events[0].attr.use_clockid);
  if (m_writer && !records.empty ())
    m_writer->write (records);
  record_stream stream (bytes_of (records));
  for (record_chunk chunk; stream.next (chunk);)
    for (perf_record record; take_record (chunk.records, record);)
      m_survey.note (record, 0);
  count_waiting (std::exchange (m_waiting_time, clock_time ()));
  m_waiting = std::move (records);
}

recording
live_counter::finish ()
{
  count_waiting (UINT64_MAX);
  if (m_writer)
    m_writer->finish (m_files.build_ids ());
  recording result = gather_counts (m_survey, m_chosen, m_counters);
  m_files.locate (result.modules);
  return result;
}

} // namespace afdo
