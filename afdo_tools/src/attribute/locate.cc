/* Placing line table rows in blocks and inline frames.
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

#include "attribute/locate.h"

#include <set>

namespace afdo {

namespace {

/* Goes through a function's rows in order of address.  */

class locator
{
public:
  locator (const function_info &, const flow_graph &);
  located_function run ();

private:
  void advance (uint64_t address);
  bool could_hold (uint32_t frame, const line_row &) const;
  uint32_t frame_of (const line_row &, uint32_t view, bool is_marker);
  position_key key_of (uint32_t frame, uint32_t line, uint32_t discriminator);
  bool has_code_for (const line_row &, size_t from, int step,
		     const address_range &) const;
  void add (size_t row, uint32_t view, occurrence::kind_type, double count);
  void add_markers (size_t first, size_t last);
  void doubt_lifted_markers ();
  void add_calls (uint64_t limit);
  double count_until (uint64_t end) const;
  bool is_pinned (size_t row) const;

  const function_info &m_function;
  const std::vector<line_row> &m_rows;
  const flow_graph &m_graph;
  located_function m_result;
  /* For each frame, the line that its offsets count from.  */
  std::vector<uint32_t> m_base_lines;
  /* The files that the frames' functions are declared in, once needed.  */
  std::set<uint32_t> m_declaring_files;

  /* The main that calls a Fortran program is declared inside that.  */
  bool m_is_fortran_main;
  /* The lines that have so many discriminators that they need all the bits.  */
  std::set<uint32_t> m_crowded_lines;

  /* The row at the entry point, which is for the opening brace.  */
  line_row m_opening = {};

  /* The address in hand, the block and innermost frame of the code there, and
     the ranges that reach it, if only with their ends.  */
  uint64_t m_address = 0;
  uint32_t m_block = 0;
  uint32_t m_owner = 0;
  std::vector<frame_range> m_touching;
  size_t m_next_range = 0;
  size_t m_next_call = 0;
  /* The last occurrence of code.  */
  occurrence m_last_code = {};
};

} // namespace

locator::locator (const function_info &function, const flow_graph &graph)
  : m_function (function), m_rows (function.rows), m_graph (graph),
    m_is_fortran_main (!strcmp (function.name.c_str (), "main")
		       && !strcmp (function.source_unit.language, "Fortran"))
{
  m_base_lines.reserve (function.frames.size ());
  for (const inline_frame &frame : function.frames)
    m_base_lines.push_back (frame.function.line);
  /* GCC 16 does not stop at 255, but runs on into the bits for loops.  */
  const uint32_t nearly_full = 0xe0;
  for (const line_row &row : m_rows)
    if (row.discriminator >= nearly_full && row.discriminator <= 0xff)
      m_crowded_lines.insert (row.line);
  m_result.occurrences.reserve (m_rows.size ());
  m_result.calls.reserve (graph.calls.size ());
  m_result.call_sites.reserve (function.frames.size ());
}

/* Move on to ADDRESS.  */

void
locator::advance (uint64_t address)
{
  m_address = address;
  const std::vector<frame_range> &ranges = m_function.frame_ranges;
  for (; m_next_range < ranges.size ()
	 && ranges[m_next_range].range.start <= address;
       m_next_range++)
    m_touching.push_back (ranges[m_next_range]);
  m_owner = 0;
  std::erase_if (m_touching, [&] (const frame_range &r) {
    if (r.range.end > address)
      m_owner = std::max (m_owner, r.frame);
    return r.range.end < address;
  });
  while (m_block + 1 < m_graph.blocks.size ()
	 && m_graph.blocks[m_block].range.end <= address)
    m_block++;
}

bool
locator::could_hold (uint32_t frame, const line_row &row) const
{
  const inline_frame &own = m_function.frames[frame];
  if (own.function.file != row.file || own.function.line > row.line)
    return false;
  /* A function that is called from further down its file, as a lambda is, has
     ended by there.  */
  const declaration *caller
    = frame ? &m_function.frames[own.parent].function : nullptr;
  return !caller || caller->file != row.file
	 || caller->line == own.function.line
	 || (m_is_fortran_main && !own.parent)
	 || own.call_line <= own.function.line || row.line < own.call_line;
}

/* Return the frame that ROW belongs to, or no_index.  VIEW is its number among
   the rows at its address.

   DWARF gives only the frame of code.  A statement with no code belongs to one
   of the frames that start, end or continue at its address: the one declared
   nearest above it.  */

