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
#include "debuginfo/functions.h"
#include "support/symbol-name.h"

namespace afdo {

/* Return OCCURRENCES in order of frame, and otherwise as they were.  Set
   STARTS to where those of each of FRAMES frames start, and to the end.  */

static std::vector<occurrence>
group_by_frame (const std::vector<occurrence> &occurrences, size_t frames,
		std::vector<uint32_t> &starts)
{
  starts.assign (frames + 2, 0);
  for (const occurrence &o : occurrences)
    starts[o.frame + 2]++;
  for (size_t i = 2; i < starts.size (); i++)
    starts[i] += starts[i - 1];
  std::vector<occurrence> result (occurrences.size ());
  for (const occurrence &o : occurrences)
    result[starts[o.frame + 1]++] = o;
  return result;
}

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

/* Add NEXT to POSITIONS, which are in order, unless its key is there.  */

static void
add_if_missing (std::vector<position> &positions, const position &next)
{
  auto at
    = positions.begin () + count_leading (positions, [&] (const position &p) {
	return p.key < next.key;
      });
  if (at == positions.end () || at->key != next.key)
    positions.insert (at, next);
}

/* Give BODY the targets of CALLS, which are those at one of its positions.
   FILE has their names.

   GCC takes a position's targets to be those of any indirect call there, so
   direct calls are listed only where there is no such call.  */

static void
add_targets (instance &body, span<located_call> calls, const binary &file,
	     bool decoded)
{
  bool indirect
    = std::any_of (calls.begin (), calls.end (),
		   [] (const located_call &c) { return c.call->indirect; });
  position site = { calls[0].key, 0, {} };
  bool any_known = false;
  for (const located_call &located : calls)
    {
      const call_count &call = *located.call;
      if (call.indirect != indirect || !round_count (call.count))
	continue;
      identifier name = function_name_at (file, call.target);
      /* In code that was not decoded, returns look like calls to nowhere.  */
      if (has_suffix (name.c_str (), "cold")
	  || (name.empty () && !(indirect && decoded)))
	continue;
      any_known |= !name.empty ();
      site.targets.push_back ({ name.empty () ? foreign_target () : name,
				round_count (call.count), !indirect });
    }
  if (any_known)
    body.positions.push_back (std::move (site));
}

instance
attribute_function (const binary &file, const function_info &function,
		    const flow_graph &graph)
{
  std::vector<instance> bodies (function.frames.size ());
  bodies[0].name = function.name;
  if (graph.blocks.empty ())
    return std::move (bodies[0]);

  located_function located = locate_rows (function, graph);
  std::vector<uint32_t> starts;
  std::vector<occurrence> occurrences
    = group_by_frame (located.occurrences, bodies.size (), starts);
  auto site_of
    = [] (const located_call &c) { return std::make_pair (c.frame, c.key); };
  stable_sort_by (located.calls, site_of);
  size_t calls_left = located.calls.size ();

  /* GCC 16 gives each call a key of its own, so frames that share one are
     copies of a call.  Before that, they are usually calls on one line.  */
  combine rule = function.unit.gcc >= 16 ? combine::add : combine::keep_larger;
  position_counter counter (graph);
  std::vector<bool> reached = blocks_within_reach (graph);
  for (size_t frame = bodies.size (); frame--;)
    {
      instance &body = bodies[frame];
      span<occurrence> own
	= span<occurrence> (occurrences)
	    .slice (starts[frame], starts[frame + 1] - starts[frame]);
      bool ran
	= !body.callees.empty ()
	  || std::any_of (own.begin (), own.end (), [&] (const occurrence &o) {
	       return reached[o.block];
	     });
      double entries = -1;
      if (ran)
	{
	  /* The calls inlined here have given their positions already.  */
	  std::vector<position> calls
	    = std::exchange (body.positions, counter.count (own, entries));
	  for (const position &call : calls)
	    add_if_missing (body.positions, call);
	}
      while (calls_left && located.calls[calls_left - 1].frame == frame)
	{
	  size_t end = calls_left;
	  while (calls_left
		 && site_of (located.calls[calls_left - 1])
		      == site_of (located.calls[end - 1]))
	    calls_left--;
	  add_targets (body,
		       span<located_call> (located.calls)
			 .slice (calls_left, end - calls_left),
		       file, !graph.instructions.empty ());
	}
      if (!ran)
	continue;
      std::reverse (body.callees.begin (), body.callees.end ());
      sort_instance (body, rule);

      const inline_frame &info = function.frames[frame];
      if (frame && info.call_line && !info.function.name.empty ())
	{
	  body.name = info.function.name;
	  body.call_site = located.call_sites[frame];
	  if (entries >= 0)
	    bodies[info.parent].positions.push_back (
	      { body.call_site, round_count (entries), {} });
	  bodies[info.parent].callees.push_back (std::move (body));
	}
    }
  return std::move (bodies[0]);
}

} // namespace afdo
