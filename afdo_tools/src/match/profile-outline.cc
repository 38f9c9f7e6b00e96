/* Finding the source functions of a profile.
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

#include "match/profile-outline.h"
#include "support/text.h"
#include "support/timer.h"

namespace afdo {

namespace {

class tagger
{
public:
  tagger (outline &old, const outline &now) : m_old (old), m_now (now) {}
  void tag_function (function_profile &);

  std::vector<identifier> used;

private:
  identifier canonical (identifier name);
  size_t use (identifier tag);
  const source_function *find_callee (const source_function &caller,
				      position_key, identifier name,
				      const instance *);
  source_function &invent (identifier name, const std::string &context);
  void tag_instance (instance &, const source_function &);

  outline &m_old;
  const outline &m_now;
  identifier_table<identifier> m_canonical;
  /* The place of each tag in USED, counting from 1.  */
  identifier_table<uint32_t> m_numbers;
};

} // namespace

identifier
tagger::canonical (identifier name)
{
  identifier &result = m_canonical[name];
  if (result.empty ())
    result = canonical_name (name);
  return result;
}

/* Note that the profile has TAG, and return its place in USED.  */

size_t
tagger::use (identifier tag)
{
  uint32_t &number = m_numbers[tag];
  if (!number)
    {
      used.push_back (tag);
      number = used.size ();
    }
  return number - 1;
}

/* Return how many of the positions of BODY are on lines of FUNCTION.  */

static size_t
positions_within (const instance &body, const source_function &function)
{
  return std::ranges::count_if (body.positions, [&] (const position &p) {
    return function.find_line (line_offset_of (p.key));
  });
}

/* Make CANDIDATE the BEST if it has more of the lines of BODY, which may be
   null.  */

static void
consider (const source_function *candidate, const source_function *&best,
	  const instance *body)
{
  if (candidate && candidate != best && !candidate->from_profile
      && (!best
	  || (body
	      && positions_within (*body, *candidate)
		   > positions_within (*body, *best))))
    best = candidate;
}

/* Return the function of the old binary that CALLER calls by NAME at KEY, or
   null.  BODY is its instance, if it has one.  */

const source_function *
tagger::find_callee (const source_function &caller, position_key key,
		     identifier name, const instance *body)
{
  const source_function *best = nullptr;
  if (caller.from_profile)
    return nullptr;
  for (bool exact : { true, false })
    for (const call_shape &call : on_line (caller.calls, line_offset_of (key)))
      if ((call.key == key) == exact && m_old.has_name (call.callee, name))
	consider (m_old.find (call.callee), best, body);
  return best;
}

/* Return the function to be outlined from the profile for NAME.  If several
   functions have that name, CONTEXT keeps them apart.  */

source_function &
tagger::invent (identifier name, const std::string &context)
{
  std::span<const source_function *const> namesakes = m_now.named (name);
  source_function &function = m_old.add (
    identifier (namesakes.size () == 1
		  ? format ("%s ?", namesakes[0]->tag.c_str ())
		  : format ("%s ?%s", name.c_str (),
			    namesakes.empty () ? "" : context.c_str ())));
  if (!function.from_profile)
    {
      function.from_profile = true;
      function.name = name;
    }
  m_old.add_name (name, function);
  return function;
}

/* Tag BODY, which is an instance of FUNCTION, and all that is in it.  */

void
tagger::tag_instance (instance &body, const source_function &function)
{
  body.name = function.tag;
  size_t number = use (function.tag);
  source_function *growing
    = function.from_profile ? &m_old.add (function.tag) : nullptr;
  auto note = [&] (position_key key, identifier callee) {
    if (growing)
      growing->keys.push_back ({ key, expected, false, 0, 0 });
    if (growing && !callee.empty ())
      growing->calls.push_back ({ key, callee });
  };
  for (position &p : body.positions)
    {
      note (p.key, identifier ());
      for (call_target &target : p.targets)
	{
	  target.name = canonical (target.name);
	  const source_function *callee
	    = find_callee (function, p.key, target.name, nullptr);
	  if (callee)
	    use (target.name = callee->tag);
	  /* Several targets, or one that is not known, mean an indirect
	     call.  */
	  if (p.targets.size () == 1 && target.name != foreign_target ())
	    note (p.key, target.name);
	}
    }
  for (instance &inlined : body.callees)
    {
      identifier name = canonical (inlined.name);
      const source_function *callee
	= find_callee (function, inlined.call_site, name, &inlined);
      if (!callee)
	callee = &invent (name, format ("%zu:%d", number,
					line_offset_of (inlined.call_site)));
      note (inlined.call_site, callee->tag);
      tag_instance (inlined, *callee);
    }
}

void
tagger::tag_function (function_profile &record)
{
  identifier name = canonical (record.body.name);
  identifier file = record.file;
  const source_function *best = nullptr;
  for (bool by_file : { true, false })
    for (const source_function *candidate : m_old.named (name))
      if (by_file ? candidate->file == file : !best || best->file != file)
	consider (candidate, best, &record.body);
  if (!best)
    {
      source_function &invented
	= invent (name, format ("%s:%u", file.c_str (), record.line));
      invented.symbol = name;
      invented.file = file;
      best = &invented;
    }
  tag_instance (record.body, *best);
}

std::vector<identifier>
tag_profile (profile &source, outline &old, const outline &now)
{
  phase_timer timer (_ ("tag the profile"));
  tagger work (old, now);
  for (function_profile &function : source.functions)
    work.tag_function (function);
  old.finish ();
  return std::move (work.used);
}

double
share_explained (const profile &source, const outline &old)
{
  double explained = 0, total = 0;
  for (const function_profile &record : source.functions)
    for_each_instance (record.body, [&] (const instance &body) {
      const source_function &function = *old.find (body.name);
      for (const position &p : body.positions)
	{
	  total += p.count;
	  if (!function.from_profile
	      && function.find_line (line_offset_of (p.key)))
	    explained += p.count;
	}
    });
  return total > 0 ? explained / total : 1;
}

} // namespace afdo
