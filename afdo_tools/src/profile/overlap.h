/* Comparing two profiles.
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

#ifndef AFDO_PROFILE_OVERLAP_H
#define AFDO_PROFILE_OVERLAP_H

#include "profile/profile.h"

namespace afdo {

struct function_overlap
{
  identifier name;
  /* Its shares of the two profiles' totals.  */
  double share_a;
  double share_b;
  /* The overlap of its two profiles, each taken by itself.  */
  double overlap;
};

struct profile_overlap
{
  /* The sum, over all positions in all inline contexts, of the smaller of the
     two shares that the position has of its profile's total.  It is 1 for
     profiles in proportion and 0 for ones with nothing in common.  */
  double overlap;
  /* By name.  */
  std::vector<function_overlap> functions;
};

/* Compare A and B.  They are changed but not freed,
   which would take a fifth of the time.  */
profile_overlap compare_profiles (profile &&a, profile &&b);

} // namespace afdo

#endif
