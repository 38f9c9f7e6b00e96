/* Emulating an x86-64 thread.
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

#include "emulator/emulator.h"
#include "emulator/x86/execute.h"
#include "emulator/x86/inference.h"
#include "emulator/x86/registers.h"

namespace afdo {

namespace x86 {

/* The processes that are kept open.  Each takes two file descriptors.  */
static const size_t most_processes = 128;

namespace {

class interpreter : public emulator
{
public:
  explicit interpreter (emulator_options options) : m_options (options) {}

  uint64_t sampled_registers () const override { return sampled_register_mask; }
  std::optional<thread_trace> run_sampled (const sampled_thread &,
					   uint64_t) override;
  std::optional<thread_trace> run_stopped (pid_t, uint64_t) override;
  void forget (std::optional<pid_t>) override;
  bool restart_system_call (pid_t tid) override
  {
    return restart_traced_call (tid);
  }

private:
  struct process
  {
    process_memory memory;
    code_map code;
    std::unordered_map<pid_t, scalar> thread_pointers;
  };

  process *start (pid_t pid, pid_t tid);
  bool meet_obstacle (const char *what);
  std::optional<bool> is_taken (site &, uint64_t address);
  std::optional<uint64_t> target_of (site &);
  site *branch (site &);
  site *step (site &);
  thread_trace run (uint64_t cycles);

  emulator_options m_options;
  std::unordered_map<pid_t, process> m_processes;
  /* The process of the latest trace, or 0 if that has been forgotten.  */
  pid_t m_pid = 0;
  machine m = {};
  code_cache m_code;
  stub_maker m_stubs;
  timing_model m_timing;
  branch_inference m_inference{ m_code };

  thread_trace m_trace;
  /* The instructions that have run, and the calls that have not returned.  */
  uint64_t m_steps = 0, m_depth = 0;

  bool m_has_inferred = false;
  /* What is most likely to blame for a value being unknown.  */
  const char *m_suspect = nullptr;
};

} // namespace

void
interpreter::forget (std::optional<pid_t> pid)
{
  if (pid)
    m_processes.erase (*pid);
  else
    m_processes.clear ();
  if (!m_processes.contains (m_pid))
    m_pid = 0;
}

/* Prepare for a trace of thread TID of PID.  Return null if it cannot be
   read.  */

interpreter::process *
interpreter::start (pid_t pid, pid_t tid)
{
  if (m_processes.size () > most_processes || m_code.is_full ())
    forget ({});
  if (m_code.is_full ())
    m_code.clear ();
  auto found = m_processes.find (pid);
  if (found == m_processes.end ())
    {
      process_memory memory (tid, m_options.may_fault);
      if (memory.error ())
	return nullptr;
      found = m_processes.try_emplace (pid, std::move (memory)).first;
    }
  process &target = found->second;
  m.reset (target.memory);
  m_code.start (target.code, m.memory, std::exchange (m_pid, pid) == pid);
  return &target;
}

/* Note that WHAT keeps us from computing what comes next.  Return true if the
   trace may go on all the same.  */

bool
interpreter::meet_obstacle (const char *what)
{
  if (!m_trace.obstacle)
    m_trace.obstacle = what;
  return m_options.infers;
}

/* Return whether the conditional branch AT, at ADDRESS, is taken.  */

std::optional<bool>
interpreter::is_taken (site &at, uint64_t address)
{
  /* The others, such as LOOP, name a register.  */
  const operation &op = at.op;
  scalar holds
    = op.operand_count == 1
	? m.test (op.condition)
	: scalar{ !m.general[rcx],
		  op.mnemonic == ZYDIS_MNEMONIC_JRCXZ && m.get (rcx, 8).known };
  m_has_inferred |= !holds.known;
  if (!holds.known)
    return meet_obstacle (m_suspect)
	     ? m_inference.infer_branch (at, address, m.stale)
	     : std::nullopt;
  (holds.bits ? at.taken : at.untaken) += !m.stale;
  return holds.bits;
}

/* Return the target of AT, a branch of any kind that is taken.  */

std::optional<uint64_t>
interpreter::target_of (site &at)
{
  const operand &first = at.op.operands[0];
  if (at.op.unit == unit::ret)
    {
      scalar target = m.pop ();
      m.general[rsp] += at.op.visible ? first.value : 0;
      if (target.known)
	return target.bits;
      meet_obstacle (m_suspect);
      return {};
    }
  if (first.kind == operand::immediate)
    return m.general[rip] + first.value;
  /* A pointer to code is unlikely to be among what has gone stale.  */
  bool was_stale = std::exchange (m.stale, false);
  scalar target = m.get (first);
  m.stale = was_stale;

  m_has_inferred |= !target.known;
  if (!target.known)
    return meet_obstacle (m_suspect) ? m_inference.infer_target (at, m_pid)
				     : std::nullopt;
  m_inference.note_target (at, m_pid, target.bits);
  return target.bits;
}

/* Carry out AT, a branch of any kind.  Return as step does.  */

