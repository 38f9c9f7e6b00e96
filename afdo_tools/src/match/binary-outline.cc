/* Outlining the source of a binary.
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

#include "match/binary-outline.h"
#include "attribute/binary-profile.h"
#include "debuginfo/functions.h"
#include "match/key-shapes.h"
#include "support/parallel.h"
#include "support/symbol-name.h"
#include "support/text.h"
#include "support/timer.h"

#include <map>

namespace afdo {

/* How many functions are surveyed before their findings are filed.  */
static const size_t batch_size = 512;

namespace {

/* What one function's code shows of one source function.  */

struct source_findings
{
  identifier tag;
  /* Its declaration, if it is inlined there.  */
  declaration inlined;
  source_shape shape;
};

struct function_findings
{
  std::vector<source_findings> sources;
  instance tree;
  /* The inlined headers of functions that GCC split.  */
  std::vector<instance> headers;
  double instructions_per_position = 0;
};

/* The place of a declaration.  */

struct place_hash
{
  using place = std::tuple<identifier, uint32_t, uint32_t>;

  size_t operator() (const place &p) const
  {
    return std::hash<identifier> () (std::get<0> (p)) * 31 + std::get<1> (p)
	   + std::get<2> (p);
  }
};

using tags_by_place
  = std::unordered_map<place_hash::place, identifier, place_hash>;

class outliner
{
public:
  outliner (const binary &file, outline &result)
    : m_file (file), m_counter (file, m_no_counts), m_result (result),
      m_known_tags (thread_count ())
  {
  }
  void run (const std::function<bool (identifier)> &wanted,
	    std::map<unsigned, size_t> &compilers);

private:
  std::vector<uint64_t>
  choose_entries (const std::function<bool (identifier)> &wanted);
  identifier add_body (const function_info &);
  identifier tag_of (const declaration &, unsigned worker);
  identifier callee_at (uint64_t entry) const;
  function_findings survey (const function_info &, identifier tag,
			    unsigned worker);
  void file_away (function_findings &&);

  const binary &m_file;

  binary_counts m_no_counts;
  block_counter m_counter;
  outline &m_result;
  /* The tags of the functions that have code of their own: by their canonical
     name and place, by their symbol and file, and by their entry points.  */
  tags_by_place m_declared, m_defined;
  std::unordered_map<uint64_t, identifier> m_entries;
  /* Each thread's answers from tag_of.  */
  std::vector<tags_by_place> m_known_tags;
};

} // namespace

static identifier
make_tag (identifier name, const declaration &declared)
{
  return identifier (
    format ("%s %x:%u", name.c_str (), declared.file, declared.line));
}

/* Return false if UNIT was surely built with no optimization.  */

static bool
is_optimized (const unit_info &unit)
{
  const char *options = strstr (unit.producer.c_str (), " -"), *level = nullptr;
  for (const char *at = options; at && (at = strstr (at, " -O")); at++)
    level = at;
  return !options || (level && level[3] != '0');
}

/* Note the names of all the binary's functions, and return the entry points of
   those that satisfy WANTED.  */

std::vector<uint64_t>
outliner::choose_entries (const std::function<bool (identifier)> &wanted)
{
  const std::vector<symbol> &symbols = m_file.symbols ().all ();
  std::vector<identifier> names (symbols.size ());
  std::vector<char> chosen (symbols.size ());
  parallel_for (symbols.size (), [&] (unsigned, size_t i) {
    names[i] = canonical_name (identifier (symbols[i].name));
    chosen[i] = wanted (names[i]);
  });
  m_result.symbols.insert_range (names);
  std::vector<uint64_t> entries;
  for (size_t i = 0; i < symbols.size (); i++)
    if (chosen[i]
	&& (entries.empty () || entries.back () != symbols[i].address))
      entries.push_back (symbols[i].address);
  return entries;
}

/* Note that FUNCTION has code of its own, and return its tag.  */

identifier
outliner::add_body (const function_info &function)
{
  const declaration &declared = function.frames[0].function;
  identifier symbol = canonical_name (function.name);
  identifier name = canonical_name (declared.name);
  identifier &tag = m_defined[{ symbol, declared.file, 0 }];
  if (tag.empty ())
    tag = make_tag (symbol, declared);
  m_declared.insert ({ { name, declared.file, declared.line }, tag });
  m_entries.emplace (function.entry, tag);

  source_function &source = m_result.add (tag);
  function_body &body = m_result.bodies[tag];
  compiled_function facts = describe_function (function);
  if (source.symbol.empty ())
    {
      source.symbol = symbol;
      source.origin = name.empty () ? tag : make_tag (name, declared);
      source.name = declared.name.empty ()
		      ? symbol
		      : without_clone_suffixes (declared.name);
      source.file = identifier (lbasename (declared.path.c_str ()));
      body.tree.name = tag;
    }
  if (facts.size > body.facts.size)
    body.facts = std::move (facts);
  body.optimized |= is_optimized (function.unit);
  for (identifier other : { symbol, name })
    m_result.add_name (other, source);
  for (identifier alias : function.aliases)
    m_result.add_name (canonical_name (alias), source);
  return tag;
}

/* Return the tag of the inlined function DECLARED, for the thread WORKER.  */

identifier
outliner::tag_of (const declaration &declared, unsigned worker)
{
  identifier &tag
    = m_known_tags[worker][{ declared.name, declared.file, declared.line }];
  if (tag.empty ())
    {
      identifier name = canonical_name (declared.name);
      auto found = m_declared.find ({ name, declared.file, declared.line });
      tag = found == m_declared.end () ? make_tag (name, declared)
				       : found->second;
    }
  return tag;
}

