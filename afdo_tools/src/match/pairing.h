/* Finding what became of each function.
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

#ifndef AFDO_MATCH_PAIRING_H
#define AFDO_MATCH_PAIRING_H

#include "match/align.h"

namespace afdo {

/* What became of an old function.  */

struct counterpart
{
  /* Null if it was not found.  */
  const source_function *function = nullptr;
  /* True if that is because several would do.  */
  bool is_ambiguous = false;
  /* True if it has another name now.  */
  bool is_renamed = false;
  line_map lines;
};

/* By the old function's tag.  */
using counterparts = std::unordered_map<identifier, counterpart>;

/* Return what became in NOW of the functions of OLD that have TAGS.
   SAME_NUMBERING says whether their discriminators can be compared.  */
counterparts pair_functions (const outline &old,
			     const std::vector<identifier> &tags,
			     const outline &now, bool same_numbering);

} // namespace afdo

#endif
