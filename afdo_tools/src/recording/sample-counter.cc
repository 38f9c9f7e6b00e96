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

#include "recording/sample-counter.h"
#include "recording/arm-spe.h"

namespace afdo {

const char *
describe (drop_reason reason)
{
  static const char *const phrases[drop_reasons]
    = { N_ ("of other events"),	     N_ ("of other processes"),
	N_ ("in code with no file"), N_ ("in a guest"),
	N_ ("speculative"),	     N_ ("malformed") };
  return _ (phrases[reason]);
}

void
sample_totals::operator+= (const sample_totals &other)
{
  add_count (samples, other.samples);
  branch_entries += other.branch_entries;
  spe_operations += other.spe_operations;
  repeats += other.repeats;
  for (size_t i = 0; i < drop_reasons; i++)
    dropped[i] += other.dropped[i];
}

sample_counter::sample_counter (const survey &context,
				const std::vector<bool> &chosen,
				const sample_filter &filter)
  : m_survey (context), m_filter (filter), m_chosen (chosen)
{
  for (const perf_event &event : context.events.events)
    m_uses.push_back (event.use ());
}

/* Start on a sample of PID that was taken at TIME and whose survey::order is
   ORDER.  Return false if it is not wanted.  */

inline bool
sample_counter::begin_sample (uint32_t pid, uint64_t order, uint64_t time)
{
  const std::vector<uint32_t> &pids = m_filter.pids;
  if (!pids.empty () && !std::ranges::contains (pids, pid))
    {
      m_totals.dropped[other_process]++;
      return false;
    }
  if (pid != m_pid || order < m_valid.from || order >= m_valid.until)
    {
      m_recent = {};
      m_valid = { 0, UINT64_MAX };
    }
  m_pid = pid;
  m_order = order;
  m_time = time;
  return true;
}

/* Make the mapping around ADDRESS the most recent and return it.  */

const mapping &
sample_counter::look_up (uint64_t address)
{
  auto found = std::ranges::find_if (m_recent, [&] (const mapping &m) {
    return address >= m.start && address < m.end;
  });
  if (found == m_recent.end ())
    {
      *--found = m_survey.maps.find (m_pid, m_order, address, m_valid);
      /* An offset that does not fit is taken as being in no file.  */
      if (address - found->bias >= count_table::none)
	*found = { address, address + 1, 0, no_index, found->kernel };
      else if (found->module != no_index
	       && found->end - found->bias > count_table::none)
	found->end = found->bias + count_table::none;
    }
  std::rotate (m_recent.begin (), found, found + 1);
  return m_recent[0];
}

inline sample_counter::place
sample_counter::locate (uint64_t address)
{
  const mapping &last = m_recent[0];
  const mapping &m
    = address - last.start < last.end - last.start ? last : look_up (address);
  return { m.module, uint32_t (address - m.bias), m.kernel };
}

inline void
sample_counter::count_ip (uint64_t ip, uint64_t weight)
{
  m_totals.repeats += weight - 1;
  place at = locate (ip);
  if (at.module == no_index)
    m_totals.dropped[no_file] += weight;
  else
    m_table.add (at.module, sampled_address, at.offset, 0, count_table::none,
		 m_time, weight);
}

/* Count a branch from FROM to TO, after which the code up to END ran.  */

inline void
sample_counter::count_branch (place from, place to, uint32_t end)
{
  const uint32_t none = count_table::none;
  if (from.module == to.module)
    {
      if (to.module != no_index)
	m_table.add (to.module, taken_branch, from.offset, to.offset, end,
		     m_time, m_weight);
      return;
    }
  /* An interrupt, or the return from one, is no branch of the program's.  */
  bool real = from.kernel == to.kernel;
  if (from.module != no_index && real)
    m_table.add (from.module, taken_branch, from.offset, none, none, m_time,
		 m_weight);
  if (to.module != no_index && real)
    m_table.add (to.module, taken_branch, none, to.offset, end, m_time,
		 m_weight);
  else if (to.module != no_index && end != none)
    m_table.add (to.module, executed_range, to.offset, end, none, m_time,
		 m_weight);
}

/* Count BRANCHES, a history with the newest first.  A branch is counted with
   the range that follows it, so that flow is conserved.  That leaves out the
   newest, which Intel processors can report twice.  */

void
sample_counter::count_history (bytes branches)
{
  const place nowhere = { no_index, 0, false };
  bool alone = branches.size () == sizeof (branch_entry);
  bool newest = !alone;
  /* The source of the next branch to be taken.  */
  place next = nowhere;
  for (const uint8_t *at = branches.data (), *end = at + branches.size ();
       at != end; at += sizeof (branch_entry))
    {
      /* The processor does not look ahead past the end of a page.  */
      // NOLINTNEXTLINE(performance-no-int-to-ptr): it may be past the file.
      __builtin_prefetch (reinterpret_cast<void *> (uintptr_t (at) + 3072));
      auto entry = load<branch_entry> (at);
      if (entry.wrong_path ())
	{
	  next = nowhere;
	  continue;
	}
      if (entry.not_taken ())
	{
	  if (place at = locate (entry.from); alone && at.module != no_index)
	    m_table.add (at.module, untaken_branch, at.offset, 0,
			 count_table::none, m_time);
	  continue;
	}
      /* BRBE gives 0 for an end that it may not show, and unused entries are
	 all 0.  Like the kernel's addresses, those mark a change of
	 privilege.  */
      const place hidden = { no_index, 0, true };
      place to = entry.to ? locate (entry.to) : hidden;
      place from = entry.from ? locate (entry.from) : hidden;
      bool joined = to.module == next.module && to.offset <= next.offset;
      if (!newest)
	count_branch (from, to,
		      joined ? next.offset : uint32_t (count_table::none));
      newest = false;
      next = from;
    }
}

void
sample_counter::count_call_chain (bytes chain)
{
  place callee = { no_index, 0, false };
  size_t depth = 0;
  for (cursor in (chain); in.left () && depth < chain_depth;)
    {
      uint64_t address = in.u64 ();
      if (address >= uint64_t (PERF_CONTEXT_MAX))
	{
	  callee.module = no_index;
	  depth = 0;
	  continue;
	}
      place caller = locate (address);
      if (caller.module == callee.module && caller.module != no_index)
	m_table.add (caller.module, active_call, caller.offset, callee.offset,
		     count_table::none, m_time);
      callee = caller;
      depth++;
    }
}

inline void
sample_counter::count_sample (const perf_record &record, uint64_t position)
{
  m_totals.samples++;
  uint32_t event = m_survey.events.find (record);
  perf_sample sample;
  if (event == no_index
      || !m_survey.events.events[event].parse_sample (record.body, sample))
    {
      m_totals.dropped[malformed]++;
      return;
    }
  m_totals.branch_entries += sample.branches.size () / sizeof (branch_entry);
  if (!m_chosen[event])
    m_totals.dropped[other_event]++;
  else if (record.is_guest ())
    m_totals.dropped[in_guest]++;
  else if (begin_sample (sample.pid, m_survey.order (sample.time, position),
			 sample.time))
    {
      m_weight = m_survey.events.events[event].weight (sample);
      count_ip (sample.ip, sample.branches.empty () ? m_weight : 1);
      if (m_uses[event] == event_use::branch_history)
	count_history (sample.branches);
      else
	count_call_chain (sample.call_chain);
    }
}

void
sample_counter::count_deferred_chain (const perf_record &record,
				      uint64_t position)
{
  uint32_t event = m_survey.events.find (record);
  if (event == no_index || !m_chosen[event]
      || m_uses[event] == event_use::branch_history)
    return;
  record_trailer trailer
    = m_survey.events.events[event].parse_trailer (record.body);
  /* The first word ties it to its sample.  */
  cursor in (slice (record.body, sizeof (uint64_t)));
  bytes chain = in.take (in.u64 (), sizeof (uint64_t));
  if ((m_filter.pids.empty ()
       || std::ranges::contains (m_filter.pids, trailer.pid))
      && begin_sample (trailer.pid, m_survey.order (trailer.time, position),
		       trailer.time))
    count_call_chain (chain);
}

/* Count the Arm SPE records in PAYLOAD, which RECORD introduces.  */

void
sample_counter::count_trace (const perf_record &record, bytes payload)
{
  size_t event
    = std::ranges::find (m_uses, event_use::operations) - m_uses.begin ();
  if (event == m_uses.size ())
    return;
  cursor header (record.body);
  header.take (3 * sizeof (uint64_t) + sizeof (uint32_t));
  uint32_t traced_thread = header.u32 ();
  uint32_t cpu = header.u32 ();
  uint32_t sole_process = m_survey.maps.sole_process ();

  spe_operation op;
  for (cursor in (payload); read_spe_operation (in, op);)
    {
      if (!op.pc)
	continue;
      m_totals.spe_operations++;
      if (!m_chosen[event] || op.abandoned)
	{
	  m_totals.dropped[m_chosen[event] ? not_retired : other_event]++;
	  continue;
	}
      /* The place of a trace in the file says little about its time, so with no
	 time stamp use the mappings as they were last.  */
      uint64_t time = m_survey.ticks_to_time (op.ticks);
      uint64_t order
	= time ? m_survey.order (time, UINT64_MAX - 1) : UINT64_MAX - 1;
      /* The context is the host's pid, which means nothing in a pid namespace.  */
      uint32_t pid = op.context ? m_survey.process_of (op.context) : no_index;
      if (!m_survey.maps.has_process (pid))
	pid = time ? m_survey.process_on (cpu, time) : no_index;
      if (pid == no_index && op.context)
	pid = op.context;
      if (pid == no_index)
	pid = traced_thread != no_index ? m_survey.process_of (traced_thread)
					: sole_process;
      if (!begin_sample (pid, order, time))
	continue;

      count_ip (op.pc);
      place from = locate (op.pc);
      if (op.is_branch && op.taken)
	count_branch (from, locate (op.target), count_table::none);
      else if (op.is_branch && from.module != no_index)
	m_table.add (from.module, untaken_branch, from.offset, 0,
		     count_table::none, time);
    }
}

void
sample_counter::count (bytes records, uint64_t position, bytes payload)
{
  /* The survey may have learnt more since the last call.  */
  m_valid = {};
  uint64_t end = position + records.size ();
  for (perf_record record; take_record (records, record);)
    if (record.type == PERF_RECORD_SAMPLE)
      count_sample (record, end - records.size ());
    else if (record.type == record_deferred_chain)
      count_deferred_chain (record, end - records.size ());
    else if (record.type == record_auxtrace)
      count_trace (record, payload);
}

} // namespace afdo
