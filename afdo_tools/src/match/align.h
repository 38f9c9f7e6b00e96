/* Lining up two versions of a function.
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

#ifndef AFDO_MATCH_ALIGN_H
#define AFDO_MATCH_ALIGN_H

#include "match/aligner.h"

namespace afdo {

/* Where the lines of a function went.  All are offsets from its
   declaration.  */

struct line_map
{
  enum verdict
  {
    found,
    /* It was deleted or rewritten.  */
    changed,
    /* Several lines fit it equally well.  */
    ambiguous
  };

  /* Pairs of an old line and a new one, by the old.  Other old lines are
     lost.  */
  std::vector<line_pair> pairs;
  /* The old lines that are lost because they are ambiguous, in order.  */
  std::vector<int> doubtful;
  /* The new lines that hold new code, in order.  */
  std::vector<int> fresh;
  /* How alike the versions are, from 0 to 1.  */
  float quality = 0;
  /* True if no line has moved or been lost; PAIRS is then empty.  */
  bool is_identity = false;

  /* Set LINE, an old one, to where it went, if that is known.  */
  verdict follow (int &line) const;
};

/* Return where the lines of OLD are in NOW.  SAME_NUMBERING says whether their
   discriminators can be compared.  */
line_map align_lines (const source_function &old, const source_function &now,
		      bool same_numbering);

} // namespace afdo

#endif
