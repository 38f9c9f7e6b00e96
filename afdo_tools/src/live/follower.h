/* Working out the branches that a stopped thread will take.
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

#ifndef AFDO_LIVE_FOLLOWER_H
#define AFDO_LIVE_FOLLOWER_H

/* This is all that software branch stacks need of an architecture.

   The thread is not stepped and has no breakpoints set in it.  Its next few
   thousand instructions are interpreted on a private copy of its registers and
   of the memory that they touch, which takes a small part of the time of one
   ptrace stop for each branch, and leaves nothing to undo if we are killed.
   What an instruction that we do not model would write becomes unknown, and
   the stretch ends at a branch that depends on something unknown.  */

#include "recording/perf-format.h"

#include <sys/types.h>

namespace afdo {

/* For use on a thread that the caller has stopped with ptrace.  */

class follower
{
public:
  virtual ~follower () = default;

  /* Append to BRANCHES, oldest first, those that thread TID will take in about
     the time of BUDGET simple instructions.  Return false if it is not a thread
     that we can follow.  */
  virtual bool follow (pid_t tid, uint64_t budget,
		       std::vector<branch_entry> &branches)
    = 0;

  /* Return true if TID stopped on its way out of a system call.  If stopping
     made that fail with EINTR, arrange for it to be tried again.  */
  virtual bool mend_system_call (pid_t tid) = 0;
};

/* Return a follower for this machine, or null if there is none.  */
std::unique_ptr<follower> make_follower ();

} // namespace afdo

#endif
