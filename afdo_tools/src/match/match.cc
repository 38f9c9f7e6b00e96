/* Carrying a profile over to changed source.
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

#include "match/match.h"
#include "attribute/binary-profile.h"

#include "match/profile-outline.h"
#include "match/unknown.h"

#include "support/diagnostic.h"
#include "support/parallel.h"
#include "support/symbol-name.h"
#include "support/timer.h"

namespace afdo {

/* A profile is not from a binary that has the lines of less than this share of
   its counts.  */
static const double least_explained = 0.9;

using name_set = std::unordered_set<identifier>;

double
match_report::staleness () const
{
  uint64_t total = totals.counts.attempted ();
  return total ? 1 - double (totals.in_place) / total : 0;
}

/* Return the names in SOURCE, in their canonical form.  */

static name_set
mentioned_names (const profile &source)
{
  name_set names, result;
  for (const function_profile &function : source.functions)
    for_each_instance (function.body, [&] (const instance &body) {
      names.insert (body.name);
      for (const position &p : body.positions)
	for (const call_target &target : p.targets)
	  names.insert (target.name);
    });
  for (identifier name : names)
    result.insert (canonical_name (name));
  return result;
}

/* Return true if NAME is one of NAMES.  Where a function with internal linkage
   is inlined, it has only its plain name.  */

static bool
is_mentioned (identifier name, const name_set &names)
{
  const char *text = name.c_str ();
  return names.contains (name)
	 || ((std::string_view (text).starts_with ("_ZL")
	      || strstr (text, "_GLOBAL__N"))
	     && names.contains (identifier (unqualified_name (name))));
}

/* Return the functions of SOURCE with their new tags and positions.  NAMES are
   their names as read.  Add to REPORT.  */

static matched_program
remap_profile (profile &&source, const std::vector<identifier> &names,
	       const version_pair &versions, match_report &report)
{
  phase_timer timer (_ ("move the counts"));
  std::vector<remapped_function> results (source.functions.size ());
  parallel_for (results.size (), [&] (unsigned, size_t i) {
    results[i]
      = remap_function (std::exchange (source.functions[i], {}), versions);
  });
  matched_program program;
  for (size_t i = 0; i < results.size (); i++)
    {
      remapped_function &result = results[i];
      report.totals += result.totals;
      for (function_profile &orphan : result.orphans)
	program.functions[program.add (orphan.body.name)].returned.push_back (
	  std::move (orphan));
      if (result.counts.body.name.empty ())
	continue;
      matched_function &function
	= program.functions[program.add (result.counts.body.name)];
      merge_into (function.counts, std::move (result.counts));
      function.old_names.push_back (names[i]);
      function.is_changed |= result.is_changed;
    }
  return program;
}

/* Return the functions of PROGRAM that ran, with the names and facts that NOW,
   the outline of FILES, gives them.  */

static std::vector<compiled_function>
compiled_functions (matched_program &program, const outline &now,
		    const binary_list &files)
{
  auto symbol_of = [&] (identifier tag) {
    const source_function *function = now.find (tag);
    return !function		       ? tag
	   : function->symbol.empty () ? function->name
				       : function->symbol;
  };
  std::vector<compiled_function> result (program.functions.size ());
  parallel_for (result.size (), [&] (unsigned, size_t i) {
    matched_function &function = program.functions[i];
    identifier tag = function.counts.body.name;
    uint64_t total = function.counts.body.total ();
    const function_body *code = now.body_of (tag);
    bool has_code = !now.find (tag)->symbol.empty ();
    /* Its callers may have taken all its counts.  */
    if (!function.counts.head && (!total || !has_code))
      return;
    if (code)
      {
	result[i] = code->facts;
	result[i].instructions = total * code->instructions_per_position;
      }
    result[i].gcc = result[i].gcc ? result[i].gcc : now.gcc;
    function.counts.aliases = std::move (result[i].counts.aliases);
    result[i].counts = std::move (function.counts);
    for_each_instance (result[i].counts.body, [&] (instance &body) {
      body.name = now.find (body.name)->name;
      for (position &p : body.positions)
	for (call_target &target : p.targets)
	  target.name = symbol_of (target.name);
    });
    result[i].counts.body.name = has_code || function.old_names.empty ()
				   ? symbol_of (tag)
				   : function.old_names[0];
  });
  std::erase_if (result, [] (const compiled_function &f) {
    return f.counts.body.name.empty ();
  });
  for (const auto &file : files)
    find_namesakes (result, file->symbols ());
  return result;
}

/* Return the names, without clone suffixes, of the records in ORIGINAL that can
   stay as they are, given PROGRAM, which was made from it.  */

