/* Following the inlining of the new binary.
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

/* Counts are only ever moved.  A function is dealt with after all those that it
   is or was inlined in, which have by then taken their shares of its own counts
   and given back the copies that they no longer have.  */

#include "match/reinline.h"
#include "support/graph-order.h"
#include "support/timer.h"

namespace afdo {

uint32_t
matched_program::add (identifier tag)
{
  auto [slot, is_new] = m_indexes.emplace (tag, functions.size ());
  if (is_new)
    {
      functions.emplace_back ();
      functions.back ().counts.body.name = tag;
    }
  return slot->second;
}

uint32_t
matched_program::find (identifier tag) const
{
  auto found = m_indexes.find (tag);
  return found == m_indexes.end () ? no_index : found->second;
}

namespace {

class reinliner
{
public:
  reinliner (matched_program &program, const outline &now)
    : m_program (program), m_now (now)
  {
  }
  inlining_changes run ();

private:
  std::vector<uint32_t> order ();
  const instance *inlined_at (const instance &shape, position_key,
			      identifier callee) const;
  call_shape called_at (const instance &shape, position_key,
			identifier callee) const;
  void take_in (instance &body, const instance &shape);
  void give_back (instance &body, const instance &shape);
  void fit (instance &body, const instance &shape);

  matched_program &m_program;
  const outline &m_now;
  /* Whether each function's turn has come, and the one whose turn it is.  */
  std::vector<bool> m_started;
  uint32_t m_current = 0;
  inlining_changes m_changes;
};

} // namespace

/* Take SHARE of each count out of FROM, and return that.  */

static instance
split_off (instance &from, double share)
{
  auto take = [&] (uint64_t &count) {
    uint64_t part
      = std::min (count,
		  round_count (count * static_cast<long double> (share)));
    count -= part;
    return part;
  };
  instance part;
  part.name = from.name;
  part.call_site = from.call_site;
  for (position &p : from.positions)
    {
      position &own = part.positions.emplace_back (p.key, take (p.count));
      own.is_unknown = p.is_unknown;
      own.is_indirect = p.is_indirect;
      for (call_target &target : p.targets)
	if (uint64_t count = take (target.count))
	  own.targets.push_back ({ target.name, count });
      std::erase_if (p.targets, [] (const call_target &t) { return !t.count; });
    }
  for (instance &callee : from.callees)
    part.callees.push_back (split_off (callee, share));
  return part;
}

/* Return the copy of CALLEE that SHAPE has inlined on the line of KEY, and at
   KEY itself if it can be; or null.  */

const instance *
reinliner::inlined_at (const instance &shape, position_key key,
		       identifier callee) const
{
  const instance *found = nullptr;
  for (const instance &copy :
       on_line (shape.callees, line_offset_of (key), &instance::call_site))
    if (m_now.same_origin (copy.name, callee)
	&& (!found
	    || (copy.call_site == key
		&& (found->call_site != key || copy.name == callee))))
      found = &copy;
  return found;
}

/* Likewise for a call that SHAPE has not inlined.  Its callee is empty if there
   is none.  */

call_shape
reinliner::called_at (const instance &shape, position_key key,
		      identifier callee) const
{
  call_shape found = {};
  for (const position &site : on_line (shape.positions, line_offset_of (key)))
    for (const call_target &target : site.targets)
      if (m_now.same_origin (target.name, callee)
	  && (found.callee.empty () || site.key == key))
	found = { site.key, target.name };
  return found;
}

/* Give each call in BODY that SHAPE has inlined its share of the callee.  */

void
reinliner::take_in (instance &body, const instance &shape)
{
  for (position &site : body.positions)
    std::erase_if (site.targets, [&] (const call_target &target) {
      const instance *copy = inlined_at (shape, site.key, target.name);
      uint32_t index = copy ? m_program.find (target.name) : no_index;
      if (index >= m_started.size () || m_started[index])
	return false;
      call_shape call = called_at (shape, site.key, target.name);
      if (!call.callee.empty ()
	  && (call.key == site.key || copy->call_site != site.key))
	return false;
      function_profile &callee = m_program.functions[index].counts;
      if (!callee.head || callee.body.is_empty ())
	return false;
      uint64_t calls = std::min (target.count, callee.head);
      body.callees.push_back (
	split_off (callee.body, double (calls) / callee.head));
      body.callees.back ().call_site = copy->call_site;
      body.callees.back ().name = copy->name;
      callee.head -= calls;
      m_program.functions[index].is_changed
	= m_program.functions[m_current].is_changed = true;
      m_changes.inlined++;
      return true;
    });
}

/* Turn into calls the instances in BODY that SHAPE has not inlined.  */

void
reinliner::give_back (instance &body, const instance &shape)
{
  std::vector<position> calls;
  std::erase_if (body.callees, [&] (instance &callee) {
    const instance *copy = inlined_at (shape, callee.call_site, callee.name);
    if (copy && copy->call_site == callee.call_site)
      return false;
    call_shape call = called_at (shape, callee.call_site, callee.name);
    bool direct = !call.callee.empty ();
    if (!direct)
      call = { callee.call_site, callee.name };
    /* With no code of its own, the callee's copy here was optimized away.  */
    if (!copy && !m_now.body_of (call.callee))
      return false;
    m_program.functions[m_current].is_changed = true;
    if (copy && !(direct && call.key == callee.call_site))
      {
	callee.call_site = copy->call_site;
	return false;
      }
    if (uint64_t entries = body.calls_to (callee))
      {
	calls.push_back ({ call.key, entries, { { call.callee, entries } } });
	calls.back ().is_indirect = !direct;
	callee.call_site = 0;
	m_program.functions[m_program.add (call.callee)].returned.push_back (
	  { std::move (callee),
	    entries,
	    m_program.functions[m_current].counts.first_run,
	    {} });
	m_changes.outlined++;
      }
    return true;
  });
  if (calls.empty ())
    return;
  body.positions.append_range (calls);
  std::vector<instance> callees = std::move (body.callees);
  body.callees.clear ();
  sort_instance (body, combine::keep_larger);
  body.callees = std::move (callees);
}

/* Make BODY inline what SHAPE does.  */

void
reinliner::fit (instance &body, const instance &shape)
{
  give_back (body, shape);
  take_in (body, shape);
  sort_instance (body);
  for (instance &callee : body.callees)
    if (const instance *copy
	= inlined_at (shape, callee.call_site, callee.name))
      fit (callee, *copy);
}

/* Add to the program each function that counts might go back to, and return
   the indexes of all in the order in which to deal with them.  */

std::vector<uint32_t>
reinliner::order ()
{
  std::vector<std::vector<uint32_t>> inlined;
  for (size_t i = 0; i < m_program.functions.size (); i++)
    {
      std::vector<identifier> tags;
      auto note = [&] (const instance &body) { tags.push_back (body.name); };
      for_each_instance (m_program.functions[i].counts.body, note);
      for (const function_profile &more : m_program.functions[i].returned)
	for_each_instance (more.body, note);
      size_t with_counts = tags.size ();
      if (const function_body *code
	  = m_now.body_of (m_program.functions[i].counts.body.name))
	for_each_instance (code->tree, note);
      inlined.emplace_back ();
      for (size_t t = 0; t < tags.size (); t++)
	inlined.back ().push_back (t < with_counts && m_now.body_of (tags[t])
				     ? m_program.add (tags[t])
				     : m_program.find (tags[t]));
    }
  std::vector<uint32_t> ranks = rank_nodes (
    inlined.size (), 0,
    [&] (uint32_t i) { return std::span<const uint32_t> (inlined[i]); },
    [] (uint32_t i) { return i; });
  return nodes_by_rank (ranks);
}

/* Add to FUNCTION's counts those that were returned to it.  */

static void
absorb (matched_function &function)
{
  for (function_profile &more : function.returned)
    merge_into (function.counts, std::move (more));
  function.is_changed |= !function.returned.empty ();
  function.returned.clear ();
}

inlining_changes
reinliner::run ()
{
  std::vector<uint32_t> indexes = order ();
  m_started.resize (indexes.size ());
  for (uint32_t index : indexes)
    {
      m_started[m_current = index] = true;
      matched_function &function = m_program.functions[index];
      absorb (function);
      const function_body *code = m_now.body_of (function.counts.body.name);
      if (code && code->optimized)
	fit (function.counts.body, code->tree);
    }
  /* Functions that are inlined in each other get theirs late.  */
  for (matched_function &function : m_program.functions)
    absorb (function);
  return m_changes;
}

inlining_changes
follow_inlining (matched_program &program, const outline &now)
{
  phase_timer timer (_ ("follow inlining"));
  return reinliner (program, now).run ();
}

} // namespace afdo
