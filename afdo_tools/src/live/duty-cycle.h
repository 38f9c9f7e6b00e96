/* Keeping the cost of sampling within a limit.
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

#ifndef AFDO_LIVE_DUTY_CYCLE_H
#define AFDO_LIVE_DUTY_CYCLE_H

#include "support/system.h"

#include <random>

namespace afdo {

/* The most that sampling may slow a program, as shares of its time.  */

struct overhead_limit
{
  double steady;
  /* The limit at first, so that a short run gives a profile too.  */
  double initial = 0;
};

/* Sampling is on in windows, with gaps between them.  This chooses their
   lengths, in nanoseconds.  */

class duty_cycle
{
public:
  explicit duty_cycle (overhead_limit limit);

  /* Note a window in which the program ran for RUN and lost COST, and which
     stands for WEIGHT times as long.  In a gap it runs SPEED times as fast.  Plan
     the next gap and window.  */
  void add_window (double run, double cost, double weight, double speed);

  /* If the program has not yet run, plan as if a window cost it SHARE.  */
  void assume_cost (double share);

  /* Say whether the program is taken for a server, which gets a gentler start.  */
  void set_serving (bool is_serving) { m_is_serving = is_serving; }
  bool is_serving () const { return m_is_serving; }

  /* Return the share of its time that the program may lose now.  */
  double limit () const;

  uint64_t gap () const { return m_gap; }
  /* The length that the gap has on average.  */
  uint64_t mean_gap () const { return m_mean_gap; }
  uint64_t window () const { return m_window; }

private:
  void plan (double share);

  overhead_limit m_limit;
  bool m_is_serving = false;
  /* The processor time that the program has had.  */
  double m_elapsed = 0;
  /* Those of recent windows, with the older ones fading.  */
  double m_run = 0, m_cost = 0, m_speed = 1;
  uint64_t m_gap = 0, m_mean_gap = 0, m_window;
  std::minstd_rand m_random;
};

} // namespace afdo

#endif
