/* Accounting for where the time goes.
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

#ifndef AFDO_SUPPORT_TIMER_H
#define AFDO_SUPPORT_TIMER_H

#include "support/system.h"

namespace afdo {

/* Charges its own lifetime to the phase called NAME.  For the main thread.  */

class phase_timer
{
public:
  explicit phase_timer (const char *name);
  phase_timer (const phase_timer &) = delete;
  phase_timer &operator= (const phase_timer &) = delete;
  ~phase_timer ();

private:
  size_t m_phase = 0;
};

/* Print the time of each phase, and the peak memory use, on standard error.  */
void print_time_report ();

/* Return the nanoseconds on CLOCK.  */
uint64_t clock_time (clockid_t clock = CLOCK_MONOTONIC);

inline timespec
to_timespec (uint64_t nanoseconds)
{
  return { time_t (nanoseconds / 1000000000), long (nanoseconds % 1000000000) };
}

} // namespace afdo

#endif
