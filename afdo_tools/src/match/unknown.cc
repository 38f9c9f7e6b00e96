/* Marking new code as unknown, rather than cold.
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

#include "match/unknown.h"
#include "profile/line-estimator.h"

namespace afdo {

namespace {

class filler
{
public:
  filler (matched_program &, const version_pair &);
  std::vector<identifier> run ();

private:
  instance unknown_like (const instance &shape);
  void note_callees (const position &site);
  void fill (instance &body, const instance &shape, uint64_t entries);

  matched_program &m_program;
  const version_pair &m_versions;

  /* The lines of the functions that were matched, by their new tags.  */
  std::unordered_map<identifier, const line_map *> m_lines;
  std::vector<identifier> m_unknown;
  std::unordered_set<identifier> m_seen;
  bool m_has_filled = false;
};

} // namespace

filler::filler (matched_program &program, const version_pair &versions)
  : m_program (program), m_versions (versions)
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

/* Return an instance like SHAPE in which every position is unknown.  */

instance
filler::unknown_like (const instance &shape)
{
  instance result = { shape.name, shape.call_site, false, {}, {} };
  for (const key_shape &key : m_versions.now.find (shape.name)->keys)
    result.positions.push_back (position::unknown (key.key));
  for (const position &site : shape.positions)
    note_callees (site);
  for (const instance &callee : shape.callees)
    result.callees.push_back (unknown_like (callee));
  return result;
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
      if (m_versions.old.symbols.empty () && p->count && p->targets.empty ())
	note_callees (site);

  line_estimator estimate (body, entries);
  instance extra;
  for (int line : lines->second->fresh)
    {
      if (!estimate (line))
	continue;
      for (const key_shape &key :
	   on_line (m_versions.now.find (body.name)->keys, line))
	if (!body.find_position (key.key))
	  extra.positions.push_back (position::unknown (key.key));
      for (const position &site : on_line (shape.positions, line))
	note_callees (site);
      for (const instance &copy :
	   on_line (shape.callees, line, &instance::call_site))
	if (!std::ranges::binary_search (body.callees, sort_key (copy), {},
					 [] (const instance &i) {
					   return sort_key (i);
					 }))
	  extra.callees.push_back (unknown_like (copy));
    }
  if (!extra.is_empty ())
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
	  unknown_like (code->tree);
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
      unknown_like (code->tree);
  return std::move (m_unknown);
}

std::vector<identifier>
allow_for_new_code (matched_program &program, const version_pair &versions)
{
  return filler (program, versions).run ();
}

} // namespace afdo
