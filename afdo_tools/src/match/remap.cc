/* Moving a profile's counts to their new positions.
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

#include "match/remap.h"

namespace afdo {

namespace {

class remapper
{
public:
  explicit remapper (const version_pair &versions) : m_versions (versions) {}
  remapped_function run (const function_profile &);

private:
  /* An instance in hand, its function in both versions, and what it
     becomes.  */
  struct node
  {
    const instance &body;
    const source_function &old;
    const counterpart &now;
    /* True if it has kept its name and call site, as have its callers.  */
    bool is_in_place;
    instance result;
  };

  /* How the discriminators of a line carry over.  */
  enum key_rule
  {
    keep_number,
    by_column,
    whole_line
  };

  key_rule rule_for (const node &, int old_line, int new_line) const;
  position_key move_key (const node &, position_key, int line) const;
  bool place_call (const node &, position_key &, identifier callee,
		   miss_reason &) const;
  identifier new_callee (identifier callee) const;
  void remap_line (node &, std::span<const position>);
  void remap_target (node &, const position &, const call_target &);
  void remap_callee (node &, const instance &);
  instance remap (const instance &, bool is_in_place);

  const version_pair &m_versions;
  remapped_function m_result;
  uint64_t m_first_run = 0;
};

} // namespace

uint64_t
tally::attempted () const
{
  uint64_t sum = matched;
  for (uint64_t count : missed)
    add_count (sum, count);
  return sum;
}

void
tally::operator+= (const tally &other)
{
  add_count (matched, other.matched);
  for (size_t i = 0; i < missed.size (); i++)
    add_count (missed[i], other.missed[i]);
}

void
remap_totals::operator+= (const remap_totals &other)
{
  nodes += other.nodes;
  call_sites += other.call_sites;
  counts += other.counts;
  add_count (in_place, other.in_place);
}

/* Set LINE, of the function that became NOW, to where it went.  If that is not
   known, set REASON and return false.  */

static bool
follow (const counterpart &now, int &line, miss_reason &reason)
{
  if (!now.function)
    {
      reason = now.is_ambiguous ? function_ambiguous : function_gone;
      return false;
    }
  line_map::verdict verdict = now.lines.follow (line);
  reason = verdict == line_map::ambiguous ? line_ambiguous : line_changed;
  return verdict == line_map::found;
}

remapper::key_rule
remapper::rule_for (const node &at, int old_line, int new_line) const
{
  const line_shape *old = at.old.find_line (old_line),
		   *now = at.now.function->find_line (new_line);
  bool has_columns
    = !at.old.from_profile && m_versions.numbered_as_old && old && now;
  if (m_versions.numbered_as_now
      && (!has_columns || old->discriminators == now->discriminators))
    return keep_number;
  return has_columns && m_versions.discriminators != numbering::whole_lines
	     && (old->discriminators != 1 || m_versions.numbered_as_now)
	   ? by_column
	   : whole_line;
}

/* Return the key on LINE, in the new version of AT, that is most like KEY.  */

position_key
remapper::move_key (const node &at, position_key key, int line) const
{
  position_key best = make_key (line, discriminator_of (key));
  if (rule_for (at, line_offset_of (key), line) != by_column)
    return best;
  /* The line may have been indented.  */
  auto indent = [] (const line_shape *shape) {
    return std::countr_zero (shape->columns | bit_set (1) << 63);
  };
  int old_indent = indent (at.old.find_line (line_offset_of (key))),
      new_indent = indent (at.now.function->find_line (line));
  position_key same = best;
  float best_score = 0;
  for (const key_shape &old : on_line (at.old.keys, line_offset_of (key)))
    for (const key_shape &now : on_line (at.now.function->keys, line))
      {
	float score = std::max (resemblance (old.columns, now.columns),
				0.9F
				  * resemblance (old.columns >> old_indent,
						 now.columns >> new_indent))
		      + 0.2 * resemblance (old.code, now.code)
		      + 0.1 * (now.key == same);
	if (old.key == key && score > best_score)
	  best_score = score, best = now.key;
      }
  return best;
}

/* Set KEY, at which AT called what is now CALLEE, to where it does now.  If it
   does not, set REASON and return false.  */

