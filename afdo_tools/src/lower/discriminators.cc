/* The discriminators that a compiler looks counts up by.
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

namespace afdo {

/* How many discriminators get a line's count when we cannot know which of them
   GCC will ask for.  */
static const unsigned spread = 4;

/* The most discriminators that an inlined call is announced under.  */
static const unsigned most_guesses = 8;

static void
spread_lines (instance &body)
{
  for (size_t i = 0, lines = body.positions.size (); i < lines; i++)
    for (unsigned d = 1; d < spread; d++)
      {
	position copy = body.positions[i];
	copy.key += d;
	/* The request under discriminator 0 is announced under the others.  */
	if (std::exchange (copy.is_inlinable, false))
	  copy.targets.clear ();
	body.positions.push_back (std::move (copy));
      }
  sort_instance (body);
}

bool
renumber (function_profile &function, const consumer &target)
{
  bool is_lost = false;
  if (function.discriminators != target.format ().discriminators
      && target.has_fault (fault::foreign_discriminators))
    {
      is_lost = fold_discriminators (function);
      if (target.has_fault (fault::missing_discriminator_cold))
	for_each_instance (function.body, spread_lines);
    }
  function.discriminators = target.format ().discriminators;
  return is_lost;
}

/* GCC 13 to 15 decide to inline a call by its discriminator, and once it is
   inlined look its counts up under discriminator 0.  So each instance goes there,
   and a token one under the others.  Each call on a line adds one.  */

void
guess_call_discriminators (instance &body)
{
  if (body.callees.empty ())
    return;
  for (instance &callee : body.callees)
    callee.call_site -= discriminator_of (callee.call_site);
  sort_instance (body, combine::keep_larger);
  for (size_t first = 0, end = 0, count = body.callees.size (); first < count;
       first = end)
    {
      position_key line = body.callees[first].call_site;
      auto on_line = [&] (position_key key) {
	return key - discriminator_of (key) == line;
      };
      while (end < count && body.callees[end].call_site == line)
	end++;
      unsigned highest = 0, taken = 0;
      for (size_t at = lower_index (body.positions, line, &position::key);
	   at < body.positions.size () && on_line (body.positions[at].key);
	   at++)
	{
	  highest = discriminator_of (body.positions[at].key);
	  /* An instance at an indirect call would have GCC promote that.  */
	  if (!body.positions[at].targets.empty () && highest <= most_guesses)
	    taken |= 1U << highest;
	}
      size_t guesses = std::min<size_t> (end - first + highest, most_guesses);
      for (unsigned d = 1; d <= guesses; d++)
	for (size_t i = first; i < end && !(taken >> d & 1); i++)
	  body.callees.push_back ({ body.callees[i].name,
				    line + d,
				    true,
				    { { 0, least_hot_count } },
				    {} });
    }
  sort_instance (body);
}

} // namespace afdo
