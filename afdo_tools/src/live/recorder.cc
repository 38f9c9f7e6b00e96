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

#include "live/recorder.h"
#include "live/procfs.h"
#include "support/parallel.h"
#include "support/timer.h"

namespace afdo {

/* The nanoseconds' worth of records in a batch.  */
static const uint64_t batch_time = 20000000;

/* Return the signals that end a recording.  One that we were started ignoring,
   as by nohup, stays ignored; but not SIGINT, which a script ignores for
   whatever it runs in the background.  */

static sigset_t
ending_signals ()
{
  sigset_t set;
  sigemptyset (&set);
  struct sigaction action;
  for (int number : { SIGINT, SIGTERM, SIGHUP, SIGQUIT })
    if (number == SIGINT
	|| (sigaction (number, nullptr, &action) == 0
	    && action.sa_handler != SIG_IGN))
      sigaddset (&set, number);
  return set;
}

void
block_ending_signals ()
{
  sigset_t set = ending_signals ();
  sigprocmask (SIG_BLOCK, &set, nullptr);
}

bool
record_until (sampler &source, live_counter &counter, const recording_end &end)
{
  ask_for_short_slice ();
  sigset_t ending = ending_signals ();
  uint64_t batch_start = clock_time ();
  uint64_t deadline
    = end.seconds > 0 ? batch_start + uint64_t (end.seconds * 1e9) : INT64_MAX;
  std::string batch;
  bool is_over = false;
  for (bool last = false; !last;)
    {
      uint64_t pause
	= std::clamp<int64_t> (deadline - clock_time (), 0, source.pause ());
      timespec timeout = to_timespec (pause);
      int number = end.child ? end.child->supervise (pause)
			     : sigtimedwait (&ending, nullptr, &timeout);
      bool is_due = clock_time () - batch_start >= batch_time;
      bool is_late = clock_time () >= deadline;
      is_over = (number > 0 && sigismember (&ending, number))
		|| (end.child ? end.child->has_ended ()
			      : !end.pids.empty () && (is_due || is_late)
				  && std::ranges::all_of (end.pids, has_ended));
      last = is_over || is_late;
      if (last)
	source.stop ();
      source.collect (batch);
      if (last || is_due)
	{
	  counter.add (std::exchange (batch, ""));
	  batch_start = clock_time ();
	}
    }
  return !is_over;
}

} // namespace afdo
