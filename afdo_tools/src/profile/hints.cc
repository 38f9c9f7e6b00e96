/* Telling GCC what it would otherwise get wrong.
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

#include "profile/hints.h"
#include "support/parallel.h"
#include "support/symbol-name.h"

#include <unordered_map>

namespace afdo {

void
add_alias_hints (const compiled_function &function, dialect target,
		 std::vector<function_profile> &extras)
{
  /* GCC 16 optimizes for size a function that is absent, even one that ran only
     as its identical twin.  Given just a head count, it scales its guesses.  */
  if (target.is_forgiving ())
    for (identifier alias : function.aliases)
      {
	extras.emplace_back ();
	extras.back ().body.name = alias;
	extras.back ().head = std::max<uint64_t> (function.counts.head, 1);
	extras.back ().first_run = function.counts.first_run;
      }
}

static void
add_offline_copies (profile &result)
{
  std::unordered_map<identifier, function_profile> copies;
  for (const function_profile &function : result.functions)
    for_each_instance (function.body, [&] (const instance &body) {
      if (&body == &function.body)
	return;
      function_profile &copy = copies[body.name];
      add_count (copy.head, body.entry_count ());
      merge_into (copy.body, instance (body));
    });
  for (auto &copy : copies)
    {
      copy.second.body.name = base_variant (copy.first);
      result.functions.push_back (std::move (copy.second));
    }
  sort_functions (result);
}

void
add_hints (profile &result, dialect target)
{
  if (!target.is_forgiving () && TUNE ("OFFLINE", 1) > 0)
    add_offline_copies (result);
  parallel_for (result.functions.size (), [&] (unsigned, size_t i) {
    function_profile &function = result.functions[i];
    if (TUNE ("SCALE", 1) != 1)
      scale (function, TUNE ("SCALE", 1));
    function.head
      = std::max (function.head, target.is_forgiving () ? 0 : least_hot_count);
    for_each_instance (function.body, [&] (instance &body) {
      for (position &p : body.positions)
	if (target.is_forgiving ())
	  p.count = std::max<uint64_t> (p.count, TUNE ("ZERO", 1));
	else if (p.count)
	  p.count = std::max (p.count, least_hot_count);
    });
  });
}

} // namespace afdo
