/* Following the inlining of the new binary.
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

#ifndef AFDO_MATCH_REINLINE_H
#define AFDO_MATCH_REINLINE_H

#include "match/outline.h"

#include <deque>

namespace afdo {

/* The counts of one function of the new binary, by its tags.  */

struct matched_function
{
  /* Those from its own old profile.  */
  function_profile counts;
  /* Those from copies of it that were inlined, and are calls now.  */
  std::vector<function_profile> returned;
  /* The names of the records that it comes from.  */
  std::vector<identifier> old_names;
  /* False if those records are still right.  */
  bool is_changed = false;
};

/* The functions that have counts.  */

class matched_program
{
public:
  /* Return the index of the function with TAG, adding it if need be.  */
  uint32_t add (identifier tag);

  /* Return the index of the function with TAG, or no_index.  */
  uint32_t find (identifier tag) const;

  std::deque<matched_function> functions;

private:
  std::unordered_map<identifier, uint32_t> m_indexes;
};

struct inlining_changes
{
  /* Calls that have been inlined, and inlined calls that no longer are.  */
  uint64_t inlined = 0;
  uint64_t outlined = 0;
};

/* Move the counts of PROGRAM between callers and callees, so that just those
   calls are inlined that are in NOW.  Afterwards none are left in RETURNED.  */
inlining_changes follow_inlining (matched_program &program, const outline &now);

} // namespace afdo

#endif
