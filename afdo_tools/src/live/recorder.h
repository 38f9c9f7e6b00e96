/* Recording until there is a reason to stop.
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

#ifndef AFDO_LIVE_RECORDER_H
#define AFDO_LIVE_RECORDER_H

#include "live/child.h"
#include "live/live-counter.h"
#include "live/sampler.h"

namespace afdo {

/* Block the signals that ask for a recording to end.  Call this before any
   thread is made, and after any process is.  */
void block_ending_signals ();

/* What ends a recording, besides those signals.  */

struct recording_end
{
  /* The end of this command, if it is not null.  */
  child_process *child;
  /* Or else the end of all these processes, if there are any.  */
  std::vector<pid_t> pids;
  /* The end of this many seconds, if that is not 0.  */
  double seconds;
};

/* Give the records of SOURCE to COUNTER until END, and stop it.  Return true
   if it was only the seconds that ran out.  */
bool record_until (sampler &source, live_counter &counter,
		   const recording_end &end);

} // namespace afdo

#endif