static name_set
unchanged_names (const profile &original, const matched_program &program)
{
  /* For each, how many of its records are not known to be unchanged.  */
  std::unordered_map<identifier, int> changed;
  for (const function_profile &function : original.functions)
    changed[without_clone_suffixes (function.body.name)]++;
  for (const matched_function &function : program.functions)
    for (identifier name : function.old_names)
      changed[without_clone_suffixes (name)] -= !function.is_changed;
  name_set result;
  for (auto [name, records] : changed)
    if (!records)
      result.insert (name);
  return result;
}

/* Note in REPORT which of the functions with TAGS were renamed.  */

static void
list_renamed (const std::vector<identifier> &tags, const version_pair &versions,
	      match_report &report)
{
  auto name_of = [] (const source_function *f) {
    return f->symbol.empty () ? f->name : f->symbol;
  };
  for (identifier tag : tags)
    if (versions.pairs.at (tag).is_renamed)
      report.renamed.emplace_back (name_of (versions.old.find (tag)),
				   name_of (versions.pairs.at (tag).function));
  combine_by (
    report.renamed, [] (const auto &names) { return names; },
    [] (auto &, auto &) {});
}

/* Stop unless the counts of SOURCE are from FILES, whose outline is OLD.  */

static void
check_old_binaries (const profile &source, const outline &old,
		    const binary_list &files)
{
  double explained = files.empty () ? 1 : share_explained (source, old);
  if (explained < least_explained)
    fatal (_ ("%s: the profile is not from this binary, which has the lines of "
	      "only %.0f%% of its counts; give each that it is from, or "
	      "leave out --old-binary"),
	   files[0]->name (), 100 * explained);
}

profile
match_profile (profile &&original, const binary_list &old_files,
	       const binary_list &new_files, match_report &report)
{
  profile source = original;
  report.functions = source.functions.size ();
  if (source.functions.empty ())
    return source;
  name_set mentioned = mentioned_names (source);
  std::vector<identifier> names;
  names.reserve (source.functions.size ());
  for (const function_profile &function : source.functions)
    names.push_back (function.body.name);

  outline &old
    = never_freed (outline_binaries (old_files, [&] (identifier name) {
	return is_mentioned (name, mentioned);
      }));
  outline &now
    = never_freed (outline_binaries (new_files, [&] (identifier name) {
	return !old.symbols.contains (name) || is_mentioned (name, mentioned);
      }));
  std::vector<identifier> tags = tag_profile (source, old, now);
  check_old_binaries (source, old, old_files);

  profile_origin origin = source.origin;
  numbering measured = origin.discriminators ();
  origin.gcc = now.gcc ? now.gcc : origin.gcc;
  origin.binaries.clear ();
  for (const auto &file : new_files)
    origin.binaries.insert (describe_binary (*file, file->name ()));
  bool as_old = !old.gcc || find_release (old.gcc).discriminators == measured;
  bool as_now = as_old && origin.discriminators () == measured;
  counterparts &pairs = never_freed (pair_functions (old, tags, now, as_now));
  version_pair versions
    = { old, now, pairs, origin.discriminators (), as_old, as_now };
  list_renamed (tags, versions, report);
  matched_program program
    = remap_profile (std::move (source), names, versions, report);
  report.inlining = follow_inlining (program, now);
  std::vector<identifier> unknown = allow_for_new_code (program, versions);
  report.unknown = unknown.size ();

  name_set unchanged;
  if (origin.discriminators () == measured)
    unchanged = unchanged_names (original, program);
  auto is_unchanged = [&] (const function_profile &f) {
    return unchanged.contains (without_clone_suffixes (f.body.name));
  };
  report.unchanged = std::ranges::count_if (original.functions, is_unchanged);
  if (report.unchanged == report.functions && unknown.empty ())
    {
      original.origin.gcc = origin.gcc;
      return std::move (original);
    }

  phase_timer timer (_ ("assemble the profile"));
  profile result
    = assemble_profile (compiled_functions (program, now, new_files), {},
			std::move (origin));
  std::erase_if (result.functions, is_unchanged);
  result.functions.append_range (original.functions
				 | std::views::filter (is_unchanged)
				 | std::views::as_rvalue);
  /* What was unknown still is.  */
  for (identifier name : original.unknown)
    if (now.symbols.contains (name))
      result.unknown.insert (name);
  for (identifier tag : unknown)
    result.unknown.insert (now.find (tag) ? now.find (tag)->symbol : tag);
  result.unknown.erase (identifier ());
  reconcile (result);
  return result;
}

} // namespace afdo
