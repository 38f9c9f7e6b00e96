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

#ifndef AFDO_LIVE_THREAD_STOP_H
#define AFDO_LIVE_THREAD_STOP_H

#include "emulator/emulator.h"

namespace afdo {

/* Return 0 if we may stop the threads of PID, or else an errno value.  */
int check_ptrace (pid_t pid);

enum class stop_result
{
  stopped,
  /* The thread was not running its own code.  */
  missed,
  /* We may not trace it.  */
  refused
};

/* Stop thread TID while it runs in user mode, call LOOK, and let it go on.  It
   is traced only during the call.  MACHINE deals with its registers.
   SIGCHLD must be blocked.  */
stop_result with_thread_stopped (pid_t tid, emulator &machine,
				 const std::function<void ()> &look);

/* Call START, which has the child PID run its program.  Stop it as above up to
   TIMES times, in quick succession from its first instruction.  It is traced
   throughout, so that it cannot end unseen however busy the machine is.  */
void with_start_traced (pid_t pid, const std::function<void ()> &start,
			unsigned times, emulator &machine,
			const std::function<void ()> &look);

} // namespace afdo

#endif
