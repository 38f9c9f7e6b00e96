/* Showing what is in a profile.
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

#include "view/profile-view.h"
#include "lower/lower.h"
#include "profile/filter.h"
#include "support/symbol-name.h"
#include "support/text.h"

namespace afdo {

profile_view::profile_view (std::string name, const stored_profile &file,
			    const std::vector<std::string> &patterns,
			    size_t top)
  : m_name (std::move (name)), m_file (file), m_summary (file.contents),
    m_hot_threshold (
      hot_threshold (m_summary, file.contents.origin, consumer (file.format)))
{
  std::unordered_map<identifier, bool> verdicts;
  for (const function_profile &function : file.contents.functions)
    {
      bool wanted = patterns.empty ();
      if (!wanted)
	for_each_instance (function.body, [&] (const instance &body) {
	  auto known = verdicts.find (body.name);
	  if (known == verdicts.end ())
	    known
	      = verdicts.emplace (body.name, name_matches (body.name, patterns))
		  .first;
	  wanted |= known->second;
	});
      if (wanted)
	m_functions.push_back ({ &function, function.body.total () });
    }
  stable_sort_by (m_functions, [] (const entry &e) { return ~e.total; });
  m_functions.resize (std::min (top, m_functions.size ()));
}

const std::string &
profile_view::readable (identifier name) const
{
  std::string &text = m_readable[name];
  if (text.empty ())
    text = printable (demangle (name.c_str ()));
  return text;
}

void
profile_view::print_origin () const
{
  const profile_origin &origin = contents ().origin;
  if (!origin.runs && origin.binaries.empty ())
    {
      puts (_ ("its origin is not recorded"));
      return;
    }
  printf (_ ("built by GCC %u\n"), origin.gcc);
  for (const profiled_binary &file : origin.binaries)
    printf (_ ("binary %s, build id %s\n"),
	    printable (file.name.c_str ()).c_str (),
	    file.build_id.empty ()
	      ? _ ("none")
	      : printable (file.build_id.c_str ()).c_str ());
  for (auto [kind, samples] :
       std::views::zip (sample_kind_names, origin.samples))
    if (samples)
      printf (_ ("%" PRIu64 " samples of the kind %s\n"), samples, kind);
  if (origin.runs > 1)
    printf (_ ("the sum of %" PRIu64 " profiles\n"), origin.runs);
}

void
profile_view::print_summary () const
{
  printf (_ ("%s: version %u, for %s\n"), printable (m_name).c_str (),
	  m_file.format.version, _ (m_file.format.name));
  print_origin ();
  printf (_ ("%" PRIu64 " functions, %" PRIu64 " positions, total %" PRIu64
	     ", largest count %" PRIu64 ", hot threshold %" PRIu64 "\n"),
	  m_summary.functions, m_summary.counts, m_summary.total,
	  m_summary.largest, m_hot_threshold);
}

static void
print (const std::string &text)
{
  fwrite_unlocked (text.data (), 1, text.size (), stdout);
}

/* Print the positions and callees of BODY, in the order of the source, indented
   for DEPTH.  */

void
profile_view::print_tree (const instance &body, unsigned depth) const
{
  auto start = [&] (position_key key) {
    return std::string (size_t (2) * depth, ' ') + key_to_string (key) + ": ";
  };
  auto next = body.positions.begin ();
  auto print_positions = [&] (position_key last) {
    for (; next != body.positions.end () && next->key <= last; ++next)
      {
	print (
	  start (next->key)
	  + (next->is_unknown ? _ ("unknown") : std::to_string (next->count)));
	for (const call_target &t : next->targets)
	  print ("  -> " + readable (t.name) + " " + std::to_string (t.count));
	putchar_unlocked ('\n');
      }
  };
  for (const instance &callee : body.callees)
    {
      print_positions (callee.call_site);
      print (start (callee.call_site) + readable (callee.name)
	     + (callee.is_hint ? _ ("  hint, total ") : _ ("  inlined, total "))
	     + std::to_string (callee.total ()) + '\n');
      print_tree (callee, depth + 1);
    }
  print_positions (UINT32_MAX);
}

void
profile_view::print_trees () const
{
  for (const entry &e : m_functions)
    {
      printf (_ ("\n%s  total %" PRIu64 " (%.1f%%), head %" PRIu64),
	      readable (e.function->body.name).c_str (), e.total,
	      percent (e.total, m_summary.total), e.function->head);
      if (e.function->has_namesake && !e.function->file.empty ())
	printf (_ (", in %s"), printable (e.function->file.c_str ()).c_str ());
      puts (e.function->body.is_hint ? _ (", a hint") : "");
      print_tree (e.function->body, 1);
    }
}

static void
write_key (json_writer &out, position_key key)
{
  out.key ("line").integer (line_offset_of (key));
  out.key ("discriminator").integer (discriminator_of (key));
}

/* Add the keys for BODY to the object that is open in OUT.  */

void
profile_view::write_instance (json_writer &out, const instance &body) const
{
  out.key ("name").string (body.name.c_str ());
  out.key ("demangled").string (readable (body.name));
  out.key ("total").integer (body.total ());
  out.key ("positions").begin_array ();
  for (const position &p : body.positions)
    {
      if (p.is_unknown)
	continue;
      write_key (out.begin_object (), p.key);
      out.key ("count").integer (p.count);
      if (!p.targets.empty ())
	{
	  out.key ("targets").begin_array ();
	  for (const call_target &t : p.targets)
	    {
	      out.begin_object ().key ("name").string (t.name.c_str ());
	      out.key ("count").integer (t.count).end_object ();
	    }
	  out.end_array ();
	}
      out.end_object ();
    }
  out.end_array ().key ("inlined").begin_array ();
  for (const instance &callee : body.callees)
    {
      write_key (out.begin_object (), callee.call_site);
      write_instance (out, callee);
      out.end_object ();
    }
  out.end_array ();
}

void
profile_view::write_summary (json_writer &out) const
{
  out.key ("version").integer (m_file.format.version);
  out.key ("total").integer (m_summary.total);
  out.key ("largest").integer (m_summary.largest);
  out.key ("hot_threshold").integer (m_hot_threshold);
  out.key ("function_count").integer (m_summary.functions);
}

void
profile_view::write_origin (json_writer &out) const
{
  const profile_origin &origin = contents ().origin;
  out.begin_object ().key ("gcc").integer (origin.gcc);
  out.key ("binaries").begin_array ();
  for (const profiled_binary &file : origin.binaries)
    {
      out.begin_object ().key ("name").string (file.name.c_str ());
      out.key ("build_id").string (file.build_id.c_str ()).end_object ();
    }
  out.end_array ().key ("samples").begin_object ();
  for (auto [kind, samples] :
       std::views::zip (sample_kind_names, origin.samples))
    if (samples)
      out.key (kind).integer (samples);
  out.end_object ().key ("runs").integer (origin.runs).end_object ();
}

void
profile_view::print_json () const
{
  json_writer out (stdout);
  write_summary (out.begin_object ().key ("kind").string ("profile"));
  write_origin (out.key ("origin"));
  out.key ("functions").begin_array ();
  for (const entry &e : m_functions)
    {
      out.begin_object ().key ("head").integer (e.function->head);
      if (e.function->first_run)
	out.key ("first_run")
	  .integer (std::min (e.function->first_run, max_count));
      if (!e.function->file.empty ())
	out.key ("file").string (e.function->file.c_str ());
      write_instance (out, e.function->body);
      out.end_object ();
    }
  puts (out.end_array ().end_object ().text ().c_str ());
}

} // namespace afdo
