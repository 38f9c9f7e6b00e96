/* Stopping another thread for a moment, unnoticed.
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

/* PTRACE_INTERRUPT would end a system call that the thread happened to be in,
   so that a write to a pipe, say, came up short.  So we prefer to have a timer
   that runs only in user mode send it a signal, which we intercept.  The signal
   is one that it would ignore, in case we are killed first.

   A tracer can detach only from a thread that is stopped, and ours may block
   before the timer runs out.  But when a tracer exits, the kernel detaches it
   from any thread; so each stop is made by a short-lived thread of ours.  */

#include "live/thread-stop.h"
#include "live/kernel-sampler.h"
#include "live/procfs.h"
#include "support/parallel.h"
#include "support/timer.h"

#include <csignal>
#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/ptrace.h>
#include <sys/wait.h>
#include <unistd.h>

namespace afdo {

/* The nanoseconds that the timer runs for, and that we wait for a stop at
   first and at most.  */
static const uint64_t timer_delay = 20000, patience = 400000,
		      most_patience = 10000000;

/* Call BODY in a thread that then exits.  Return as scoped_thread::error
   does.  */

static int
call_as_tracer (const std::function<void ()> &body)
{
  return scoped_thread (body).error ();
}

int
check_ptrace (pid_t pid)
{
  int error = 0;
  int failure = call_as_tracer (
    [&] { error = ptrace (PTRACE_SEIZE, pid, nullptr, nullptr) ? errno : 0; });
  return failure ? failure : error;
}

/* Return a signal that does nothing to a thread with STATUS, or 0.  */

static int
harmless_signal (const thread_status &status)
{
  for (int signal : { SIGURG, SIGWINCH })
    if (!(status.signals_in_use >> (signal - 1) & 1))
      return signal;
  return 0;
}

/* Start a timer that sends SIGNAL to TID once.  Return its descriptor.  */

static descriptor
start_timer (pid_t tid, int signal)
{
  perf_event_attr attr = {};
  attr.size = sizeof attr;
  attr.type = PERF_TYPE_SOFTWARE;
  attr.config = PERF_COUNT_SW_CPU_CLOCK;
  attr.sample_period = timer_delay;
  attr.disabled = attr.exclude_kernel = attr.exclude_hv = true;
  descriptor event = open_event (attr, tid, -1);
  int timer = event.get ();
  f_owner_ex owner = { F_OWNER_TID, tid };
  if (event
      && (fcntl (timer, F_SETSIG, signal) || fcntl (timer, F_SETOWN_EX, &owner)
	  || fcntl (timer, F_SETFL, O_ASYNC)
	  || ioctl (timer, PERF_EVENT_IOC_REFRESH, 1)))
    return {};
  return event;
}

/* Wait up to TIMEOUT nanoseconds for TID to stop.  Return the signal and ptrace
   event, or 0.  The report is left in place: the kernel then still delivers a
   signal if we die.  */

static int
wait_for_stop (pid_t tid, uint64_t timeout)
{
  sigset_t child;
  sigemptyset (&child);
  sigaddset (&child, SIGCHLD);
  for (uint64_t deadline = clock_time () + timeout;;)
    {
      siginfo_t info = {};
      if (waitid (P_PID, tid, &info,
		  WSTOPPED | WEXITED | WNOWAIT | WNOHANG | __WALL)
	  != 0)
	return 0;
      if (info.si_pid)
	return info.si_code == CLD_TRAPPED ? info.si_status : 0;
      uint64_t now = clock_time ();
      if (now >= deadline)
	return 0;
      timespec left = { 0, long (deadline - now) };
      sigtimedwait (&child, nullptr, &left);
    }
}

/* Stop TID, which we trace, by means of SIGNAL, and call LOOK.  If HELD, it is
   stopped now and must first run on.  Detach from it afterwards, unless HOLD
   and all went well.  */

static stop_result
stop (pid_t tid, int signal, bool held, bool hold, emulator &machine,
      const std::function<void ()> &look)
{
  descriptor timer = signal ? start_timer (tid, signal) : descriptor ();
  if (held)
    ptrace (PTRACE_CONT, tid, nullptr, nullptr);
  if (!timer)
    ptrace (PTRACE_INTERRUPT, tid, nullptr, nullptr);
  int report = wait_for_stop (tid, !timer ? 1000 * patience : patience);
  if (timer)
    {
      /* On a busy machine it may be waiting for a processor.  */
      for (uint64_t longer = 4 * patience; !report && longer < most_patience
					   && thread_status (tid).state == 'R';
	   longer *= 4)
	report = wait_for_stop (tid, longer);
      timer = {};
      if (!report)
	report = wait_for_stop (tid, 0);
    }
  if (!report)
    return stop_result::missed;

  /* It may instead have stopped for a signal of its own, or for job
     control.  */
  siginfo_t info = {};
  bool is_event = report >> 8;
  bool ours = is_event ? (report & 0xff) == SIGTRAP
		       : report == signal
			   && !ptrace (PTRACE_GETSIGINFO, tid, nullptr, &info)
			   && info.si_code == POLL_HUP;
  bool usable = !machine.restart_system_call (tid) && ours;
  if (usable)
    look ();
  if (!usable || !hold)
    ptrace (PTRACE_DETACH, tid, nullptr, long (ours || is_event ? 0 : report));
  return usable ? stop_result::stopped : stop_result::missed;
}

stop_result
with_thread_stopped (pid_t tid, emulator &machine,
		     const std::function<void ()> &look)
{
  thread_status status (tid);
  stop_result result = stop_result::missed;
  if (status.state == 'R')
    call_as_tracer ([&] {
      if (!ptrace (PTRACE_SEIZE, tid, nullptr, nullptr))
	result
	  = stop (tid, harmless_signal (status), false, false, machine, look);
      else if (errno == EPERM)
	result = stop_result::refused;
    });
  return result;
}

void
with_start_traced (pid_t pid, const std::function<void ()> &start,
		   unsigned times, emulator &machine,
		   const std::function<void ()> &look)
{
  int failure = call_as_tracer ([&] {
    bool traced = !ptrace (PTRACE_SEIZE, pid, nullptr, PTRACE_O_TRACEEXEC);
    start ();
    if (!traced
	|| wait_for_stop (pid, 1000 * patience) >> 8 != PTRACE_EVENT_EXEC)
      return;
    while (times--)
      if (stop (pid, harmless_signal (thread_status (pid)), true, times,
		machine, look)
	  != stop_result::stopped)
	break;
  });
  if (failure)
    start ();
}

} // namespace afdo
