/* Software branch stacks from threads that are only watched.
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

/* A tick's sample has the thread's general registers, and wakes a reader that is
   pinned to the same processor.  The scheduler runs the reader in the thread's
   place, as it might any other task, so the thread's memory stays as it was at
   the tick while the reader emulates it.  Nothing is done to the thread.

   The scheduler need not do that, and may move the thread to another processor
   before we are done.  The records of context switches show both, and the trace
   is then dropped.

   The readers take turns with one emulator, so that they share what it learns
   and memory does not grow with the number of processors.  */

#include "live/watching-sampler.h"
#include "support/diagnostic.h"
#include "support/timer.h"

#include <poll.h>
#include <sched.h>
#include <sys/eventfd.h>

namespace afdo {

/* The nanoseconds between ticks, and the ticks on a processor from one trace to
   the next.  The others cost little, and a thread that ends before its first
   tick is never seen.  */
static const uint64_t tick_period = 300000, ticks_per_trace = 4;

/* The least share of that time that a trace is expected to cost.  */
static const double least_trace_cost = 0.25;

/* A thread is taken to have been switched out by its tick if that happened
   within twice the usual time, and within this many nanoseconds.  It takes a few
   thousand, or ten times that in a virtual machine.  One that is not switched
   out runs on for a time slice, which is far longer.  */
static const double longest_delay = 150000;

/* The most nanoseconds that a trace is taken to have kept a thread waiting.  */
static const uint64_t longest_trace = 5000000;

/* How many times shorter the traces of a server are.  Each holds up all the
   requests that are waiting, so it must be small beside their latency.  */
static const unsigned serving_brevity = 8;

/* The most ticks that one trace may stand for.  */
static const size_t most_passed = 8 * ticks_per_trace;

/* Return the timer for MACHINE.  */

static perf_event_attr
tick_attr (const emulator &machine)
{
  perf_event_attr attr
    = live_attr (PERF_TYPE_SOFTWARE, PERF_COUNT_SW_CPU_CLOCK, tick_period);
  attr.sample_type |= PERF_SAMPLE_REGS_USER;
  attr.sample_regs_user = machine.sampled_registers ();
  attr.wakeup_events = ticks_per_trace;
  return attr;
}

/* Return the time that a trace of weight 1 stands for, under LIMIT.  The lightest
   traces should have that weight, since a profile is judged thin by how much was
   seen only once.  */

static uint64_t
unit_for (overhead_limit limit)
{
  return ticks_per_trace * tick_period
	 * std::max (1.0,
		     least_trace_cost / std::max (limit.steady, limit.initial));
}

watching_sampler::watching_sampler (std::unique_ptr<emulator> machine,
				    const sample_target &target,
				    overhead_limit limit)
  : timer_sampler (tick_attr (*machine), target, limit, unit_for (limit)),
    m_emulator (std::move (machine)), m_ending (eventfd (0, EFD_CLOEXEC))
{
  m_attr = with_branch_stack (m_attr);
  /* The ticks of a processor that has no reader give plain samples.  */
  if (!error () && m_ending)
    for (int cpu : m_ticks.cpus ())
      m_readers.emplace_back ([this, cpu] { read_ticks (cpu); });
}

watching_sampler::~watching_sampler ()
{
  eventfd_write (m_ending.get (), 1);
}

/* Give out the ticks that have been passed over on CPU as plain samples.  */

void
watching_sampler::give_plain_samples (processor &cpu)
{
  m_plain_ticks += cpu.passed.size ();
  for (const live_sample &tick : std::exchange (cpu.passed, {}))
    m_pending.push_back ({ tick, 1, {} });
}

/* Note that TICK, on CPU, gave no trace.  That has nothing to do with where the
   thread was.  */

void
watching_sampler::pass (processor &cpu, const live_sample &tick)
{
  if (cpu.passed.size () == most_passed)
    give_plain_samples (cpu);
  cpu.passed.push_back (tick);
}

void
watching_sampler::note_switch (const perf_record &record)
{
  record_trailer which = trailer_of (record);
  if (!(record.misc & PERF_RECORD_MISC_SWITCH_OUT))
    {
      m_resumed[which.tid] = std::max (m_resumed[which.tid], which.time);
      return;
    }
  processor &cpu = m_processors[which.cpu];
  if (!cpu.tick || cpu.tick->tid != which.tid
      || !(record.misc & PERF_RECORD_MISC_SWITCH_OUT_PREEMPT))
    return;
  double delay = which.time - cpu.tick->time;
  cpu.is_preempted = delay <= std::min (2 * m_usual_delay, longest_delay);
  if (delay <= longest_delay)
    m_usual_delay *= delay > m_usual_delay ? 1.05 : 1 / 1.05;
}

void
watching_sampler::note (const perf_record &record)
{
  switch (record.type)
    {
    case PERF_RECORD_SAMPLE:
      {
	auto tick = load<live_sample> (record.body.data ());
	processor &cpu = m_processors[tick.cpu];
	if (cpu.tick)
	  pass (cpu, *cpu.tick);
	cpu.tick = tick;
	cpu.registers.assign_range (slice (record.body, sizeof tick));
	cpu.is_preempted = false;
	m_all_ticks++;
	break;
      }
    case PERF_RECORD_SWITCH:
    case PERF_RECORD_SWITCH_CPU_WIDE:
      note_switch (record);
      break;
    case PERF_RECORD_MMAP2:
    case PERF_RECORD_COMM:
    case PERF_RECORD_EXIT:
      m_emulator->forget (cursor (record.body).u32 ());
      break;
    case PERF_RECORD_LOST:
      m_emulator->forget ({});
      m_lost_at = clock_time ();
      break;
    default:
      break;
    }
}

/* Return true if the thread of TICK may have been switched in since.  */

bool
watching_sampler::has_resumed (const live_sample &tick) const
{
  auto found = m_resumed.find (tick.tid);
  return m_lost_at > tick.time
	 || (found != m_resumed.end () && found->second > tick.time);
}

/* Take a trace from the latest tick of CPU, on which we are running.  */

void
watching_sampler::serve (processor &cpu)
{
  drain ();
  std::optional<live_sample> tick = std::exchange (cpu.tick, {});
  if (!tick)
    return;
  if (!cpu.is_preempted || has_resumed (*tick))
    return pass (cpu, *tick);
  unsigned brevity = is_serving () ? serving_brevity : 1;
  std::vector<uint64_t> others;
  for (const live_sample &other : cpu.passed)
    if (other.pid == tick->pid)
      others.push_back (other.ip);
  std::optional<thread_trace> trace
    = m_emulator->run_sampled ({ pid_t (tick->pid), pid_t (tick->tid),
				 bytes_of (cpu.registers), others },
			       trace_cycles / brevity);
  if (!trace)
    {
      pass (cpu, *tick);
      return give_plain_samples (cpu);
    }
  /* Another processor may have taken the thread meanwhile.  */
  drain ();
  if (has_resumed (*tick))
    return pass (cpu, *tick);

  unsigned ticks = 1 + std::exchange (cpu.passed, {}).size ();
  /* A lone branch would be taken for a sample of another kind.  */
  if (trace->branches.size () == 1)
    trace->branches.clear ();
  m_pending.push_back ({ *tick, ticks * brevity, std::move (trace->branches) });
  m_traces.emplace_back (*std::move (trace), ticks);
}

void
watching_sampler::end_window (double weight)
{
  for (processor &cpu : std::views::values (m_processors))
    {
      if (cpu.tick)
	pass (cpu, *cpu.tick);
      cpu.tick.reset ();
      if (is_stopped ())
	give_plain_samples (cpu);
    }
  m_resumed.clear ();
  for (const auto &[trace, ticks] : std::exchange (m_traces, {}))
    m_statistics.add (trace, ticks * weight);
}

/* Have the calling thread run on CPU alone, and as soon as it is woken.  */

static void
take_priority_on (int cpu)
{
  std::vector<unsigned long> set (CPU_ALLOC_SIZE (cpu + 1) / sizeof (long));
  auto *cpus = reinterpret_cast<cpu_set_t *> (set.data ());
  CPU_SET_S (cpu, CPU_ALLOC_SIZE (cpu + 1), cpus);
  sched_setaffinity (0, CPU_ALLOC_SIZE (cpu + 1), cpus);
  sched_param lowest = { 1 };
  if (sched_setscheduler (0, SCHED_FIFO, &lowest) != 0)
    ask_for_short_slice ();
}

/* The body of the reader for CPU.  */

void
watching_sampler::read_ticks (int cpu)
{
  take_priority_on (cpu);
  pollfd awaited[] = { { m_ticks.descriptor_of (cpu), POLLIN, 0 },
		       { m_ending.get (), POLLIN, 0 } };
  while (!awaited[1].revents
	 && (poll (awaited, std::size (awaited), -1) > 0 || errno == EINTR))
    /* Waiting for the lock would let the thread run on.  */
    if (std::unique_lock guard{ m_lock, std::try_to_lock })
      {
	uint64_t start = clock_time ();
	serve (m_processors[cpu]);
	m_stolen += std::min (clock_time () - start, longest_trace);
      }
}

void
watching_sampler::report () const
{
  m_statistics.report ();
  if (m_plain_ticks > m_all_ticks / 4 + most_passed)
    warning (_ ("%.0f%% of the ticks gave only plain samples, as their threads "
		"could not be read or ran on too soon"),
	     percent (m_plain_ticks, m_all_ticks));
}

} // namespace afdo
