/* Leaving things out of a profile.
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

#include "profile/filter.h"
#include "support/symbol-name.h"

#include <fnmatch.h>

namespace afdo {

/* Remove what is inlined in BODY and totals less than LEAST.  Return the total
   that BODY had.  */

static uint64_t
prune_callees (instance &body, uint64_t least)
{
  uint64_t total = 0;
  for (const position &p : body.positions)
    add_count (total, p.count);
  std::erase_if (body.callees, [&] (instance &callee) {
    uint64_t part = prune_callees (callee, least);
    add_count (total, part);
    return part < least;
  });
  return total;
}

void
prune (profile &source, uint64_t least)
{
  std::erase_if (source.functions, [&] (function_profile &f) {
    return prune_callees (f.body, least) < least;
  });
}

bool
name_matches (identifier name, const std::vector<std::string> &patterns)
{
  if (patterns.empty ())
    return false;
  const char *stem = without_clone_suffixes (name).c_str ();
  for (const std::string &spelling :
       { std::string (name.c_str ()), demangle (stem), demangle (stem, false) })
    for (const std::string &pattern : patterns)
      if (spelling == pattern
	  || !fnmatch (pattern.c_str (), spelling.c_str (), 0))
	return true;
  return false;
}

} // namespace afdo
