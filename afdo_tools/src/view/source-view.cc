/* Showing counts beside source lines.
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

#include "view/source-view.h"
#include "debuginfo/functions.h"
#include "support/diagnostic.h"
#include "support/symbol-name.h"

#include <fstream>

namespace afdo {

namespace {

/* The declarations of the functions, inlined ones too, that make up the
   functions of one name in a binary.  */
using declaration_map = std::unordered_map<identifier, declaration>;

/* The most lines between two counts of one listing.  A count that is further
   off is for a line of some other file that the body includes.  */
const uint32_t widest_gap = 300;

} // namespace

/* Return the name that NAME has whichever tool wrote it.  */

static identifier
stem (identifier name)
{
  return base_variant (without_any_suffix (name));
}

/* Return the declarations in FILE for each function of VIEW that it has, keyed
   by the function's stem and the base name of its file.  */

static std::map<std::pair<identifier, identifier>, declaration_map>
find_declarations (const profile_view &view, const binary &file)
{
  std::unordered_map<identifier, bool> wanted;
  for (const profile_view::entry &e : view.functions ())
    wanted[stem (e.function->body.name)] = true;
  std::vector<uint64_t> entries;
  for (const symbol &s : file.symbols ().all ())
    if (wanted.contains (stem (identifier (s.name))))
      entries.push_back (s.address);

  std::map<std::pair<identifier, identifier>, declaration_map> result;
  for (const function_info &function : read_functions (file, entries))
    for (identifier source :
	 { identifier (),
	   identifier (lbasename (function.frames[0].function.path.c_str ())) })
      {
	declaration_map &map = result[{ stem (function.name), source }];
	map.emplace (stem (function.name), function.frames[0].function);
	for (const inline_frame &frame : function.frames)
	  map.emplace (stem (frame.function.name), frame.function);
      }
  return result;
}

/* Return the lines of the file PATH, or of the longest tail of PATH that is
   under one of DIRECTORIES.  */

static std::vector<std::string>
read_source (const std::string &path,
	     const std::vector<std::string> &directories)
{
  std::string found = is_regular_file (path) ? path : "";
  for (size_t at = 0; found.empty () && at != path.npos;
       at = path.find ('/', at + 1))
    for (const std::string &directory : directories)
      if (found.empty ()
	  && is_regular_file (directory + "/" + path.substr (at)))
	found = directory + "/" + path.substr (at);

  std::vector<std::string> lines;
  std::ifstream in (found);
  for (std::string line; std::getline (in, line);)
    {
      if (line.ends_with ("\r"))
	line.pop_back ();
      for (size_t tab; (tab = line.find ('\t')) != line.npos;)
	line.replace (tab, 1, 8 - tab % 8, ' ');
      lines.push_back (std::move (line));
    }
  return lines;
}

/* Add to LISTING the counts of BODY, which is declared at its first line.  */

static void
add_counts (source_listing &listing, const instance &body)
{
  std::map<int, uint64_t> lines;
  auto note = [&] (position_key key, uint64_t count) {
    lines[line_offset_of (key)] = std::max (lines[line_offset_of (key)], count);
  };
  for (const position &p : body.positions)
    if (!p.is_unknown)
      note (p.key, p.count);
  for (const instance &callee : body.callees)
    if (callee.total ()
	|| std::ranges::none_of (callee.positions, &position::is_unknown))
      note (callee.call_site, callee.entry_count ());
  for (auto [line, count] : lines)
    if (line >= 0)
      {
	add_count (listing.counts[listing.first_line + line], count);
	add_count (listing.total, count);
      }
}

std::vector<source_listing>
list_sources (const profile_view &view, const binary &file,
	      const std::vector<std::string> &directories)
{
  auto declarations = find_declarations (view, file);
  if (declarations.empty () && !view.functions ().empty ())
    fatal (_ ("%s has none of the functions in %s; give the binary that was "
	      "profiled"),
	   file.name (), view.name ().c_str ());

  std::map<std::pair<identifier, uint32_t>, source_listing> listings;
  for (const profile_view::entry &e : view.functions ())
    {
      const declaration_map &map
	= declarations[{ stem (e.function->body.name), e.function->file }];
      for_each_instance (e.function->body, [&] (const instance &body) {
	auto found = map.find (stem (body.name));
	if (found == map.end () || !found->second.line)
	  return;
	const declaration &d = found->second;
	add_counts (listings
		      .emplace (std::pair (d.path, d.line),
				source_listing{
				  found->first, d.path, d.line, {}, {}, 0 })
		      .first->second,
		    body);
      });
    }

  std::vector<source_listing> result;
  std::vector<std::string> text;
  for (source_listing &listing : std::views::values (listings))
    {
      if (!listing.total)
	continue;
      if (result.empty () || result.back ().path != listing.path)
	text = read_source (listing.path.c_str (), directories);
      uint32_t last = listing.first_line;
      for (uint32_t line : std::views::keys (listing.counts))
	if (line - last <= widest_gap)
	  last = line;
      std::span<const std::string> lines
	= slice (text, listing.first_line - 1, last - listing.first_line + 1);
      listing.lines.assign_range (lines);
      result.push_back (std::move (listing));
    }
  stable_sort_by (result, [] (const source_listing &l) { return ~l.total; });
  return result;
}

void
print_sources (const profile_view &view,
	       const std::vector<source_listing> &listings)
{
  for (const source_listing &listing : listings)
    {
      printf ("\n%s  %s:%u\n", view.readable (listing.name).c_str (),
	      printable (listing.path.c_str ()).c_str (), listing.first_line);
      if (listing.lines.empty ())
	{
	  puts (_ ("  (the source file was not found; try --source-dir)"));
	  for (auto [line, count] : listing.counts)
	    printf ("%12" PRIu64 " %6u\n", count, line);
	}
      uint32_t number = listing.first_line;
      for (const std::string &line : listing.lines)
	{
	  auto count = listing.counts.find (number);
	  printf ("%12s %6u  %s\n",
		  count == listing.counts.end ()
		    ? ""
		    : std::to_string (count->second).c_str (),
		  number, printable (line).c_str ());
	  number++;
	}
    }
}

} // namespace afdo
