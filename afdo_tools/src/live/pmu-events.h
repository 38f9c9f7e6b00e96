/* The hardware events by which branch stacks are sampled.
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

#ifndef AFDO_LIVE_PMU_EVENTS_H
#define AFDO_LIVE_PMU_EVENTS_H

#include "recording/perf-format.h"

namespace afdo {

/* Return the events that are worth trying here, the best first, each sampled
   about every PERIOD branches.  */
std::vector<perf_event_attr> branch_stack_events (uint64_t period);

/* If this is a hybrid Intel processor and ATTR is one of those events, return
   what stands for it on the small cores, which have a PMU of their own.  */
std::optional<perf_event_attr> for_small_cores (perf_event_attr attr);

} // namespace afdo

#endif
