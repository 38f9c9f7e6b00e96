/* Execution counts by source position.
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

#include "profile/profile.h"
#include "support/symbol-name.h"

#include <unordered_map>

namespace afdo {

std::string
key_to_string (position_key key)
{
  std::string text = std::to_string (line_offset_of (key));
  return discriminator_of (key)
	   ? text + '.' + std::to_string (discriminator_of (key))
	   : text;
}

identifier
foreign_target ()
{
  static const identifier name ("<elsewhere>");
  return name;
}

const position *
instance::find_position (position_key key) const
{
  size_t at = lower_index (positions, key, &position::key);
  return at < positions.size () && positions[at].key == key ? &positions[at]
							    : nullptr;
}

uint64_t
instance::total () const
{
  uint64_t sum = 0;
  for (const position &p : positions)
    add_count (sum, p.count);
  for (const instance &callee : callees)
    add_count (sum, callee.total ());
  return sum;
}

size_t
instance::size () const
{
  size_t sum = 0;
  for_each_instance (*this, [&] (const instance &body) {
    sum++;
    for (const position &p : body.positions)
      sum += 1 + p.targets.size ();
  });
  return sum;
}

uint64_t
instance::entry_count () const
{
  auto first = std::ranges::find (positions, false, &position::is_unknown);
  if (!callees.empty ()
      && (first == positions.end () || callees[0].call_site < first->key))
    return callees[0].entry_count ();
  return first == positions.end () ? 0 : first->count;
}

uint64_t
instance::calls_to (const instance &callee) const
{
  /* The callee may start with a loop, and the line of the call may have a
     condition.  */
  const position *site = find_position (callee.call_site);
  return site && site->count ? std::min (site->count, callee.entry_count ())
			     : callee.entry_count ();
}

uint64_t
profile::total () const
{
  uint64_t sum = 0;
  for (const function_profile &function : functions)
    add_count (sum, function.body.total ());
  return sum;
}

static void
add_target (call_target &sum, const call_target &target)
{
  add_count (sum.count, target.count);
}

static void
merge_position (position &to, position &from, combine rule)
{
  merge_count (to, from, rule);
  merge_lists (to.targets, from.targets, add_target);
}

void
merge_into (instance &to, instance &&from, combine rule)
{
  if (to.is_hint != from.is_hint)
    {
      if (to.is_hint)
	to = std::move (from);
      return;
    }
  merge_lists (to.positions, from.positions,
	       [&] (position &a, position &b) { merge_position (a, b, rule); });
  merge_lists (to.callees, from.callees, [&] (instance &a, instance &b) {
    merge_into (a, std::move (b), rule);
  });
}

void
merge_into (function_profile &to, function_profile &&from)
{
  merge_into (to.body, std::move (from.body));
  to.has_namesake |= from.has_namesake;
  to.aliases.append_range (from.aliases);
  combine_by (to.aliases, std::identity (), [] (identifier, identifier) {});
  add_count (to.head, from.head);
  to.first_run = earlier (to.first_run, from.first_run);
}

void
merge_into (profile &to, profile &&from)
{
  to.origin += from.origin;
  to.unknown.merge (from.unknown);
  merge_lists (to.functions, from.functions,
	       [] (function_profile &a, function_profile &b) {
		 merge_into (a, std::move (b));
	       });
}

void
sort_instance (instance &body, combine rule)
{
  auto key = [] (const auto &item) { return sort_key (item); };
  for (position &p : body.positions)
    if (p.targets.size () > 1)
      combine_by (p.targets, key, add_target);
  combine_by (body.positions, key,
	      [&] (position &a, position &b) { merge_position (a, b, rule); });
  combine_by (body.callees, key, [&] (instance &a, instance &b) {
    merge_into (a, std::move (b), rule);
  });
}

void
sort_functions (profile &result)
{
  combine_by (
    result.functions, [] (const function_profile &f) { return sort_key (f); },
    [] (function_profile &a, function_profile &b) {
      merge_into (a, std::move (b));
    });
}

bool
fold_discriminators (function_profile &function)
{
  bool had_any = false;
  auto clear = [&] (position_key &key) {
    had_any |= discriminator_of (key) != 0;
    key -= discriminator_of (key);
  };
  for_each_instance (function.body, [&] (instance &body) {
    for (position &p : body.positions)
      clear (p.key);
    for (instance &callee : body.callees)
      clear (callee.call_site);
    sort_instance (body, combine::keep_larger);
  });
  function.discriminators = numbering::whole_lines;
  return had_any;
}

/* Give each function of RESULT that lacks a file or a line the first that one of
   its name has.  */

static void
complete_places (profile &result)
{
  std::unordered_map<identifier, std::vector<function_profile *>> by_name;
  for (function_profile &f : result.functions)
    by_name[without_clone_suffixes (f.body.name)].push_back (&f);
  for (std::vector<function_profile *> &same : std::views::values (by_name))
    {
      stable_sort_by (same, [] (const function_profile *f) {
	return std::tuple (f->file.empty (), f->file, !f->line, f->line);
      });
      const function_profile *first = same[0];
      for (function_profile *f : same)
	{
	  if (f->file.empty ())
	    f->file = same[0]->file, f->line = same[0]->line;
	  else if (f->file != first->file)
	    first = f;
	  else if (!f->line)
	    f->line = first->line;
	}
    }
}

void
reconcile (profile &result)
{
  complete_places (result);
  sort_functions (result);
  auto is_same = [] (const function_profile &a, const function_profile &b) {
    return a.body.name == b.body.name && a.file == b.file && a.line == b.line;
  };
  for (auto records : std::views::chunk_by (result.functions, is_same))
    if (records.size () > 1)
      std::ranges::for_each (records, fold_discriminators);
  sort_functions (result);
  if (!result.unknown.empty ())
    for (const function_profile &f : result.functions)
      {
	result.unknown.erase (without_clone_suffixes (f.body.name));
	for (identifier alias : f.aliases)
	  result.unknown.erase (alias);
      }
}

void
scale (instance &body, long double factor)
{
  for_each_instance (body, [&] (instance &i) {
    for (position &p : i.positions)
      {
	p.count = scaled (p.count, factor);
	for (call_target &target : p.targets)
	  target.count = scaled (target.count, factor);
      }
  });
}

void
scale (function_profile &function, long double factor)
{
  function.head = scaled (function.head, factor);
  scale (function.body, factor);
}

} // namespace afdo
