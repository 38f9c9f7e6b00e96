/* The distribution of a profile's counts.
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

#ifndef AFDO_PROFILE_SUMMARY_H
#define AFDO_PROFILE_SUMMARY_H

#include "profile/profile.h"

#include <array>

namespace afdo {

/* GCC's default for --param hot-bb-count-ws-permille, in parts per million.  */
constexpr uint32_t hot_cutoff = 990000;

/* The largest COUNTS counts, down to MIN_COUNT, make up CUTOFF parts per
   million of the total.  */

struct summary_row
{
  uint32_t cutoff;
  uint64_t min_count;
  uint64_t counts;
};

/* What a version 3 profile starts with.  */

struct profile_summary
{
  profile_summary () = default;
  explicit profile_summary (const profile &source);

  /* Return the count from which GCC 16 takes code to be hot, by default.  */
  uint64_t hot_threshold () const;

  uint64_t total = 0;
  uint64_t largest = 0;
  uint64_t largest_head = 0;
  uint64_t counts = 0;
  uint64_t functions = 0;
  std::array<summary_row, 16> rows = {};
};

} // namespace afdo

#endif