uint32_t
locator::frame_of (const line_row &row, uint32_t view, bool is_marker)
{
  const std::vector<inline_frame> &frames = m_function.frames;
  if ((!is_marker && could_hold (m_owner, row))
      || !frames[m_owner].function.line)
    return m_owner;

  /* Of two copies of one function, take the last to have been entered.  */
  auto fitness = [&] (uint32_t index) {
    const inline_frame &frame = frames[index];
    int64_t entered = frame.entry != m_address ? 0
		      : frame.entry_view <= view
			? int64_t (frame.entry_view) + 1
			: -1;
    return std::tuple (m_is_fortran_main && !index ? 0 : frame.function.line,
		       entered, index == m_owner, index);
  };
  uint32_t best = could_hold (0, row) ? 0 : no_index;
  for (const frame_range &r : m_touching)
    if (could_hold (r.frame, row)
	&& (best == no_index || fitness (r.frame) > fitness (best)))
      best = r.frame;
  if (best != no_index)
    return best;

  /* The body may be included from another file, or use a default argument or
     member initializer from further up.  */
  if (!is_marker && frames[m_owner].function.file == row.file)
    return m_owner;
  if (m_declaring_files.empty ())
    for (const inline_frame &frame : frames)
      m_declaring_files.insert (frame.function.file);
  return m_declaring_files.contains (row.file) ? no_index : m_owner;
}

/* Return the key of LINE and DISCRIMINATOR in FRAME.  */

position_key
locator::key_of (uint32_t frame, uint32_t line, uint32_t discriminator)
{
  /* A function that GCC made up, such as an OpenMP region, has no declaration
     in DWARF, but its first row is there.  */
  if (!m_base_lines[frame])
    m_base_lines[frame] = line;
  /* Before GCC 13, discriminators belong to blocks and spill over lines.  From
     GCC 16, only the low bits were there when the profile was read.  */
  unsigned gcc = m_function.unit.gcc;
  uint32_t mask = gcc < 13					? 0
		  : gcc < 16 || m_crowded_lines.contains (line) ? 0xffff
								: 0xff;
  return make_key (line - m_base_lines[frame], discriminator & mask);
}

/* Return true if the code of the row numbered INDEX, which is at the address in
   hand, calls or branches.  */

bool
locator::is_pinned (size_t index) const
{
  const std::vector<instruction> &code = m_graph.instructions;
  uint64_t end
    = index + 1 < m_rows.size () ? m_rows[index + 1].address : outside;
  for (size_t i = m_graph.instruction_at (m_address);
       i < m_graph.blocks[m_block].last && code[i].address < end; i++)
    if (code[i].kind >= instruction::call)
      return true;
  return code.empty ();
}

/* Note an occurrence of KIND with COUNT for the row numbered INDEX, which is
   number VIEW at its address.  */

void
locator::add (size_t index, uint32_t view, occurrence::kind_type kind,
	      double count)
{
  const line_row &row = m_rows[index];
  uint32_t frame
    = row.line ? frame_of (row, view, kind != occurrence::code) : no_index;
  if (frame == no_index)
    return;
  position_key key = key_of (frame, row.line, row.discriminator);
  uint32_t loop_bits = m_function.unit.gcc >= 16
			 ? (row.discriminator - discriminator_of (key)) >> 8
			 : 0;
  const declaration &function = m_function.frames[frame].function;
  bool opening = (row.line == function.line && row.column == function.column)
		 || (!frame && row.line == m_opening.line
		     && row.column == m_opening.column);
  occurrence next = { frame,
		      key,
		      m_block,
		      uint32_t (index),
		      uint16_t (loop_bits >> 7),
		      uint8_t (std::max (loop_bits & 0x7f, 1U)),
		      kind,
		      opening && row.column,
		      kind == occurrence::code && is_pinned (index),
		      count };
  if (kind == occurrence::code)
    {
      auto identity = [] (const occurrence &o) {
	return std::tie (o.frame, o.key, o.block, o.copy, o.opening, o.count);
      };
      bool repeat = !m_result.occurrences.empty () && m_last_code.multiplicity
		    && identity (next) == identity (m_last_code);
      m_last_code = next;
      if (repeat && (!next.is_pinned || m_result.occurrences.back ().is_pinned))
	return;
    }
  m_result.occurrences.push_back (next);
}

/* Return true if there is code for the line of MARKER within RANGE, looking
   from the row numbered FROM in steps of STEP.  Code beyond another copy of the
   marker is that copy's.  */

bool
locator::has_code_for (const line_row &marker, size_t from, int step,
		       const address_range &range) const
{
  const unsigned farthest = 32;
  for (unsigned i = 0; i < farthest && from < m_rows.size ()
		       && range.contains (m_rows[from].address);
       i++, from += step)
    {
      const line_row &row = m_rows[from];
      if (row.line != marker.line || row.file != marker.file)
	continue;
      if (row.is_stmt && row.column == marker.column
	  && row.address != marker.address)
	return false;
      if (!row.is_stmt
	  && (from + 1 == m_rows.size ()
	      || m_rows[from + 1].address != row.address))
	return true;
    }
  return false;
}

/* Add the markers among rows FIRST up to but not including LAST, which are
   all those at the address in hand.

   Where a block falls into one that is also jumped to, the markers that end
   the first have the same address as those that start the second.  Tell them
   apart by where their statements' code is.  */