bool
remapper::place_call (const node &at, position_key &key, identifier callee,
		      miss_reason &reason) const
{
  int line = line_offset_of (key);
  bool has_line = follow (at.now, line, reason);
  if (!at.now.function)
    return false;
  auto is_it = [&] (const call_shape &call) {
    return m_versions.now.same_origin (call.callee, callee);
  };
  if (has_line)
    {
      reason = call_gone;
      std::span<const call_shape> calls
	= on_line (at.now.function->calls, line);
      auto first = std::ranges::find_if (calls, is_it);
      if (first != calls.end ())
	{
	  position_key like = move_key (at, key, line);
	  key = std::any_of (first, calls.end (),
			     [&] (const call_shape &call) {
			       return is_it (call) && call.key == like;
			     })
		  ? like
		  : first->key;
	  return true;
	}
    }
  /* The call may have moved to a line that is new.  */
  const std::vector<int> &fresh = at.now.lines.fresh;
  const call_shape *only = nullptr;
  for (const call_shape &call :
       fresh.empty () || callee.empty ()
	 ? std::span<const call_shape> ()
	 : std::span<const call_shape> (at.now.function->calls))
    if (is_it (call)
	&& std::ranges::binary_search (fresh, line_offset_of (call.key))
	&& std::exchange (only, &call))
      {
	reason = line_ambiguous;
	return false;
      }
  if (only)
    key = only->key;
  return only;
}

/* Return the new tag or symbol of CALLEE, or an empty name if it is gone.  */

identifier
remapper::new_callee (identifier callee) const
{
  const source_function *old = m_versions.old.resolve (callee);
  auto pair = old ? m_versions.pairs.find (old->tag) : m_versions.pairs.end ();
  if (pair != m_versions.pairs.end () && pair->second.function)
    return pair->second.function->tag;
  identifier symbol = old && old->tag == callee ? old->symbol : callee;
  if (const source_function *now = m_versions.now.resolve (symbol))
    return now->tag;
  return symbol == foreign_target () || m_versions.now.symbols.contains (symbol)
	   ? symbol
	   : identifier ();
}

/* Move the counts of POSITIONS, which are those of AT on one line.  */

void
remapper::remap_line (node &at, std::span<const position> positions)
{
  int old_line = line_offset_of (positions[0].key), line = old_line;
  miss_reason reason;
  bool found = follow (at.now, line, reason);
  uint64_t largest = 0;
  for (const position &p : positions)
    {
      add_count (found ? m_result.totals.counts.matched
		       : m_result.totals.counts.missed[reason],
		 p.count);
      largest = std::max (largest, p.count);
    }
  if (!found)
    {
      m_result.is_changed = true;
      return;
    }

  std::vector<position> &out = at.result.positions;
  size_t first = out.size ();
  key_rule rule = rule_for (at, old_line, line);
  std::span<const key_shape> keys = on_line (at.now.function->keys, line);
  if (rule != whole_line)
    for (const position &p : positions)
      out.emplace_back (move_key (at, p.key, line), p.count).is_unknown
	= p.is_unknown;
  else
    {
      for (const key_shape &key : keys)
	if (key.is_busiest)
	  out.emplace_back (key.key, largest);
      if (out.size () == first)
	out.emplace_back (keys.empty () ? make_key (line, 0) : keys[0].key,
			  largest);
      for (position &p : out | std::views::drop (first))
	p.is_unknown = std::ranges::all_of (positions, &position::is_unknown);
    }
  for (const key_shape &key : keys)
    if (rule != keep_number
	&& !std::ranges::contains (out | std::views::drop (first), key.key,
				   &position::key))
      out.push_back (position::unknown (key.key));

  m_result.is_changed |= out.size () - first != positions.size ();
  for (size_t i = 0; i < positions.size (); i++)
    if (first + i >= out.size () || out[first + i].key != positions[i].key)
      m_result.is_changed = true;
    else if (at.is_in_place)
      add_count (m_result.totals.in_place, positions[i].count);
}

/* Move TARGET, which is one of those at SITE in AT.  */

