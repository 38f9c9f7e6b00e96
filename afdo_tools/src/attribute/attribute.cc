/* Turning block counts into the profile of a function.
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

#include "attribute/attribute.h"
#include "attribute/position-counter.h"
#include "support/symbol-name.h"

namespace afdo {

/* Return for each block of GRAPH whether it ran or follows one that did.  Only
   frames with code in those are worth keeping: GCC needs a count for every way
   out of a branch, if only a zero, and can work out what lies beyond.  */

static std::vector<bool>
blocks_within_reach (const flow_graph &graph)
{
  std::vector<bool> reached (graph.blocks.size (), graph.instructions.empty ());
  for (uint32_t b = 0; b < graph.blocks.size (); b++)
    if (graph.blocks[b].count >= 0.5)
      {
	reached[b] = true;
	for (const flow_edge &edge : graph.edges_from (b))
	  if (edge.to != no_index)
	    reached[edge.to] = true;
      }
  return reached;
}

/* Return the one of POSITIONS, which are in order, that has KEY.  If it is missing
   or unknown, give it COUNT.  */

static position &
find_or_add (std::vector<position> &positions, position_key key, uint64_t count)
{
  auto at = positions.begin () + lower_index (positions, key, &position::key);
  if (at == positions.end () || at->key != key)
    return *positions.insert (at, { key, count });
  return at->is_unknown ? *at = { key, count } : *at;
}

/* Add to POSITIONS the targets of CALLS, which are those at one position.
   FILE has their names.

   GCC takes a position's targets to be those of any indirect call there, so
   direct calls are listed only where there is no such call.  */

static void
add_targets (std::vector<position> &positions,
	     std::span<const located_call> calls, const binary &file,
	     bool decoded)
{
  bool indirect = std::ranges::any_of (calls, [] (const located_call &c) {
    return c.call->indirect;
  });
  std::vector<call_target> targets;
  bool any_known = false;
  double total = 0;
  for (const located_call &located : calls)
    {
      const call_count &call = *located.call;
      if (call.indirect != indirect || !round_count (call.count))
	continue;
      identifier name = file.symbols ().name_at (call.target);
      /* In code that was not decoded, returns look like calls to nowhere.  */
      if (has_suffix (name.c_str (), "cold")
	  || (name.empty () && !(indirect && decoded)))
	continue;
      any_known |= !name.empty ();
      total += call.count;
      targets.push_back (
	{ name.empty () ? foreign_target () : name, round_count (call.count) });
    }
  if (any_known)
    {
      position &site
	= find_or_add (positions, calls[0].key, round_count (total));
      site.targets = std::move (targets);
      site.is_indirect = indirect;
    }
}

namespace {

/* What has been made of an inline frame.  */

struct frame_result
{
  instance body;
  /* How often it was entered, or -1 if that is not known.  */
  double entries = -1;
  /* The lists of the frames that are to be each frame's callees.  */
  uint32_t first_callee = no_index;
  uint32_t next_sibling = no_index;
};

} // namespace

instance
attribute_function (const binary &file, const function_info &function,
		    const flow_graph &graph)
{
  std::vector<frame_result> results (function.frames.size ());
  results[0].body.name = function.name;
  if (graph.blocks.empty ())
    return std::move (results[0].body);

  located_function located = locate_rows (function, graph);
  std::vector<uint32_t> starts;
  std::vector<occurrence> occurrences
    = counting_sort (located.occurrences, results.size (), starts,
		     [] (const occurrence &o) { return o.frame; });
  auto site_of
    = [] (const located_call &c) { return std::pair (c.frame, c.key); };
  stable_sort_by (located.calls, site_of);
  std::span<const located_call> calls = located.calls;

  /* GCC 16 gives each call a key of its own, so frames that share one are
     copies of a call.  Before that, they are usually calls on one line.  */
  combine rule = function.unit.gcc >= 16 ? combine::add : combine::keep_larger;
  position_counter counter (graph);
  std::vector<bool> reached = blocks_within_reach (graph);
  /* A frame's lists are gathered here, to be allocated once.  */
  std::vector<position> positions;
  std::vector<frame_result *> callees;
  for (size_t frame = results.size (); frame--;)
    {
      frame_result &result = results[frame];
      std::span<const occurrence> own
	= slice (occurrences, starts[frame], starts[frame + 1] - starts[frame]);
      callees.clear ();
      for (uint32_t i = result.first_callee; i != no_index;
	   i = results[i].next_sibling)
	callees.push_back (&results[i]);
      bool ran = !callees.empty ()
		 || std::ranges::any_of (own, [&] (const occurrence &o) {
		      return reached[o.block];
		    });
      positions.clear ();
      if (ran)
	result.entries = counter.count (own, positions);
      for (size_t i = callees.size (); i--;)
	if (callees[i]->entries >= 0)
	  find_or_add (positions, callees[i]->body.call_site,
		       round_count (callees[i]->entries));
      while (!calls.empty () && calls.end ()[-1].frame == frame)
	{
	  size_t first = calls.size () - 1;
	  while (first && site_of (calls[first - 1]) == site_of (calls[first]))
	    first--;
	  add_targets (positions, slice (calls, first), file,
		       !graph.instructions.empty ());
	  calls = slice (calls, 0, first);
	}
      if (!ran)
	continue;

      instance &body = result.body;
      body.positions.assign (std::make_move_iterator (positions.begin ()),
			     std::make_move_iterator (positions.end ()));
      body.callees.reserve (callees.size ());
      for (frame_result *callee : callees)
	body.callees.push_back (std::move (callee->body));
      sort_instance (body, rule);

      const inline_frame &info = function.frames[frame];
      if (frame && info.call_line && !info.function.name.empty ())
	{
	  body.name = info.function.name;
	  body.call_site = located.call_sites[frame];
	  result.next_sibling
	    = std::exchange (results[info.parent].first_callee, frame);
	}
    }
  return std::move (results[0].body);
}

} // namespace afdo