void
locator::add_markers (size_t first, size_t last)
{
  const basic_block &block = m_graph.blocks[m_block];
  std::span<const flow_edge> before = m_block && m_address == block.range.start
					? m_graph.edges_from (m_block - 1)
					: std::span<const flow_edge> ();
  /* Padding before a label comes after any markers that end a block.  */
  bool at_join
    = !before.empty () && before[0].falls_through
      && before[0].count < block.count * 0.9
      && m_graph.instructions[block.first - 1].kind != instruction::nop;
  size_t joined = first;
  while (at_join && joined < last
	 && !(m_rows[joined].is_stmt
	      && has_code_for (m_rows[joined], joined, 1, block.range)))
    joined++;

  for (size_t i = first; i < last; i++)
    if (m_rows[i].is_stmt && i >= joined)
      add (i, i - first, occurrence::marker, block.count);
    else if (m_rows[i].is_stmt)
      {
	bool sure = has_code_for (m_rows[i], first - 1, -1,
				  m_graph.blocks[m_block - 1].range);
	add (i, i - first,
	     sure ? occurrence::marker : occurrence::doubtful_marker,
	     before[0].count);
      }
}

/* The block of the last code is done with.  If it ends in the branch of a
   statement, the markers of the frame that follow that statement's are for
   statements that come after the branch.  */

void
locator::doubt_lifted_markers ()
{
  const occurrence &branch = m_last_code;
  if (m_graph.instructions[m_graph.blocks[branch.block].last - 1].kind
      != instruction::branch)
    return;
  auto own = m_result.occurrences | std::views::reverse
	     | std::views::take_while (
	       [&] (const occurrence &o) { return o.block == branch.block; })
	     | std::views::filter ([&] (const occurrence &o) {
		 return o.frame == branch.frame && o.kind != occurrence::code;
	       });
  auto statement = std::ranges::find (own, branch.key, &occurrence::key);
  if (statement != own.end ())
    for (occurrence &o : std::ranges::subrange (own.begin (), statement))
      {
	o.kind = occurrence::doubtful_marker;
	o.count = 0;
      }
}

/* Place the calls below LIMIT.  */

void
locator::add_calls (uint64_t limit)
{
  for (; m_next_call < m_graph.calls.size ()
	 && m_graph.calls[m_next_call].address < limit;
       m_next_call++)
    {
      const call_count &call = m_graph.calls[m_next_call];
      if (call.address != m_address)
	advance (call.address);
      /* A call that GCC made up, as to a function's own split part, has no
	 row.  */
      m_result.calls.push_back (
	{ m_owner, m_last_code.frame == m_owner ? m_last_code.key : 0, &call });
    }
}

/* Return the count of the code from the address in hand up to END.  */

double
locator::count_until (uint64_t end) const
{
  /* A row can run on into another block only because the code there has no
     place of its own.  But raw counts are not by block.  */
  if (!m_graph.instructions.empty ())
    return m_graph.blocks[m_block].count;
  double count = 0;
  for (size_t b = m_block;
       b < m_graph.blocks.size () && m_graph.blocks[b].range.start < end; b++)
    if (m_graph.blocks[b].range.end > m_address)
      count = std::max (count, m_graph.blocks[b].count);
  return count;
}

located_function
locator::run ()
{
  size_t entry = lower_index (m_rows, m_function.entry, &line_row::address);
  m_opening = m_rows[std::min (entry, m_rows.size () - 1)];
  if (!m_base_lines[0])
    m_base_lines[0] = m_opening.line;
  bool use_markers
    = m_function.unit.has_markers && !m_graph.instructions.empty ();
  for (size_t first = 0, last = 0; first < m_rows.size (); first = last)
    {
      uint64_t address = m_rows[first].address;
      while (last < m_rows.size () && m_rows[last].address == address)
	last++;
      add_calls (address);
      if (use_markers && first
	  && m_graph.blocks[m_last_code.block].range.end <= address)
	doubt_lifted_markers ();
      advance (address);
      if (use_markers)
	add_markers (first, last);
      if (!use_markers || !m_rows[last - 1].is_stmt)
	add (last - 1, last - 1 - first, occurrence::code,
	     count_until (last < m_rows.size ()
			    ? m_rows[last].address
			    : m_function.ranges.back ().end));
      else if (!m_result.occurrences.empty ())
	{
	  m_last_code = m_result.occurrences.back ();
	  m_last_code.multiplicity = 0;
	}
    }
  add_calls (outside);
  for (const inline_frame &frame : m_function.frames)
    m_result.call_sites.push_back (
      frame.parent == no_index
	? 0
	: key_of (frame.parent, frame.call_line, frame.call_discriminator));
  return std::move (m_result);
}

located_function
locate_rows (const function_info &function, const flow_graph &graph)
{
  return locator (function, graph).run ();
}

} // namespace afdo
