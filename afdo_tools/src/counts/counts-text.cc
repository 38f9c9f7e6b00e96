/* The text forms of address counts.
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

/* Both forms are described in the manual.  */

#include "counts/counts-text.h"
#include "support/diagnostic.h"
#include "support/line-reader.h"

namespace afdo {

static const char magic[] = "afdo-counts";
static const uint64_t newest_version = 2;

/* The word for each sample_basis.  The first is implied.  */
static const char *const basis_words[]
  = { "time", "precise-time", "instructions", "branches" };

/* The keyword for each count_kind, and whether it has a second address.  */

static const struct
{
  const char *keyword;
  bool has_to;
} spellings[count_kinds] = { { "sample", false },
			     { "range", true },
			     { "branch", true },
			     { "untaken", false },
			     { "call", true } };

static std::string
address_word (uint64_t address)
{
  return address == outside ? " -" : format (" %" PRIx64, address);
}

/* Return the words about MODULE that version 1 lacks.  */

static std::string
version_2_words (const module_counts &module)
{
  std::string text;
  if (module.checksum)
    text += " checksum" + address_word (module.checksum);
  if (module.is_replaced)
    text += " replaced";
  if (module.is_linked)
    text += " linked";
  if (module.basis != sample_basis::skidding_time)
    text += format (" %s", basis_words[int (module.basis)]);
  return text;
}

std::string
counts_to_text (const std::vector<module_counts> &modules)
{
  /* Write the oldest version that will do, which the most hosts can read.  */
  bool fits_version_1
    = std::ranges::all_of (modules, &std::string::empty, version_2_words);
  std::string text = format ("%s %d\n", magic, fits_version_1 ? 1 : 2);
  for (const module_counts &module : modules)
    {
      text += "binary " + as_word (module.path);
      if (!module.build_id.empty ())
	text += " build-id " + as_word (module.build_id);
      if (module.map_size)
	text += " mapped" + address_word (module.map_offset)
		+ address_word (module.map_size);
      text += version_2_words (module) + '\n';
      for (size_t kind = 0; kind < count_kinds; kind++)
	for (const address_count &c : module.counts[kind])
	  {
	    text += spellings[kind].keyword + address_word (c.from);
	    if (spellings[kind].has_to)
	      text += address_word (c.to);
	    text += ' ' + std::to_string (c.count);
	    if (c.first_time)
	      text += " first " + std::to_string (c.first_time);
	    text += '\n';
	  }
    }
  return text + "end\n";
}

static uint64_t
read_address (line_reader &in)
{
  return in.accept ("-") ? outside : in.number (_ ("a hexadecimal offset"), 16);
}

static module_counts
read_binary_line (line_reader &in)
{
  module_counts module;
  module.path = in.word (_ ("a path"));
  if (in.accept ("build-id"))
    module.build_id = in.word (_ ("a build id"));
  if (in.accept ("mapped"))
    {
      module.map_offset = read_address (in);
      module.map_size = read_address (in);
    }
  if (in.accept ("checksum"))
    module.checksum = in.number (_ ("a hexadecimal checksum"), 16);
  module.is_replaced = in.accept ("replaced");
  module.is_linked = in.accept ("linked");
  for (size_t basis = 0; basis < std::size (basis_words); basis++)
    if (in.accept (basis_words[basis]))
      module.basis = sample_basis (basis);
  return module;
}

static void
read_count_line (line_reader &in, address_counts &counts)
{
  size_t kind = 0;
  while (kind < count_kinds && !in.accept (spellings[kind].keyword))
    kind++;
  if (kind == count_kinds)
    {
      in.fail (_ ("expected binary, sample, range, branch, untaken, call or "
		  "end, not '%s'"),
	       in.word ("").c_str ());
      return;
    }
  address_count c = {};
  c.from = read_address (in);
  if (spellings[kind].has_to)
    c.to = read_address (in);
  c.count = in.count ();
  if (in.accept ("first"))
    c.first_time = in.number (_ ("a time"));
  counts[kind].push_back (c);
}

/* Read our form from IN, which is past the magic word.  Files that have been
   joined end to end read as one.  */

static std::vector<module_counts>
read_own_form (line_reader &in)
{
  std::vector<module_counts> modules;
  do
    {
      uint64_t version = in.number (_ ("a version"));
      if (version < 1 || version > newest_version)
	in.fail (_ ("unknown version of the format; use a newer afdo"));
      size_t first = modules.size ();
      bool ended = false;
      while (!ended && in.next_line ())
	if (in.accept ("end"))
	  ended = true;
	else if (in.accept ("binary"))
	  modules.push_back (read_binary_line (in));
	else
	  {
	    if (modules.size () == first)
	      modules.emplace_back ();
	    read_count_line (in, modules.back ().counts);
	  }
      if (!ended)
	in.fail (_ ("the file is cut short: its last line should be 'end'"));
    }
  while (in.next_line () && in.accept (magic));
  if (in.more ())
    in.fail (_ ("unexpected text after 'end'"));
  return modules;
}

/* Read a list in create_gcov's form from IN, which is at its length.  Each
   line is FROM, then SEPARATOR and TO unless SEPARATOR is empty, then ":" and
   the count.  */

static std::vector<address_count>
read_peer_list (line_reader &in, const std::string &separator)
{
  std::vector<address_count> list;
  uint64_t length = in.number (_ ("the length of a list"));
  while (list.size () < length && in.next_line ())
    {
      std::string line;
      while (in.more ())
	line += in.word ("");
      size_t colon = line.find (':');
      size_t split = separator.empty () ? colon : line.find (separator);
      size_t second = split + separator.size ();
      std::optional<uint64_t> from, to, count;
      if (colon != line.npos && split <= colon)
	{
	  from = parse_integer (line.substr (0, split), 16);
	  to = separator.empty ()
		 ? 0
		 : parse_integer (line.substr (second, colon - second), 16);
	  count = parse_integer (line.substr (colon + 1));
	}
      if (from && to && count && *count <= max_count)
	list.push_back ({ *from, *to, *count, 0 });
      else
	in.fail (_ ("expected OFFSET%s%s:COUNT, not '%s'"), separator.c_str (),
		 separator.empty () ? "" : "OFFSET", line.c_str ());
    }
  if (list.size () < length)
    in.fail (_ ("the file ends inside a list of %" PRIu64 " entries"), length);
  in.next_line ();
  return list;
}

/* Read the comments with which "simpleperf inject" ends the lists of MODULE.
   They give its build id and then its path.  */

static void
read_simpleperf_comments (line_reader &in, module_counts &module)
{
  for (; in.accept ("//"); in.next_line ())
    {
      bool is_id = in.accept ("build_id:");
      std::string text;
      while (in.more ())
	text += (text.empty () ? "" : " ") + in.word ("");
      if (!is_id)
	module.path = text;
      else if (text.starts_with ("0x")
	       && text.find_first_not_of ('0', 2) != text.npos)
	module.build_id = text.substr (2);
    }
}

/* Read create_gcov's form from IN.  "simpleperf inject" repeats it for each
   binary.  */

static std::vector<module_counts>
read_peer_form (line_reader &in)
{
  std::vector<module_counts> modules;
  module_counts heading;
  read_simpleperf_comments (in, heading);
  do
    {
      module_counts &module = modules.emplace_back ();
      module.counts[executed_range] = read_peer_list (in, "-");
      module.counts[sampled_address] = read_peer_list (in, "");
      if (in.more ())
	module.counts[taken_branch] = read_peer_list (in, "->");
      read_simpleperf_comments (in, module);
    }
  while (in.more () && !modules.back ().path.empty ());
  if (in.more ())
    in.fail (_ ("unexpected text after the third list"));
  /* The path is that on another machine, so go by it only if we must.  */
  if (modules.size () == 1 && modules[0].build_id.empty ())
    modules[0].path.clear ();
  return modules;
}

bool
is_counts_text (bytes data)
{
  std::string word = first_word (data);
  return word == magic || word == "//" || parse_integer (word);
}

std::vector<module_counts>
counts_from_text (const char *name, bytes text)
{
  line_reader in (name, text);
  in.next_line ();
  return or_fatal (
    in.finish (in.accept (magic) ? read_own_form (in) : read_peer_form (in)));
}

} // namespace afdo
