/* How well the traces of a recording went.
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

#ifndef AFDO_LIVE_TRACE_STATISTICS_H
#define AFDO_LIVE_TRACE_STATISTICS_H

#include "emulator/emulator.h"

#include <map>

namespace afdo {

/* The cycles that a trace covers.  Longer traces share the cost of reading a
   page among more branches, and shorter ones are more independent.  */
constexpr uint64_t trace_cycles = 10000;

class trace_statistics
{
public:
  /* Count TRACE, which stands for WEIGHT ticks.  */
  void add (const thread_trace &trace, double weight);

  /* Say how many were cut, and by what.  */
  void report () const;

private:
  double m_total = 0, m_short = 0;
  std::map<std::string_view, double> m_obstacles;
};

} // namespace afdo

#endif
