/* The names that a compiler looks functions up by.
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

#include "lower/passes.h"
#include "profile/assemble.h"
#include "support/symbol-name.h"
#include "support/text.h"

#include "safe-ctype.h"
#include <map>
#include <unordered_map>

namespace afdo {

/* The most bytes that the numbered copies of one name may take, so that a small
   profile cannot make a huge table of them.  */
static const size_t most_numbered_bytes = 1 << 18;

/* Return true if NAME ends in the name of a processor or one of its features.  The
   other suffixes that GCC makes early end in numbers, or are a coroutine's; and a
   file's initializer is named after the file.  */

static bool
is_target_clone (identifier name)
{
  const char *stem = without_clone_suffixes (name).c_str (),
	     *dot = strrchr (stem, '.');
  return dot && dot != stem && ISALPHA (dot[1]) && !strstr (stem, ".Frame.")
	 && !std::string_view (stem).starts_with ("_GLOBAL__");
}

std::set<identifier>
remove_unusable (profile &result, const consumer &target)
{
  std::set<identifier> names;
  for (const function_profile &f : result.functions)
    if ((target.has_fault (fault::openmp_region_confused)
	 && has_suffix (f.body.name.c_str (), "_omp_fn"))
	|| (target.has_fault (fault::target_clones_lost)
	    && is_target_clone (f.body.name)))
      names.insert (without_any_suffix (f.body.name));
  if (!names.empty ())
    std::erase_if (result.functions, [&] (const function_profile &f) {
      return names.contains (without_any_suffix (f.body.name));
    });
  return names;
}

identifier
renamer::callee_name (identifier name)
{
  identifier &result = m_known[name];
  if (result.empty ())
    {
      result = m_target->has_fault (fault::suffix_cut)
		 ? without_any_suffix (name)
		 : without_clone_suffixes (name);
      if (m_target->has_fault (fault::unified_constructor))
	result = base_variant (result);
    }
  return result;
}

void
renamer::operator() (function_profile &function)
{
  for_each_instance (function.body, [&] (instance &body) {
    bool has_changed = false;
    auto rename = [&] (identifier &name) {
      identifier now = callee_name (name);
      has_changed |= std::exchange (name, now) != now;
    };
    for (position &p : body.positions)
      for (call_target &target : p.targets)
	rename (target.name);
    for (instance &callee : body.callees)
      rename (callee.name);
    if (has_changed)
      sort_instance (body);
  });
  /* GCC 16 adds up its own clones, and its testsuite checks that it does.  */
  function.body.name = m_target->has_fault (fault::suffix_cut)
			 ? without_any_suffix (function.body.name)
			 : record_name (function.body.name);
}

/* Deal with SAME, the records of the functions called STEM.  GCC 16 tells them
   apart by file, provided that their names differ in a suffix which it strips.
   Of those that TARGET confuses, only the hottest keeps a name.  */

static void
separate (identifier stem, const std::vector<function_profile *> &same,
	  const consumer &target)
{
  using place = std::pair<identifier, uint32_t>;
  std::map<place, uint64_t> totals;
  for (const function_profile *f : same)
    add_count (totals[{ f->file, f->line }], f->body.total ());
  if (totals.size () == 1)
    return;

  bool by_file
    = !target.has_fault (fault::statics_confused)
      && totals.size () * strlen (stem.c_str ()) <= most_numbered_bytes;
  struct winner
  {
    place where;
    size_t number;
  };
  std::map<identifier, winner> hottest;
  for (const auto &[where, total] : totals)
    {
      winner &best = hottest
		       .try_emplace (by_file ? where.first : identifier (),
				     where, hottest.size ())
		       .first->second;
      if (total >= totals.at (best.where))
	best.where = where;
    }
  for (function_profile *f : same)
    {
      const winner &best = hottest.at (by_file ? f->file : identifier ());
      f->has_namesake = true;
      if (best.where != place (f->file, f->line))
	f->body.name = identifier ();
      else if (by_file)
	f->body.name
	  = identifier (format ("%s.lto_priv.%zu", stem.c_str (), best.number));
    }
}

size_t
separate_namesakes (profile &result, const consumer &target)
{
  std::unordered_map<identifier, std::vector<function_profile *>> by_name;
  for (function_profile &f : result.functions)
    by_name[without_clone_suffixes (f.body.name)].push_back (&f);
  for (const auto &[stem, same] : by_name)
    {
      if (same.size () > 1)
	separate (stem, same, target);
      /* GCC loses the counts of a function whose file has another name by now.  */
      if (std::ranges::none_of (same, &function_profile::has_namesake))
	for (function_profile *f : same)
	  f->file = identifier ();
    }
  size_t lost
    = std::erase_if (result.functions, [] (const function_profile &f) {
	return f.body.name.empty ();
      });
  sort_functions (result);
  return lost;
}

} // namespace afdo