site *
interpreter::branch (site &at)
{
  unit kind = at.op.unit;
  uint64_t next = m.general[rip], address = next - at.op.length;
  std::optional<bool> taken
    = kind == unit::branch ? is_taken (at, address) : true;
  std::optional<uint64_t> target = !taken   ? std::nullopt
				   : *taken ? target_of (at)
					    : next;
  if (!taken || !target)
    return nullptr;
  /* What was inferred may not fit the other values, and then the program seems
     to find an error.  It shows in a call that was never seen to return.  */
  if (const site *back = kind == unit::call && m_has_inferred
			   ? m_code.after (at, next)
			   : nullptr;
      back && !back->is_returned_to)
    return nullptr;
  if (kind == unit::call)
    m.push ({ next, true });
  m_timing.run (at.timing, m);
  m_timing.branch (at.timing, address, *target, *taken,
		   kind == unit::branch
		     || (kind != unit::ret
			 && at.op.operands[0].kind != operand::immediate));
  if (!*taken)
    return m_code.after (at, next);

  m_trace.branches.push_back ({ address, *target, 0 });
  m.general[rip] = *target;
  site *arrival = m_code.at (*target);
  if (kind == unit::call)
    m_depth++;
  else if (kind == unit::ret)
    {
      if (arrival && !m_has_inferred)
	m_inference.note_return (*arrival, m_depth ? UINT64_MAX : m_steps);
      m_depth -= m_depth > 0;
    }
  return arrival;
}

/* Carry out AT.  Return the next instruction, or null if we cannot go on.  */

[[gnu::always_inline]] inline site *
interpreter::step (site &at)
{
  const operation &op = at.op;
  m.general[rip] += op.length;
  m_steps++;
  /* The program has driven our tables out of the nearer caches.  */
  for (size_t offset : { 0, 64 })
    __builtin_prefetch (reinterpret_cast<const char *> (&at)
			+ 3 * (sizeof at + 16) + offset);
  if (op.unit >= unit::branch && op.unit <= unit::ret)
    return branch (at);
  if (op.unit == unit::system_call)
    {
      m_suspect = N_ ("system calls");
      execute_system_call (m);
      if (!meet_obstacle (m_suspect))
	return nullptr;
    }
  else if (op.unit > unit::system_call)
    {
      m_suspect = ZydisMnemonicGetString (op.mnemonic);
      m.forget_results (op);
      m.lost = true;
    }
  else if (!execute (m, at, m_stubs))
    m_suspect = ZydisMnemonicGetString (op.mnemonic);
  if (m.lost)
    {
      m.lost = false;
      m.stale = true;
      if (!meet_obstacle (op.repeats ? N_ ("long string instructions")
				     : m_suspect)
	  || op.unit == unit::trap)
	return nullptr;
    }
  m_timing.run (at.timing, m);
  return m_code.after (at, m.general[rip]);
}

/* Run for CYCLES, and then to the next taken branch.  That is the newest in its
   stack, and is not counted, so it is no matter that we favor it.  */

thread_trace
interpreter::run (uint64_t cycles)
{
  m_trace = {};
  m_trace.branches.reserve (std::min<uint64_t> (cycles / 4, 1 << 12));
  m_steps = m_depth = 0;
  m_has_inferred = false;

  m_timing.start ();
  site *at = m_code.at (m.general[rip]);
  if (at)
    m_inference.note_tick (*at);
  m_inference.note_trace ();
  while (at && m_timing.cycles () < cycles)
    at = step (*at);
  m_trace.is_short = m_timing.cycles () < cycles;
  if (m_trace.is_short)
    meet_obstacle (N_ ("pages that are not in memory"));
  const char *obstacle = m_trace.obstacle;
  for (size_t count = m_trace.branches.size ();
       at && m_trace.branches.size () == count;)
    at = step (*at);
  m_trace.obstacle = obstacle;
  return std::move (m_trace);
}

std::optional<thread_trace>
interpreter::run_sampled (const sampled_thread &thread, uint64_t cycles)
{
  process *target = start (thread.pid, thread.tid);
  if (!target || !load_sampled_registers (m, thread.registers))
    return {};
  scalar &pointer = target->thread_pointers[thread.tid];
  if (!pointer.known)
    pointer = find_thread_pointer (m, thread.tid);
  m.segment_bases[1] = pointer;
  for (uint64_t address : thread.other_ticks)
    if (site *at = m_code.at (address))
      m_inference.note_tick (*at);
  m_suspect = N_ ("values that a sample lacks");
  return run (cycles);
}

std::optional<thread_trace>
interpreter::run_stopped (pid_t tid, uint64_t cycles)
{
  /* Nobody tells us what it has mapped since the last time.  */
  forget ({});
  if (!start (tid, tid) || !load_traced_registers (m, tid))
    return {};
  m_suspect = N_ ("memory that cannot be read");
  return run (cycles);
}

} // namespace x86

std::unique_ptr<emulator>
make_emulator (emulator_options options)
{
  return std::make_unique<x86::interpreter> (options);
}

} // namespace afdo
