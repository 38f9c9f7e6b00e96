/* Making one profile of the functions of binaries.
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

#ifndef AFDO_PROFILE_ASSEMBLE_H
#define AFDO_PROFILE_ASSEMBLE_H

#include "profile/profile.h"

namespace afdo {

/* The profile of a function, with what its binary says of it.  */

struct compiled_function
{
  function_profile counts;
  /* Where it is declared.  */
  identifier path;
  uint32_t line = 0;
  /* The major version of the GCC that compiled it, or 0.  */
  unsigned gcc = 0;
  uint64_t samples = 0;
  /* The source file of its compilation unit.  */
  identifier unit;
  /* The bytes of its code, and how many instructions it executed.  */
  uint64_t size = 0;
  double instructions = 0;
  /* As its unit_info says.  */
  bool is_mended = false;
};

/* Return the name of the record that holds the counts of SYMBOL.  The pieces
   that GCC cuts from a function count as that, but its clones stay apart.  */
identifier record_name (identifier symbol);

/* Return the profile that FUNCTIONS make up, which has ORIGIN.  Of the names in
   UNKNOWN, those that have no counts are kept.  */
profile assemble_profile (std::vector<compiled_function> &&functions,
			  std::set<identifier> unknown, profile_origin origin);

/* Replace the times at which the functions of RESULT first ran by ranks.  */
void rank_first_runs (profile &result);

} // namespace afdo

#endif
