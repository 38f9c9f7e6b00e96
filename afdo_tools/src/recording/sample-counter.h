/* Turning samples into address counts.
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

#ifndef AFDO_RECORDING_SAMPLE_COUNTER_H
#define AFDO_RECORDING_SAMPLE_COUNTER_H

#include "recording/count-table.h"
#include "recording/survey.h"

namespace afdo {

/* The frames of a call chain that are counted.  The calls further out are
   those that last long, not those that happen often.  */
constexpr size_t chain_depth = 4;

/* Why a sample was not counted.  */

enum drop_reason
{
  other_event,
  other_process,
  no_file,
  in_guest,
  not_retired,
  malformed,
  drop_reasons
};

/* Return a phrase for REASON that can follow a number of samples.  */
const char *describe (drop_reason reason);

/* How many samples there were, and what became of them.  */

struct sample_totals
{
  /* All that the recording holds, before any filtering.  */
  uint64_t samples = 0;
  uint64_t branch_entries = 0;
  uint64_t spe_operations = 0;
  /* What the weights of plain samples add to their number.  */
  uint64_t repeats = 0;
  uint64_t dropped[drop_reasons] = {};

  void operator+= (const sample_totals &other);
};

/* Which samples to count.  */

struct sample_filter
{
  /* The name of the event, or empty for the best.  */
  std::string event;
  /* The processes, or empty for all.  */
  std::vector<uint32_t> pids;
};

/* Counts samples on behalf of one thread.  */

class sample_counter
{
public:
  /* Count the samples of the CHOSEN events of CONTEXT that FILTER allows.  */
  sample_counter (const survey &context, const std::vector<bool> &chosen,
		  const sample_filter &filter);

  /* Count the samples in RECORDS, which start at POSITION in the recording.
     PAYLOAD is the trace data that follows them, if any.  */
  void count (bytes records, uint64_t position, bytes payload = bytes ());

  /* Append the counts to those of MODULES, which came from the survey.  */
  void drain (std::vector<module_counts> &modules) { m_table.drain (modules); }

  const sample_totals &totals () const { return m_totals; }

private:
  /* An address as the count_table wants it.  */
  struct place
  {
    uint32_t module;
    uint32_t offset;
    bool kernel;
  };

  bool begin_sample (uint32_t pid, uint64_t order, uint64_t time);
  const mapping &look_up (uint64_t address);
  place locate (uint64_t address);
  void count_ip (uint64_t ip, uint64_t weight = 1);
  void count_branch (place from, place to, uint32_t end);
  void count_history (bytes branches);
  void count_call_chain (bytes chain);
  void count_sample (const perf_record &, uint64_t position);
  void count_deferred_chain (const perf_record &, uint64_t position);
  void count_trace (const perf_record &, bytes payload);

  const survey &m_survey;
  const sample_filter &m_filter;
  /* For each event, its use and whether to count it.  */
  std::vector<event_use> m_uses;
  const std::vector<bool> &m_chosen;
  count_table m_table;
  sample_totals m_totals;

  /* The sample in hand.  */
  uint32_t m_pid = 0;
  uint64_t m_order = 0;
  uint64_t m_time = 0;
  uint64_t m_weight = 1;

  /* The mappings of M_PID last used, most recent first, and the times at which
     they all hold.  */
  std::array<mapping, 6> m_recent = {};
  time_span m_valid = {};
};

} // namespace afdo

#endif
