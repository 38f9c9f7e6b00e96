/* Showing counts beside source lines.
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

#ifndef AFDO_VIEW_SOURCE_VIEW_H
#define AFDO_VIEW_SOURCE_VIEW_H

#include "binary/binary.h"
#include "view/profile-view.h"

#include <map>

namespace afdo {

/* The source of one function, with its counts from wherever it was inlined.  */

struct source_listing
{
  identifier name;
  identifier path;
  /* The number of the first of LINES.  */
  uint32_t first_line;
  /* Empty if the file cannot be read.  */
  std::vector<std::string> lines;
  /* By line number.  A line with no count has no statement.  */
  std::map<uint32_t, uint64_t> counts;
  uint64_t total;
};

/* Return listings, the hottest first, for the functions in VIEW and those
   inlined in them.  FILE is the binary that was profiled.  A source file that
   is not where FILE says is looked for under each of DIRECTORIES.  */
std::vector<source_listing>
list_sources (const profile_view &view, const binary &file,
	      const std::vector<std::string> &directories);

void print_sources (const profile_view &view,
		    const std::vector<source_listing> &listings);

} // namespace afdo

#endif
