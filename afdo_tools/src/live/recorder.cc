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
#include "support/timer.h"

namespace afdo {

/* The nanoseconds' worth of records in a batch.  */
static const uint64_t batch_time = 20000000;

/* Return the signals that end a recording, with SIGCHLD if WITH_CHILD.  One
   that we were started ignoring, as by nohup, stays ignored; but not SIGINT,
   which a script ignores for whatever it runs in the background.  */

static sigset_t
recorder_signals (bool with_child)
{
  sigset_t set;
  sigemptyset (&set);
  struct sigaction action;
  for (int number : { SIGINT, SIGTERM, SIGHUP, SIGQUIT })
    if (number == SIGINT
	|| (sigaction (number, nullptr, &action) == 0
	    && action.sa_handler != SIG_IGN))
      sigaddset (&set, number);
  if (with_child)
    sigaddset (&set, SIGCHLD);
  return set;
}

void
block_recorder_signals ()
{
  sigset_t set = recorder_signals (true);
  sigprocmask (SIG_BLOCK, &set, nullptr);
}

void
unblock_recorder_signals ()
{
  sigset_t set = recorder_signals (false);
  timespec now = {};
  while (sigtimedwait (&set, nullptr, &now) > 0)
    continue;
  sigprocmask (SIG_UNBLOCK, &set, nullptr);
}

siginfo_t
record_until (sampler &source, live_counter &counter, double seconds,
	      const std::function<bool ()> &done)
{
  sigset_t awaited = recorder_signals (true);
  uint64_t start = clock_time (), batch_start = start;
  std::string batch;
  siginfo_t stop = {};
  for (bool last = false; !last;)
    {
      /* A signal to the process group may end the program before we see
	 ours.  */
      last = done () || (seconds > 0 && clock_time () - start >= seconds * 1e9);
      timespec pause = { 0, last ? 0 : long (source.pause ()) };
      siginfo_t info;
      int number = sigtimedwait (&awaited, &info, &pause);
      if (number > 0 && number != SIGCHLD)
	{
	  stop = info;
	  last = true;
	}
      source.collect (batch);
      if (last || clock_time () - batch_start >= batch_time)
	{
	  counter.add (std::exchange (batch, ""));
	  batch_start = clock_time ();
	}
    }
  return stop;
}

} // namespace afdo
