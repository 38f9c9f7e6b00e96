/* What differs between the releases of GCC.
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

#include "profile/dialect.h"
#include "profile/hints.h"
#include "profile/preinline.h"
#include "profile/split-functions.h"
#include "support/parallel.h"
#include "support/symbol-name.h"
#include "support/text.h"

#include <map>
#include <unordered_map>

namespace afdo {

/* How many discriminators get a line's count when we cannot know which of them
   GCC will ask for.  */
static const unsigned spread = 4;

dialect
dialect::of_version (unsigned version, dialect like)
{
  return like.version () == version ? like
				    : dialect (version == 1	  ? 11
					       : version == 3	  ? 16
					       : like.gcc () < 12 ? 12
								  : 15);
}

const char *
dialect::name () const
{
  return m_gcc == 11   ? "GCC 11"
	 : m_gcc == 12 ? "GCC 12"
	 : m_gcc == 16 ? "GCC 16"
		       : _ ("GCC 13 to 15");
}

identifier
dialect::stem (identifier name) const
{
  return !strchr (name.c_str (), '.') ? name
	 : is_forgiving ()	      ? without_clone_suffixes (name)
				      : without_any_suffix (name);
}

/* Change the keys of BODY itself, which another release numbered, to those of
   TARGET.  A line gets its largest count.  GCC 13 to 15 take a discriminator
   that is missing for code that never ran.  Return true if any was lost.  */

static bool
renumber (instance &body, dialect target)
{
  bool lost = false;
  auto clear = [&] (position_key &key) {
    lost |= discriminator_of (key) != 0;
    key -= discriminator_of (key);
  };
  for (position &p : body.positions)
    clear (p.key);
  for (instance &callee : body.callees)
    clear (callee.call_site);
  sort_instance (body, combine::keep_larger);
  if (target.has_discriminators () && !target.is_forgiving ())
    {
      for (size_t i = 0, lines = body.positions.size (); i < lines; i++)
	for (unsigned d = 1; d < spread; d++)
	  body.positions.push_back ({ body.positions[i].key + d,
				      body.positions[i].count,
				      body.positions[i].targets });
      sort_instance (body);
    }
  return lost;
}

/* Give FUNCTION, whose keys are those of FROM, the names and keys by which
   TARGET looks things up.  Return true if discriminators were lost.  */

static bool
translate (function_profile &function, dialect from, dialect target)
{
  bool lost = false;
  for_each_instance (function.body, [&] (instance &body) {
    for (position &p : body.positions)
      {
	if (!target.promotes_calls ())
	  std::erase_if (p.targets,
			 [] (const call_target &t) { return !t.direct; });
	for (call_target &t : p.targets)
	  t.name = target.stem (t.name);
      }
    /* DWARF names the unified variant of an inlined constructor, which GCC 11
       to 15 fall back on but GCC 16 rejects.  */
    for (instance &callee : body.callees)
      callee.name = target.is_forgiving ()
		      ? base_variant (target.stem (callee.name))
		      : target.stem (callee.name);
    sort_instance (body);
    if (!from.same_discriminators (target))
      lost |= renumber (body, target);
  });

  /* GCC 16 adds up its own clones, and its testsuite checks that it does.  */
  const char *name = function.body.name.c_str ();
  bool is_clone = has_suffix (name, "isra") || has_suffix (name, "constprop")
		  || has_suffix (name, "lto_priv");
  if (!target.is_forgiving () || !is_clone || has_suffix (name, "part")
      || has_suffix (name, "cold"))
    function.body.name = target.stem (function.body.name);
  return lost;
}

/* Deal with those of FUNCTIONS that share a name with another function, as
   statics can.  GCC 16 tells them apart by file, provided that their names
   differ in a suffix which it strips.  Others cannot, so the hottest stays.  */

