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

#include "live/live-counter.h"
#include "live/sampler.h"

#include <csignal>
#include <functional>

namespace afdo {

/* Block the signals that record_until waits for.  Call this before any thread
   is made, and after any process is.  */
void block_recorder_signals ();

/* Let those signals end us again, forgetting any that have come meanwhile: one
   request to stop may reach us both directly and through our process group.  */
void unblock_recorder_signals ();

/* Give the records of SOURCE to COUNTER until DONE returns true, or SECONDS
   have passed if that is not 0, or a signal asks us to stop.  Return what we
   know of that signal; its number is 0 if there was none.  */
siginfo_t record_until (sampler &source, live_counter &counter, double seconds,
			const std::function<bool ()> &done);

} // namespace afdo

#endif
