/* Sharing the rows of a line table among functions.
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

#include "debuginfo/function-rows.h"

#include <map>

namespace afdo {

/* The rows that each of some sequences has for one range of code.  */
using row_choices = std::vector<std::span<const line_row>>;

static std::pair<uint32_t, uint32_t>
place_of (std::span<const line_row> rows)
{
  return { rows[0].file, rows[0].line };
}

/* Return the rows for RANGE in LINES, whose sequences are in order.  Functions
   that the linker folded have a sequence each at one address, so there may be
   several choices.  They are in order of place.  */

static row_choices
find_rows (const address_range &range, const line_rows &lines)
{
  row_choices choices;
  size_t i = partition_index (lines.sequences, [&] (const line_sequence &s) {
    return s.range.start <= range.start;
  });
  for (; i && lines.sequences[i - 1].range.contains (range.start); i--)
    {
      const line_sequence &sequence = lines.sequences[i - 1];
      std::span<const line_row> rows
	= slice (lines.rows, sequence.first, sequence.last - sequence.first);
      rows = slice (rows, lower_index (rows, range.start, &line_row::address));
      rows = slice (rows, 0, lower_index (rows, range.end, &line_row::address));
      if (!rows.empty ())
	choices.push_back (rows);
    }
  std::ranges::reverse (choices);
  stable_sort_by (choices, place_of);
  return choices;
}

/* Return the one of CHOICES that starts soonest after DECLARED, or failing that
   the first in its file, or any.  */

static std::span<const line_row>
choose_rows (const row_choices &choices, const declaration &declared)
{
  for (uint32_t line : { declared.line, 0U })
    {
      size_t i
	= partition_index (choices, [&] (std::span<const line_row> rows) {
	    return place_of (rows) < std::pair (declared.file, line);
	  });
      if (i < choices.size () && choices[i][0].file == declared.file)
	return choices[i];
    }
  return choices.empty () ? std::span<const line_row> () : choices[0];
}

/* Return the code of FUNCTIONS, as ranges in order that do not overlap.  */

static std::vector<address_range>
ranges_of (const std::vector<function_info> &functions)
{
  std::vector<address_range> all, result;
  for (const function_info &function : functions)
    all.append_range (function.ranges);
  std::ranges::sort (all, {}, &address_range::start);
  for (const address_range &range : all)
    if (result.empty () || range.start > result.back ().end)
      result.push_back (range);
    else
      result.back ().end = std::max (result.back ().end, range.end);
  return result;
}

bool
assign_rows (std::vector<function_info> &functions, line_table &table,
	     const elf_file &code, line_rows &lines)
{
  if (!table.decode (ranges_of (functions), lines))
    return false;
  std::erase_if (lines.sequences, [&] (const line_sequence &s) {
    return s.range.start >= s.range.end || !code.is_code (s.range.start);
  });
  stable_sort_by (lines.sequences,
		  [] (const line_sequence &s) { return s.range.start; });
  std::map<std::pair<uint64_t, uint64_t>, row_choices> found;
  for (function_info &function : functions)
    {
      function.unit.has_markers = function.unit.gcc && lines.shows_markers;
      for (const address_range &range : function.ranges)
	{
	  row_choices &choices = found[{ range.start, range.end }];
	  if (choices.empty ())
	    choices = find_rows (range, lines);
	  std::span<const line_row> rows
	    = choose_rows (choices, function.frames[0].function);
	  function.rows.append_range (rows);
	}
    }
  std::erase_if (functions,
		 [] (const function_info &f) { return f.rows.empty (); });
  return true;
}

} // namespace afdo