static void
separate_namesakes (std::vector<compiled_function> &functions, dialect target,
		    dialect_losses &losses)
{
  /* For each name, the places that declare it.  */
  using place = std::pair<identifier, uint32_t>;
  struct standing
  {
    uint64_t total;
    size_t number;
    bool is_kept;
  };
  auto place_of = [] (const compiled_function &f) {
    return place (identifier (lbasename (f.path.c_str ())), f.line);
  };
  auto stem_of = [&] (const compiled_function &f) {
    return target.stem (f.counts.body.name);
  };
  std::unordered_map<identifier, std::map<place, standing>> names;
  for (const compiled_function &f : functions)
    names[stem_of (f)][place_of (f)] = {};
  for (const compiled_function &f : functions)
    {
      auto &places = names[stem_of (f)];
      if (places.size () > 1)
	add_count (places[place_of (f)].total, f.counts.body.total ());
    }
  for (auto &places : std::views::values (names))
    {
      /* The hottest so far of those that cannot be told from the next.  */
      standing *rival = nullptr;
      identifier rival_file;
      size_t number = 0;
      for (auto &[where, next] : places)
	{
	  next.number = number++;
	  if (rival && (!target.is_forgiving () || rival_file == where.first))
	    {
	      if (rival->total > next.total)
		continue;
	      rival->is_kept = false;
	    }
	  next.is_kept = true;
	  rival = &next;
	  rival_file = where.first;
	}
    }

  std::erase_if (functions, [&] (compiled_function &f) {
    const auto &places = names[stem_of (f)];
    const auto &[where, own] = *places.find (place_of (f));
    if (!own.is_kept)
      {
	losses.namesakes++;
	return true;
      }
    if (target.is_forgiving () && (f.has_namesake || places.size () > 1))
      f.counts.file = where.first;
    if (target.is_forgiving () && places.size () > 1)
      f.counts.body.name = identifier (
	format ("%s.lto_priv.%zu", stem_of (f).c_str (), own.number));
    return false;
  });
}

/* Put the functions of RESULT in order, with each name once.  GCC 16 keeps one
   file for a name, and stops if a function is listed twice.  */

static void
unify_names (profile &result)
{
  std::unordered_map<identifier, identifier> files;
  for (const function_profile &f : result.functions)
    if (!f.file.empty ())
      files.emplace (f.body.name, f.file);
  for (function_profile &f : result.functions)
    if (f.file.empty () && files.contains (f.body.name))
      f.file = files[f.body.name];
  sort_functions (result);
  std::vector<function_profile> &all = result.functions;
  bool renamed = false;
  for (size_t i = all.size (); i-- > 1;)
    if (all[i].body.name == all[i - 1].body.name)
      {
	all[i].body.name = identifier (
	  format ("%s.lto_priv.%zu", all[i].body.name.c_str (), i));
	renamed = true;
      }
  if (renamed)
    sort_functions (result);
}

profile
make_profile (std::vector<compiled_function> &&functions, dialect target,
	      bool with_hints, dialect_losses &losses)
{
  /* Given only a head count, GCC 16 scales its own guesses to that.  The others
     would take the body for cold, but guess if the function is absent.  */
  if (!target.is_forgiving ())
    std::erase_if (functions, [] (const compiled_function &f) {
      return f.counts.body.is_empty ();
    });
  std::vector<std::vector<function_profile>> extras (functions.size ());
  parallel_for (functions.size (), [&] (unsigned, size_t i) {
    detach_headers (functions[i].counts, extras[i]);
    dialect from = functions[i].gcc ? dialect (functions[i].gcc) : target;
    translate (functions[i].counts, from, target);
    for (function_profile &header : extras[i])
      translate (header, from, target);
    if (with_hints)
      add_alias_hints (functions[i], target, extras[i]);
  });
  separate_namesakes (functions, target, losses);
  attach_headers (functions, extras);
  if (with_hints)
    request_inlining (functions);

  profile result;
  for (compiled_function &function : functions)
    result.functions.push_back (std::move (function.counts));
  for (std::vector<function_profile> &some : extras)
    result.functions.append_range (some | std::views::as_rvalue);
  unify_names (result);
  if (with_hints)
    add_hints (result, target);
  return result;
}

void
convert_profile (profile &source, dialect from, dialect target, bool with_hints,
		 dialect_losses &losses)
{
  if (!with_hints)
    strip_hints (source);
  if (from.version () != target.version ()
      || !from.same_discriminators (target))
    {
      strip_release_hints (source);
      std::vector<compiled_function> functions;
      for (function_profile &function : source.functions)
	{
	  functions.emplace_back ();
	  functions.back ().path = function.file;
	  functions.back ().counts = std::move (function);
	}
      if (!target.is_forgiving ())
	separate_namesakes (functions, target, losses);
      source.functions.clear ();
      for (compiled_function &compiled : functions)
	{
	  function_profile &function = compiled.counts;
	  if (!target.promotes_calls ())
	    for_each_instance (function.body, [&] (const instance &body) {
	      for (const position &p : body.positions)
		losses.call_targets |= !p.targets.empty ();
	    });
	  losses.discriminators |= translate (function, from, target);
	  if (target.version () < 3)
	    {
	      losses.first_runs |= std::exchange (function.first_run, 0) != 0;
	      function.file = identifier ();
	    }
	  source.functions.push_back (std::move (function));
	}
      unify_names (source);
      if (with_hints)
	add_hints (source, target);
    }
  unify_names (source);
}

} // namespace afdo