/* Return the tag or symbol of the function at ENTRY, if there is one.  */

identifier
outliner::callee_at (uint64_t entry) const
{
  auto found = m_entries.find (entry);
  return found != m_entries.end ()
	   ? found->second
	   : without_clone_suffixes (m_file.symbols ().name_at (entry));
}

/* Return what the code of FUNCTION shows.  It has TAG.  */

function_findings
outliner::survey (const function_info &function, identifier tag,
		  unsigned worker)
{
  flow_graph graph = m_counter.count_once (function);
  located_function located = locate_rows (function, graph);
  function_findings result;
  std::vector<instance> nodes (function.frames.size ());
  std::vector<source_shape *> shapes;
  std::unordered_map<identifier, source_findings *> by_tag;
  result.sources.reserve (nodes.size ());
  for (size_t i = 0; i < nodes.size (); i++)
    {
      const declaration &declared = function.frames[i].function;
      nodes[i].name = i ? tag_of (declared, worker) : tag;
      source_findings *&source = by_tag[nodes[i].name];
      if (!source)
	{
	  result.sources.push_back ({ nodes[i].name, {}, {} });
	  source = &result.sources.back ();
	}
      if (i)
	source->inlined = declared;
      shapes.push_back (&source->shape);
    }
  find_keys (function, graph, std::move (located.occurrences), shapes);

  auto add_call = [&] (uint32_t frame, position_key key, identifier callee) {
    shapes[frame]->keys.push_back ({ key, expected, false, 0, 0 });
    shapes[frame]->calls.push_back ({ key, callee });
  };
  std::vector<bool> is_header (nodes.size ());
  for (const located_call &site : located.calls)
    {
      identifier callee = callee_at (site.call->target);
      if (!site.call->indirect && callee.empty ())
	continue;
      if (callee == nodes[site.frame].name
	  && has_suffix (m_file.symbols ().name_at (site.call->target).c_str (),
			 "part"))
	is_header[site.frame] = true;
      add_call (site.frame, site.key, callee);
      nodes[site.frame].positions.push_back (
	{ site.key, 0, { { callee, 0 } } });
    }

  for (size_t i = nodes.size (); i--;)
    {
      instance &node = nodes[i];
      const inline_frame &frame = function.frames[i];
      sort_instance (node);
      if (!i || !frame.call_line || frame.function.name.empty ())
	continue;
      /* A profile has a header as a call, unless it never called its part.  */
      if (is_header[i])
	{
	  result.headers.push_back (node);
	  nodes[frame.parent].positions.push_back (
	    { located.call_sites[i], 0, { { node.name, 0 } } });
	}
      node.call_site = located.call_sites[i];
      add_call (frame.parent, node.call_site, node.name);
      nodes[frame.parent].callees.push_back (std::move (node));
    }
  result.tree = std::move (nodes[0]);
  size_t positions = 1;
  for (source_findings &source : result.sources)
    {
      positions += source.shape.keys.size ();
      source.shape.sort ();
    }
  result.instructions_per_position
    = double (graph.instructions.size ()) / positions;
  return result;
}

void
outliner::file_away (function_findings &&found)
{
  for (source_findings &some : found.sources)
    {
      source_function &source = m_result.add (some.tag);
      /* A constructor has another name where it is inlined.  */
      if (!some.inlined.name.empty ()
	  && !std::exchange (source.is_inlined, true))
	{
	  source.name = without_clone_suffixes (some.inlined.name);
	  source.origin = source.symbol.empty () ? some.tag : source.origin;
	  source.file = identifier (lbasename (some.inlined.path.c_str ()));
	  m_result.add_name (base_variant (source.name), source);
	}
      source.absorb (std::move (some.shape));
    }
  m_result.bodies[found.tree.name].instructions_per_position
    = found.instructions_per_position;
  found.headers.push_back (std::move (found.tree));
  for (instance &tree : found.headers)
    merge_into (m_result.bodies[tree.name].tree, std::move (tree));
}

/* Add the functions that satisfy WANTED to the outline, and count them in
   COMPILERS by the release that built them.  */

void
outliner::run (const std::function<bool (identifier)> &wanted,
	       std::map<unsigned, size_t> &compilers)
{
  std::vector<function_info> functions
    = read_functions (m_file, choose_entries (wanted));
  phase_timer timer (_ ("outline the source"));
  std::vector<identifier> tags;
  for (const function_info &function : functions)
    {
      tags.push_back (add_body (function));
      if (function.unit.gcc
	  && ++compilers[function.unit.gcc] > compilers[m_result.gcc])
	m_result.gcc = function.unit.gcc;
    }
  for (size_t first = 0; first < functions.size (); first += batch_size)
    {
      std::vector<function_findings> found (
	std::min (batch_size, functions.size () - first));
      parallel_for (found.size (), [&] (unsigned worker, size_t i) {
	function_info function = std::move (functions[first + i]);
	found[i] = survey (function, tags[first + i], worker);
      });
      for (function_findings &some : found)
	file_away (std::move (some));
    }
}

outline
outline_binaries (const binary_list &files,
		  const std::function<bool (identifier)> &wanted)
{
  outline result;
  std::map<unsigned, size_t> compilers;
  for (const auto &file : files)
    outliner (*file, result).run (wanted, compilers);
  result.finish ();
  return result;
}

} // namespace afdo
