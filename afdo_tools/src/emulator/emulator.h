/* Working out the branches that a thread is about to take.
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

/* The thread is not stepped and has no breakpoints set in it.  Its next few
   thousand instructions are interpreted on a private copy of its registers and
   of the memory that they touch, which leaves nothing to undo if we are killed.

   Traces start at the ticks of a timer, so slow code starts more of them.  Each
   therefore covers the same time, by a model of the processor, and all code is
   seen in proportion to how often it runs.  That holds only if no trace ends
   early: what follows the place where they do would be seen too seldom.  So a
   branch that depends on something unknown is inferred from the other traces
   and the ticks, and the trace goes on.  */

#ifndef AFDO_EMULATOR_EMULATOR_H
#define AFDO_EMULATOR_EMULATOR_H

#include "recording/perf-format.h"

#include <sys/types.h>

namespace afdo {

/* What a thread would do next.  */

struct thread_trace
{
  /* Oldest first.  */
  std::vector<branch_entry> branches;
  /* What first kept a branch from being computed, such as the name of an
     instruction; or null.  */
  const char *obstacle = nullptr;
  /* True if the trace ends there, or at a later one, before its time is up.  */
  bool is_short = false;
};

/* A thread as a sample shows it.  */

struct sampled_thread
{
  pid_t pid, tid;
  /* The sample's PERF_SAMPLE_REGS_USER field.  */
  bytes registers;
  /* Where else the process has had ticks since its last trace.  */
  std::span<const uint64_t> other_ticks;
};

/* How an emulator goes about its work.  */

struct emulator_options
{
  /* Whether to infer the branches that cannot be computed.  If not, a trace
     ends at the first of them.  */
  bool infers = true;
  /* Whether to read pages that are not in memory, which brings them in.  */
  bool may_fault = false;
};

/* All that software branch stacks need of an architecture.  It is for one
   thread at a time.  */

class emulator
{
public:
  virtual ~emulator () = default;

  /* The sample_regs_user of the samples that run_sampled takes.  */
  virtual uint64_t sampled_registers () const = 0;

  /* Return what THREAD would do in about CYCLES; or nothing if we cannot read it,
     or it is not of our kind.  */
  virtual std::optional<thread_trace> run_sampled (const sampled_thread &thread,
						   uint64_t cycles) = 0;

  /* Likewise for a thread that the caller has stopped with ptrace.  */
  virtual std::optional<thread_trace> run_stopped (pid_t tid, uint64_t cycles)
    = 0;

  /* Note that process PID has mapped code, called exec or ended.  With no PID,
     any may have.  */
  virtual void forget (std::optional<pid_t> pid) = 0;

  /* Return true if TID, stopped with ptrace, is on its way out of a system call.
     If stopping made that fail with EINTR, arrange for it to be restarted.  */
  virtual bool restart_system_call (pid_t tid) = 0;
};

/* Return an emulator for this machine, or null if there is none.  */
std::unique_ptr<emulator> make_emulator (emulator_options options);

/* Return 0 if we may read the memory of process PID in the way of OPTIONS, or
   else an errno value.  */
int check_memory_access (pid_t pid, emulator_options options);

} // namespace afdo

#endif
