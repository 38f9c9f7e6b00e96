/* What can be recognized of a program's source.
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

#include "match/outline.h"
#include "support/parallel.h"
#include "support/symbol-name.h"

#include "hashtab.h"

namespace afdo {

identifier
canonical_name (identifier name)
{
  return base_variant (without_clone_suffixes (name));
}

const line_shape *
source_function::find_line (int line) const
{
  size_t at = lower_index (lines, line, &line_shape::line);
  return at < lines.size () && lines[at].line == line ? &lines[at] : nullptr;
}

void
source_shape::absorb (source_shape &&other)
{
  merge_lists (calls, other.calls, [] (call_shape &, call_shape &) {});
  merge_lists (keys, other.keys,
	       [] (key_shape &sum, const key_shape &more) { sum += more; });
}

void
source_shape::sort ()
{
  auto key = [] (const auto &item) { return sort_key (item); };
  combine_by (calls, key, [] (call_shape &, call_shape &) {});
  combine_by (keys, key,
	      [] (key_shape &sum, const key_shape &more) { sum += more; });
}

source_function &
outline::add (identifier tag)
{
  source_function *&slot = m_by_tag[tag];
  if (!slot)
    {
      m_functions.push_back (std::make_unique<source_function> ());
      slot = m_functions.back ().get ();
      slot->tag = tag;
    }
  return *slot;
}

void
outline::add_name (identifier name, source_function &function)
{
  if (has_name (function.tag, name))
    return;
  m_by_name[name].push_back (&function);
  function.names.push_back (name);
}

const source_function *
outline::find (identifier tag) const
{
  return m_by_tag.get (tag);
}

const source_function *
outline::resolve (identifier callee) const
{
  if (const source_function *tagged = find (callee))
    return tagged;
  std::span<const source_function *const> all = named (callee);
  return all.size () == 1 ? all[0] : nullptr;
}

const function_body *
outline::body_of (identifier tag) const
{
  auto found = bodies.find (tag);
  return found == bodies.end () ? nullptr : &found->second;
}

std::span<const source_function *const>
outline::named (identifier name) const
{
  return m_by_name.get (name);
}

bool
outline::same_origin (identifier a, identifier b) const
{
  if (a == b)
    return true;
  const source_function *x = find (a), *y = x ? find (b) : nullptr;
  return y && x->origin == y->origin;
}

bool
outline::has_name (identifier tag, identifier name) const
{
  /* Thousands of lambdas can have one name, and one folded function thousands
     of names, so search the shorter list.  */
  const source_function *function = find (tag);
  std::span<const source_function *const> all = named (name);
  auto has = [] (const auto &list, auto item) {
    return std::ranges::contains (list, item);
  };
  return tag == name
	 || (function
	     && (all.size () <= function->names.size ()
		   ? has (all, function)
		   : has (function->names, name)));
}

/* Put FUNCTION in order, and give it its lines, but not their callees.  */

static void
gather_lines (source_function &function)
{
  function.sort ();
  function.lines.reserve (function.keys.size ());
  for (const key_shape &k : function.keys)
    function.lines.push_back (
      { line_offset_of (k.key), k.presence, k.columns, k.code,
	bit_set (1) << discriminator_of (k.key) % 64, 0, false });
  combine_by (function.lines, &line_shape::line,
	      [] (line_shape &sum, const line_shape &more) {
		sum.presence = std::max (sum.presence, more.presence);
		sum.columns |= more.columns;
		sum.code |= more.code;
		sum.discriminators |= more.discriminators;
	      });
}

void
outline::finish ()
{
  size_t first = std::exchange (m_finished, m_functions.size ());
  parallel_for (m_finished - first, [&] (unsigned, size_t i) {
    source_function &function = *m_functions[first + i];
    function.unqualified = unqualified_name (function.name);
    gather_lines (function);
  });
  /* Demangling is slow, so each thread remembers the symbols that it has
     met.  */
  std::vector<identifier_table<bit_set>> bits (thread_count ());
  parallel_for (m_finished - first, [&] (unsigned worker, size_t i) {
    source_function &function = *m_functions[first + i];
    for (line_shape &line : function.lines)
      for (const call_shape &call : on_line (function.calls, line.line))
	{
	  bit_set &bit = bits[worker][call.callee];
	  if (!bit && !call.callee.empty ())
	    {
	      const source_function *callee = find (call.callee);
	      bit = hashed_bit (htab_hash_string (
		(callee ? callee->unqualified : unqualified_name (call.callee))
		  .c_str ()));
	    }
	  line.callees |= bit;
	  line.calls_indirectly |= call.callee.empty ();
	}
  });
}

} // namespace afdo