void
remapper::remap_target (node &at, const position &site,
			const call_target &target)
{
  identifier callee = new_callee (target.name);
  position_key key = site.key;
  miss_reason reason = function_gone;
  bool direct = !callee.empty () && place_call (at, key, callee, reason);
  bool found
    = direct
      || (!callee.empty () && place_call (at, key, identifier (), reason));
  /* The name may be shared, or the code of a kind that we cannot decode.  */
  if (!found && !callee.empty () && at.now.lines.is_identity
      && m_versions.numbered_as_now)
    found = true;
  if (!found)
    {
      m_result.totals.call_sites.missed[reason]++;
      m_result.is_changed = true;
      return;
    }
  m_result.totals.call_sites.matched++;
  const source_function *old = m_versions.old.resolve (target.name);
  auto pair = old ? m_versions.pairs.find (old->tag) : m_versions.pairs.end ();
  m_result.is_changed
    |= key != site.key
       || (pair != m_versions.pairs.end () && pair->second.is_renamed);
  at.result.positions.push_back (
    { key,
      direct ? std::min (site.count, target.count) : site.count,
      { { callee, target.count } } });
  at.result.positions.back ().is_indirect = !direct;
}

/* Move CALLEE, which is inlined in AT.  */

void
remapper::remap_callee (node &at, const instance &callee)
{
  const counterpart &now = m_versions.pairs.at (callee.name);
  position_key key = callee.call_site;
  miss_reason reason = now.is_ambiguous ? function_ambiguous : function_gone;
  /* The call may have been an indirect one that was promoted.  */
  bool found = now.function
	       && (place_call (at, key, now.function->tag, reason)
		   || place_call (at, key, identifier (), reason));
  bool stays = found && key == callee.call_site;
  m_result.is_changed |= !stays;
  (found ? m_result.totals.call_sites.matched
	 : m_result.totals.call_sites.missed[reason])++;

  if (!found && now.function && now.function->symbol.empty ())
    {
      /* There is nowhere for the counts to go.  */
      for_each_instance (callee, [&] (const instance &) {
	m_result.totals.nodes.missed[reason]++;
      });
      add_count (m_result.totals.counts.missed[reason], callee.total ());
      return;
    }
  instance moved = remap (callee, at.is_in_place && stays);
  uint64_t entries = at.body.calls_to (callee);
  /* The call may not have had a key of its own.  */
  if (found && !m_versions.numbered_as_now)
    at.result.positions.push_back ({ key, entries, {} });
  if (moved.is_empty () && !(found && callee.is_empty ()))
    return;
  moved.call_site = found ? key : 0;
  if (found)
    at.result.callees.push_back (std::move (moved));
  else
    m_result.orphans.push_back (
      { std::move (moved), entries, m_first_run, {} });
}

/* Return what becomes of BODY.  */

instance
remapper::remap (const instance &body, bool is_in_place)
{
  const counterpart &now = m_versions.pairs.at (body.name);
  node at = { body,
	      *m_versions.old.find (body.name),
	      now,
	      is_in_place && !now.is_renamed,
	      {} };
  m_result.is_changed
    |= !now.function || now.is_renamed || !now.lines.is_identity;
  if (now.function)
    {
      at.result.name = now.function->tag;
      m_result.totals.nodes.matched++;
    }
  else
    m_result.totals.nodes
      .missed[now.is_ambiguous ? function_ambiguous : function_gone]++;

  for (size_t i = 0; i < body.positions.size ();)
    {
      std::span<const position> line
	= on_line (body.positions, line_offset_of (body.positions[i].key));
      remap_line (at, line);
      i += line.size ();
    }
  for (const position &p : body.positions)
    for (const call_target &target : p.targets)
      remap_target (at, p, target);
  for (const instance &callee : body.callees)
    remap_callee (at, callee);
  sort_instance (at.result, combine::keep_larger);
  return std::move (at.result);
}

remapped_function
remapper::run (const function_profile &function)
{
  m_first_run = function.first_run;
  const source_function *now
    = m_versions.pairs.at (function.body.name).function;
  bool moved = now && !function.file.empty () && now->file != function.file;
  m_result.is_changed = moved;
  /* GCC is told the file only where it needs that.  */
  m_result.counts = { remap (function.body, !moved || !function.has_namesake),
		      function.head,
		      function.first_run,
		      {} };
  return std::move (m_result);
}

remapped_function
remap_function (const function_profile &function, const version_pair &versions)
{
  return remapper (versions).run (function);
}

} // namespace afdo
