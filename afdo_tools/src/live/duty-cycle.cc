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

/* A timer costs something at each tick, and also each time that its thread is
   switched in or out, which in a virtual machine can double the time of a
   server.  Ticking less often does nothing for that, and the period of an
   inherited event cannot be changed anyway.  So the timer ticks fast, and is
   turned off for most of the time.  */

#include "live/duty-cycle.h"

#include <cmath>

namespace afdo {

/* A shorter window would go mostly on opening and closing it.  */
static const double shortest_window = 3e6;

/* The least time from the start of one window to that of the next.  */
static const double shortest_cycle = 20e6;

/* The initial limit holds for this much of the program's processor time, and
   then falls as this power of the time.  The power is above 1 so that the total
   is bounded: it is twice what the initial period costs.  */
static const double initial_period = 300e6, decay = 2;

/* The part of the initial limit that a server gets.  */
static const double serving_share = 0.1;

/* How much of the past is remembered at each window.  */
static const double memory = 0.8;

duty_cycle::duty_cycle (overhead_limit limit)
  : m_limit (limit), m_window (limit.initial ? shortest_cycle : shortest_window)
{
}

double
duty_cycle::limit () const
{
  return std::max (m_limit.steady,
		   m_limit.initial * (m_is_serving ? serving_share : 1)
		     * std::pow (std::max (m_elapsed / initial_period, 1.0),
				 -decay));
}

void
duty_cycle::add_window (double run, double cost, double weight, double speed)
{
  m_elapsed += run * weight;
  /* A program that is idle loses nothing.  */
  if (run > 0)
    {
      m_run = m_run * memory + run;
      m_cost = m_cost * memory + cost;
      m_speed = m_speed * memory + speed * (1 - memory);
    }

  if (m_cost > 0)
    plan (limit () * m_run / m_cost);
}

void
duty_cycle::assume_cost (double share)
{
  if (m_cost == 0)
    plan (limit () / share);
}

/* Plan for the program to do SHARE of its work in windows.  */

void
duty_cycle::plan (double share)
{
  share = std::min (share, 1.0);
  /* The share of the time that it then spends there.  */
  double duty = share * m_speed / (share * m_speed + 1 - share);
  m_window = std::max (duty * shortest_cycle, shortest_window);
  m_mean_gap = m_window * (1 / duty - 1);
  /* The gaps vary so as not to keep step with the program.  */
  m_gap = m_mean_gap * std::uniform_real_distribution (0.5, 1.5) (m_random);
}

} // namespace afdo
