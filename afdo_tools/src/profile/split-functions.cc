/* Putting together the functions that GCC split.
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

#include "profile/split-functions.h"
#include "support/symbol-name.h"
#include "support/text.h"

#include <map>

namespace afdo {

/* Return true if BODY calls a part that GCC split from its own function.  */

static bool
calls_own_part (const instance &body)
{
  for (const position &p : body.positions)
    for (const call_target &t : p.targets)
      if (has_suffix (t.name.c_str (), "part"))
	{
	  /* DWARF has no mangled name for a function with internal linkage.  */
	  identifier whole = without_clone_suffixes (t.name);
	  if (whole == base_variant (without_clone_suffixes (body.name))
	      || strstr (whole.c_str (),
			 format ("%zu%s", strlen (body.name.c_str ()),
				 body.name.c_str ())
			   .c_str ()))
	    return true;
	}
  return false;
}

void
detach_headers (function_profile &function,
		std::vector<function_profile> &headers)
{
  if (has_suffix (function.body.name.c_str (), "part"))
    function.head = 0;
  for_each_instance (function.body, [&] (instance &body) {
    size_t before = headers.size ();
    std::erase_if (body.callees, [&] (instance &callee) {
      if (!calls_own_part (callee))
	return false;
      function_profile header;
      header.head = callee.entry_count ();
      header.first_run = function.first_run;
      header.discriminators = function.discriminators;
      header.body = std::move (callee);
      position_key site = std::exchange (header.body.call_site, 0);
      for (position &p : header.body.positions)
	std::erase_if (p.targets, [&] (const call_target &t) {
	  bool is_part = has_suffix (t.name.c_str (), "part");
	  if (is_part)
	    header.body.name = without_clone_suffixes (t.name);
	  return is_part;
	});
      body.positions.push_back (
	{ site, header.head, { { header.body.name, header.head } } });
      headers.push_back (std::move (header));
      return true;
    });
    if (headers.size () > before)
      sort_instance (body, combine::keep_larger);
  });
}

void
attach_headers (std::vector<compiled_function> &functions,
		std::vector<std::vector<function_profile>> &headers)
{
  /* By name and unit, and by name alone.  A static is in its caller's unit.  */
  std::map<std::pair<uint32_t, uint32_t>, function_profile *> wholes;
  for (compiled_function &f : functions)
    for (identifier unit : { f.unit, identifier () })
      wholes.try_emplace ({ f.counts.body.name.number (), unit.number () },
			  &f.counts);
  for (auto [caller, own] : std::views::zip (functions, headers))
    std::erase_if (own, [&] (function_profile &header) {
      for (identifier unit : { caller.unit, identifier () })
	{
	  auto whole
	    = wholes.find ({ header.body.name.number (), unit.number () });
	  if (whole != wholes.end ()
	      && whole->second->discriminators == header.discriminators)
	    {
	      merge_into (*whole->second, std::move (header));
	      return true;
	    }
	}
      return false;
    });
}

} // namespace afdo
