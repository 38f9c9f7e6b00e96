/* Adding up many profiles, on one scale.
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

#ifndef AFDO_PROFILE_PROFILE_SUM_H
#define AFDO_PROFILE_PROFILE_SUM_H

#include "profile/profile-file.h"

#include <map>

namespace afdo {

/* The result does not depend on the order of the inputs.  */

class profile_sum
{
public:
  /* Add SOURCE, times WEIGHT.  If IS_SCALED, that weight has put it on the common
     scale already.  */
  void add (profile_source &&source, long double weight, bool is_scaled);
  void add (profile_sum &&other);

  profile finish () &&;

private:
  /* The sum of the inputs that have the same kinds of samples.  */
  struct group
  {
    /* Adding to a profile takes a pass over its functions, so small inputs go to
       small parts, which are merged as they grow.  */
    std::vector<profile> parts;
    /* The inputs' total and runs, with no weights.  */
    uint64_t total = 0, runs = 0;
  };

  /* By a bit for each kind.  */
  std::map<unsigned, group> m_groups;
};

} // namespace afdo

#endif
