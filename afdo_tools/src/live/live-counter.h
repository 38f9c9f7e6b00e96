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

#ifndef AFDO_LIVE_LIVE_COUNTER_H
#define AFDO_LIVE_LIVE_COUNTER_H

#include "live/mapped-files.h"
#include "live/perf-writer.h"
#include "recording/recording.h"

namespace afdo {

/* Turns batches of records into a recording, keeping only the latest two.  */

class live_counter
{
public:
  /* Expect records of the event ATTR.  Copy them to the file PERF_DATA, unless
     that is empty.  If HOLD, the modules have locations for as long as we live.  */
  live_counter (const perf_event_attr &attr, const std::string &perf_data,
		bool hold);

  /* Take RECORDS, which with earlier batches hold all that happened before the
     last batch was taken.  */
  void add (std::string records);

  recording finish ();

private:
  void count_waiting (uint64_t time);

  survey m_survey;
  const std::vector<bool> m_chosen = { true };
  const sample_filter m_filter = {};
  std::vector<std::unique_ptr<sample_counter>> m_counters;
  std::unique_ptr<perf_writer> m_writer;
  /* The batch that has been surveyed but not counted, and when it came.  */
  std::string m_waiting;
  uint64_t m_waiting_time = 0;
  mapped_files m_files;
};

} // namespace afdo

#endif
