/* Telling GCC that new code is unknown, rather than cold.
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

/* GCC 11 to 15 take a line with no count for cold, but guess at a function that
   is absent.  So a new line gets the count of its neighbors.  GCC 16 guesses at
   such a line, but optimizes an absent function for size.  So a new function
   gets a head count, to which GCC scales its guesses.  */

#include "match/unknown.h"

namespace afdo {

struct line_count
{
  int line;
  uint64_t count;
};

namespace {

class filler
{
public:
  filler (matched_program &, const version_pair &, dialect target);
  std::vector<identifier> run ();

private:
  instance uniform (const instance &shape, uint64_t count);
  void note_callees (const position &site);
  void fill (instance &body, const instance &shape, uint64_t entries);

  matched_program &m_program;
  const version_pair &m_versions;
  bool m_needs_counts;
  /* The lines of the functions that were matched, by their new tags.  */
  std::unordered_map<identifier, const line_map *> m_lines;
  std::vector<identifier> m_unknown;
  std::unordered_set<identifier> m_seen;
  bool m_has_filled = false;
};

} // namespace

filler::filler (matched_program &program, const version_pair &versions,
		dialect target)
  : m_program (program), m_versions (versions),
    m_needs_counts (!target.is_forgiving ())
{
  for (const auto &old : versions.old.functions ())
    {
      auto pair = versions.pairs.find (old->tag);
      if (pair != versions.pairs.end () && pair->second.function)
	m_lines.emplace (pair->second.function->tag, &pair->second.lines);
    }
  for (const matched_function &function : program.functions)
    if (function.counts.head)
      m_seen.insert (function.counts.body.name);
}

/* Note that the calls at SITE, in a function's shape, may well be made.  */

void
filler::note_callees (const position &site)
{
  for (const call_target &target : site.targets)
    if (!target.name.empty () && m_seen.insert (target.name).second)
      m_unknown.push_back (target.name);
}

/* Return an instance like SHAPE in which every position has COUNT.  */

instance
filler::uniform (const instance &shape, uint64_t count)
{
  instance result = { shape.name, shape.call_site, true, {}, {} };
  if (m_needs_counts)
    for (const key_shape &key : m_versions.now.find (shape.name)->keys)
      result.positions.push_back ({ key.key, count, {} });
  for (const position &site : shape.positions)
    note_callees (site);
  for (const instance &callee : shape.callees)
    result.callees.push_back (uniform (callee, count));
  return result;
}

/* Return a count for LINE, which is new, from its neighbors in KNOWN, which is
   in order.  A block gets the largest count in it, so prefer the smaller.  */

static uint64_t
count_near (const std::vector<line_count> &known, int line)
{
  size_t at = lower_index (known, line, &line_count::line);
  uint64_t before = at ? known[at - 1].count : 0,
	   after = at < known.size () ? known[at].count : 0;
  uint64_t least = std::min (before, after);
  return least >= least_hot_count ? least : std::max (before, after);
}

/* Fill the gaps in BODY, which has SHAPE and was entered ENTRIES times.  */

void
filler::fill (instance &body, const instance &shape, uint64_t entries)
{
  for (instance &callee : body.callees)
    for (const instance &copy :
	 on_line (shape.callees, line_offset_of (callee.call_site),
		  &instance::call_site))
      if (sort_key (copy) == sort_key (callee))
	fill (callee, copy, body.calls_to (callee));
  auto lines = m_lines.find (body.name);
  if (lines == m_lines.end () || lines->second->is_identity)
    return;

  /* With no old binary to say which functions are new, take those that were
     called, yet are not targets.  */
  for (const position &site : shape.positions)
    if (const position *p = body.find_position (site.key))
      if (m_versions.old.symbols.empty () && p->count >= least_hot_count
	  && p->targets.empty ())
	note_callees (site);

  std::vector<line_count> known = { { 0, entries } };
  for (const position &p : body.positions)
    known.emplace_back (line_offset_of (p.key), p.count);
  combine_by (known, &line_count::line, [] (auto &most, const auto &k) {
    most.count = std::max (most.count, k.count);
  });
  instance extra;
  for (int line : lines->second->fresh)
    {
      uint64_t count = count_near (known, line);
      if (count < least_hot_count)
	continue;
      for (const key_shape &key :
	   on_line (m_versions.now.find (body.name)->keys, line))
	if (!body.find_position (key.key))
	  extra.positions.push_back ({ key.key, count, {} });
      for (const position &site : on_line (shape.positions, line))
	note_callees (site);
      for (const instance &copy :
	   on_line (shape.callees, line, &instance::call_site))
	extra.callees.push_back (uniform (copy, count));
    }
  if (m_needs_counts && !extra.is_empty ())
    {
      sort_instance (extra);
      merge_into (body, std::move (extra));
      m_has_filled = true;
    }
}

std::vector<identifier>
filler::run ()
{
  for (matched_function &function : m_program.functions)
    if (const function_body *code
	= m_versions.now.body_of (function.counts.body.name))
      {
	if (!function.counts.body.is_empty ())
	  fill (function.counts.body, code->tree, function.counts.head);
	else if (function.counts.head && function.is_changed)
	  uniform (code->tree, 0);
	function.is_changed |= std::exchange (m_has_filled, false);
      }
  /* The old binary, if we have it, shows which functions are new.  */
  for (const auto &function : m_versions.now.functions ())
    if (!m_versions.old.symbols.empty () && !function->symbol.empty ()
	&& !m_versions.old.symbols.contains (function->symbol)
	&& !m_lines.contains (function->tag)
	&& m_versions.old.named (function->name).empty ()
	&& m_seen.insert (function->tag).second)
      m_unknown.push_back (function->tag);
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows as we go.
  for (size_t i = 0; i < m_unknown.size (); i++)
    if (const function_body *code = m_versions.now.body_of (m_unknown[i]))
      uniform (code->tree, 0);
  return std::move (m_unknown);
}

std::vector<identifier>
allow_for_new_code (matched_program &program, const version_pair &versions,
		    dialect target)
{
  return filler (program, versions, target).run ();
}

} // namespace afdo
