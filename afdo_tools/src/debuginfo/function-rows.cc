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

namespace afdo {

/* Give FUNCTION its rows from LINES, whose sequences are in order.  */

static void
take_rows (function_info &function, const line_rows &lines)
{
  const declaration &self = function.frames[0].function;
  for (const address_range &range : function.ranges)
    {
      size_t i = count_leading (lines.sequences, [&] (const line_sequence &s) {
	return s.range.start <= range.start;
      });
      /* Functions that the linker folded have a sequence each at one address.
	 Ours is the one that starts soonest after the declaration.  */
      span<line_row> best;
      auto distance = [&] (const line_row &row) {
	return std::make_pair (row.file != self.file, row.line - self.line);
      };
      for (; i && lines.sequences[i - 1].range.contains (range.start); i--)
	{
	  const line_sequence &sequence = lines.sequences[i - 1];
	  span<line_row> rows
	    = span<line_row> (lines.rows)
		.slice (sequence.first, sequence.last - sequence.first);
	  rows = rows.slice (count_leading (rows, [&] (const line_row &r) {
	    return r.address < range.start;
	  }));
	  rows = rows.slice (0, count_leading (rows, [&] (const line_row &r) {
			       return r.address < range.end;
			     }));
	  if (!rows.empty ()
	      && (best.empty () || distance (rows[0]) <= distance (best[0])))
	    best = rows;
	}
      function.rows.insert (function.rows.end (), best.begin (), best.end ());
    }
}

/* Return the code of FUNCTIONS, as ranges in order that do not overlap.  */

static std::vector<address_range>
ranges_of (const std::vector<function_info> &functions)
{
  std::vector<address_range> all, result;
  for (const function_info &function : functions)
    all.insert (all.end (), function.ranges.begin (), function.ranges.end ());
  sort_by (all, [] (const address_range &r) { return r.start; });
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
  discard_if (lines.sequences, [&] (const line_sequence &s) {
    return s.range.start >= s.range.end || !code.is_code (s.range.start);
  });
  stable_sort_by (lines.sequences,
		  [] (const line_sequence &s) { return s.range.start; });
  for (function_info &function : functions)
    {
      function.unit.has_markers = function.unit.gcc && lines.shows_markers;
      take_rows (function, lines);
    }
  discard_if (functions,
	      [] (const function_info &f) { return f.rows.empty (); });
  return true;
}

} // namespace afdo
