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

uint64_t
instance::entry_count () const
{
  if (!callees.empty ()
      && (positions.empty () || callees[0].call_site < positions[0].key))
    return callees[0].entry_count ();
  return positions.empty () ? 0 : positions[0].count;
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
  if (rule == combine::add)
    add_count (to.count, from.count);
  else
    to.count = std::max (to.count, from.count);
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
  if (to.body.is_hint != from.body.is_hint)
    {
      if (to.body.is_hint)
	to = std::move (from);
      return;
    }
  merge_into (to.body, std::move (from.body));
  add_count (to.head, from.head);
  to.first_run = earlier (to.first_run, from.first_run);
}

void
merge_into (profile &to, profile &&from)
{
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
