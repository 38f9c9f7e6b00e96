/* Carrying a profile over to changed source.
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

#ifndef AFDO_MATCH_MATCH_H
#define AFDO_MATCH_MATCH_H

#include "match/binary-outline.h"
#include "match/reinline.h"
#include "match/remap.h"

namespace afdo {

struct match_report
{
  remap_totals totals;
  inlining_changes inlining;
  /* The profile's functions, and those that pass through as they are.  */
  size_t functions = 0;
  size_t unchanged = 0;
  /* Functions with no counts that GCC is to guess at.  */
  size_t unknown = 0;
  /* Pairs of an old name and a new.  */
  std::vector<std::pair<identifier, identifier>> renamed;

  /* Return the share of the counts that GCC would misplace or lose if it were
     given the profile as it was.  */
  double staleness () const;
};

/* Return SOURCE as a profile of the binaries NOW, and fill in REPORT.  OLD are any
   of those that it was made from.  */
profile match_profile (profile &&source, const binary_list &old,
		       const binary_list &now, match_report &report);

} // namespace afdo

#endif
