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

#include "support/timer.h"

#include <sys/resource.h>

namespace afdo {

namespace {

/* The nanoseconds spent in one phase.  */

struct phase
{
  std::string name;
  uint64_t wall;
  uint64_t cpu;
};

std::vector<phase> phases;
const uint64_t start_time = clock_time ();

} // namespace

uint64_t
clock_time (clockid_t clock)
{
  timespec now = {};
  clock_gettime (clock, &now);
  return now.tv_sec * uint64_t (1000000000) + now.tv_nsec;
}

phase_timer::phase_timer (const char *name)
{
  while (m_phase < phases.size () && phases[m_phase].name != name)
    m_phase++;
  if (m_phase == phases.size ())
    phases.push_back ({ name, 0, 0 });
  phases[m_phase].wall -= clock_time ();
  phases[m_phase].cpu -= clock_time (CLOCK_PROCESS_CPUTIME_ID);
}

phase_timer::~phase_timer ()
{
  phases[m_phase].wall += clock_time ();
  phases[m_phase].cpu += clock_time (CLOCK_PROCESS_CPUTIME_ID);
}

void
print_time_report ()
{
  phases.push_back ({ _ ("total"), clock_time () - start_time,
		      clock_time (CLOCK_PROCESS_CPUTIME_ID) });
  fprintf (stderr, "%-28s %9s %9s\n", _ ("phase"), _ ("wall s"), _ ("cpu s"));
  for (const phase &p : phases)
    fprintf (stderr, "%-28s %9.3f %9.3f\n", p.name.c_str (), p.wall / 1e9,
	     p.cpu / 1e9);
  rusage usage;
  getrusage (RUSAGE_SELF, &usage);
  fprintf (stderr, _ ("peak resident memory: %ld MB\n"),
	   usage.ru_maxrss / 1024);
}

} // namespace afdo
