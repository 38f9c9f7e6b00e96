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

#include "profile/assemble.h"
#include "profile/inlinable.h"
#include "profile/split-functions.h"
#include "support/parallel.h"
#include "support/symbol-name.h"

#include <unordered_map>

namespace afdo {

identifier
record_name (identifier symbol)
{
  const char *name = symbol.c_str ();
  bool is_clone = has_suffix (name, "isra") || has_suffix (name, "constprop")
		  || has_suffix (name, "lto_priv");
  return is_clone && !has_suffix (name, "part") && !has_suffix (name, "cold")
	   ? symbol
	   : without_clone_suffixes (symbol);
}

/* Name the call targets in FUNCTION as the source does, and FUNCTION as its
   record.  */

static void
name_by_source (function_profile &function)
{
  function.body.name = record_name (function.body.name);
  for_each_instance (function.body, [] (instance &body) {
    bool has_changed = false;
    for (position &p : body.positions)
      for (call_target &t : p.targets)
	has_changed
	  |= std::exchange (t.name, without_clone_suffixes (t.name)) != t.name;
    if (has_changed)
      sort_instance (body);
  });
}

/* Give FUNCTIONS their files, and their lines if they share a name.  */

static void
set_places (std::vector<compiled_function> &functions)
{
  struct name_uses
  {
    const compiled_function *first = nullptr;
    bool is_shared = false;
  };
  std::unordered_map<identifier, name_uses> names (functions.size ());
  std::vector<const name_uses *> uses;
  for (compiled_function &f : functions)
    {
      f.counts.file = identifier (lbasename (f.path.c_str ()));
      name_uses &own = names[without_clone_suffixes (f.counts.body.name)];
      own.first = own.first ? own.first : &f;
      own.is_shared |= f.counts.has_namesake || f.line != own.first->line
		       || f.counts.file != own.first->counts.file;
      uses.push_back (&own);
    }
  for (auto [f, own] : std::views::zip (functions, uses))
    {
      f.counts.has_namesake = own->is_shared;
      f.counts.line = own->is_shared ? f.line : 0;
    }
}

profile
assemble_profile (std::vector<compiled_function> &&functions,
		  std::set<identifier> unknown, profile_origin origin)
{
  std::vector<std::vector<function_profile>> headers (functions.size ());
  parallel_for (functions.size (), [&] (unsigned, size_t i) {
    function_profile &counts = functions[i].counts;
    counts.discriminators
      = find_release (functions[i].gcc ? functions[i].gcc : origin.gcc)
	  .discriminators;
    std::ranges::sort (counts.aliases);
    detach_headers (counts, headers[i]);
    name_by_source (counts);
    std::ranges::for_each (headers[i], name_by_source);
  });
  set_places (functions);
  attach_headers (functions, headers);
  mark_inlinable_calls (functions);

  profile result = { std::move (origin), {}, std::move (unknown) };
  result.functions.reserve (functions.size ());
  for (compiled_function &function : functions)
    result.functions.push_back (std::move (function.counts));
  result.functions.append_range (headers | std::views::join
				 | std::views::as_rvalue);
  reconcile (result);
  return result;
}

void
rank_first_runs (profile &result)
{
  std::vector<uint64_t> times = { 0 };
  for (const function_profile &f : result.functions)
    times.push_back (f.first_run);
  combine_by (times, std::identity (), [] (uint64_t, uint64_t) {});
  for (function_profile &f : result.functions)
    f.first_run
      = std::ranges::lower_bound (times, f.first_run) - times.begin ();
}

} // namespace afdo
