/* Reading the sampled functions of one compilation unit.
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

#include "debuginfo/unit-reader.h"
#include "debuginfo/function-rows.h"
#include "debuginfo/unit-info.h"
#include "support/input-file.h"
#include "support/symbol-name.h"

namespace afdo {

/* DIEs nested more deeply than this are taken for damage.  */
static const unsigned deepest_scope = 900;

/* Return the tag of DIE, which is in the unit in hand.  libdw takes a lock to
   look an abbreviation up, unless the DIE has it already.  */

inline int
unit_reader::tag_of (Dwarf_Die &die)
{
  uint8_t code = *static_cast<const uint8_t *> (die.addr);
  if (code >= m_abbreviations.size ())
    return dwarf_tag (&die);
  die.abbrev = m_abbreviations[code];
  int tag = dwarf_tag (&die);
  m_abbreviations[code] = die.abbrev;
  return tag;
}

/* Call VISIT for each child of PARENT, and return where PARENT ends if that
   is known.  VISIT returns the same for the child, or null.  With no help,
   libdw would parse all that is inside the child again to find its sibling.  */

template <typename Visitor>
const uint8_t *
unit_reader::for_each_child (Dwarf_Die &parent, Visitor visit)
{
  Dwarf_Die child;
  int status = dwarf_child (&parent, &child);
  while (status == 0)
    {
      Dwarf_Die next = {};
      if (const uint8_t *end = visit (child))
	{
	  if (end >= m_unit_end)
	    return nullptr;
	  next.addr = const_cast<uint8_t *> (end);
	  next.cu = child.cu;
	  status = *end == 0;
	}
      else
	status = dwarf_siblingof (&child, &next);
      /* A list of children ends with a zero byte.  */
      if (status == 1)
	return next.addr ? static_cast<uint8_t *> (next.addr) + 1 : nullptr;
      child = next;
    }
  if (status < 0)
    m_file.damaged (dwarf_errmsg (-1));
  return nullptr;
}

/* Add a frame for the call inlined in frame PARENT that DIE describes.  Return
   the frame that its code belongs to.  */

uint32_t
unit_reader::read_inlined_call (Dwarf_Die &die, uint32_t parent)
{
  die_attributes found (die);
  inline_frame frame = {};
  frame.function = m_declarations->of (found.origin);
  frame.parent = parent;
  frame.call_line = constant_of (found.call_line);
  frame.call_discriminator = constant_of (found.discriminator);
  frame.entry_view = constant_of (found.entry_view);

  /* When GCC splits a function and inlines the part back, the part seems to be
     called from the function's declaration.  The source has no such call.  */
  const declaration &caller = m_frames[parent].function;
  if (frame.function.line == caller.line && frame.function.file == caller.file
      && frame.call_line == caller.line
      && base_variant (frame.function.name) == base_variant (caller.name))
    return parent;

  m_ranges.clear ();
  read_ranges (die, m_ranges);
  frame.entry = m_ranges.empty () ? 0 : m_ranges[0].start;
  if (found.entry_pc.code && dwarf_formaddr (&found.entry_pc, &frame.entry))
    frame.entry += constant_of (found.entry_pc);
  uint32_t index = m_frames.size ();
  m_frames.push_back (frame);
  for (const address_range &range : m_ranges)
    m_frame_ranges.push_back ({ range, index });
  if (m_ranges.empty () || frame.entry != m_ranges[0].start)
    m_frame_ranges.push_back ({ { frame.entry, frame.entry }, index });
  return index;
}

/* Add frames for the calls inlined in SCOPE, which is DEPTH levels down and
   part of FRAME.  Return as for_each_child does.  */

const uint8_t *
unit_reader::read_scope (Dwarf_Die &scope, uint32_t frame, unsigned depth)
{
  if (depth > deepest_scope)
    m_file.damaged (_ ("scopes are nested too deeply"));
  return for_each_child (scope, [&] (Dwarf_Die &die) -> const uint8_t * {
    switch (tag_of (die))
      {
      case DW_TAG_inlined_subroutine:
	return read_scope (die, read_inlined_call (die, frame), depth + 1);
      case DW_TAG_lexical_block:
	return read_scope (die, frame, depth + 1);
      default:
	return nullptr;
      }
  });
}

/* Return the unit whose source has FUNCTION.  */

unit_info
unit_reader::source_unit_of (Dwarf_Die &function) const
{
  Dwarf_Die origin = function, unit;
  Dwarf_Attribute reference;
  /* After link-time optimization, a function refers to its DIE in the unit that
     was compiled first; a clone does so by way of the function.  */
  for (unsigned i = 0; i < 4 && m_unit.name.c_str ()[0] == '<'; i++)
    if (!dwarf_formref_die (dwarf_attr (&origin, DW_AT_abstract_origin,
					&reference),
			    &origin))
      break;
    else if (dwarf_diecu (&origin, &unit, nullptr, nullptr)
	     && !strchr ("<", string_attribute (unit, DW_AT_name)[0]))
      return describe_unit (unit);
  return m_unit;
}

/* Read the function DIE if it is wanted.  Return as for_each_child does.  */

const uint8_t *
unit_reader::read_function (Dwarf_Die &die)
{
  if (!dwarf_hasattr (&die, DW_AT_low_pc)
      && !dwarf_hasattr (&die, DW_AT_ranges))
    return nullptr;
  m_ranges.clear ();
  read_ranges (die, m_ranges);
  /* Linkers give discarded code an address such as 0, 1 or -1.  */
  const elf_file &code = m_file.owner ().code ();
  std::erase_if (m_ranges, [&] (const address_range &r) {
    return r.start == r.end || !code.is_code (r.start)
	   || !code.is_code (r.end - 1);
  });
  bool wanted = false;
  for (const address_range &range : m_ranges)
    for (size_t i
	 = partition_index (m_wanted,
			    [&] (uint64_t a) { return a < range.start; });
	 i < m_wanted.size () && m_wanted[i] < range.end; i++)
      m_found[i] = wanted = true;
  if (!wanted)
    return nullptr;

  function_info function;
  /* The cold part is listed second, though it is often at a lower address.  */
  function.entry = m_ranges[0].start;
  std::ranges::sort (m_ranges, {}, &address_range::start);
  for (const address_range &range : m_ranges)
    if (function.ranges.empty () || range.start >= function.ranges.back ().end)
      function.ranges.push_back (range);
  m_frames
    = { { m_declarations->of (die), no_index, 0, 0, 0, function.entry } };
  m_frame_ranges.clear ();
  function.name = m_frames[0].function.name;
  function.unit = m_unit;
  function.source_unit = source_unit_of (die);
  bool inside = !m_wants_inside || m_wants_inside (function.ranges);
  const uint8_t *end = inside ? read_scope (die, 0, 0) : nullptr;
  std::ranges::sort (m_frame_ranges, {},
		     [] (const frame_range &r) { return r.range.start; });
  function.frames = m_frames;
  function.frame_ranges = m_frame_ranges;
  (inside ? m_functions : m_extents).push_back (std::move (function));
  return end;
}

/* Read the wanted functions that are WHERE in SCOPE, which is DEPTH levels
   down.  Return as for_each_child does.  */

const uint8_t *
unit_reader::find_functions (Dwarf_Die &scope, search where, unsigned depth)
{
  if (depth > deepest_scope)
    m_file.damaged (_ ("scopes are nested too deeply"));
  return for_each_child (scope, [&] (Dwarf_Die &die) -> const uint8_t * {
    const uint8_t *end = nullptr;
    switch (tag_of (die))
      {
      case DW_TAG_namespace:
      case DW_TAG_module:
	return find_functions (die, where, depth + 1);
      case DW_TAG_subprogram:
	if (where != search::going_inside)
	  end = read_function (die);
	break;
      case DW_TAG_structure_type:
      case DW_TAG_class_type:
      case DW_TAG_union_type:
      case DW_TAG_lexical_block:
      case DW_TAG_inlined_subroutine:
	break;
      default:
	return nullptr;
      }
    return where == search::outside
	     ? end
	     : find_functions (die, search::everywhere, depth + 1);
  });
}

/* Give back the pages of the units up to END, if they are many.  Each time
   interrupts the other threads.  */

void
unit_reader::release_until (const void *end)
{
  bytes image = m_file.owner ().debug ().image ();
  size_t offset = uintptr_t (end) - uintptr_t (image.data ());
  /* Decompressed units are outside the image.  */
  if (offset > image.size () || offset < m_released + (2 << 20))
    return;
  release_pages (slice (image, m_released, offset - m_released), image);
  m_released = offset;
}

std::vector<function_info>
unit_reader::read (Dwarf_Die unit, const std::vector<uint64_t> &wanted)
{
  Dwarf_Die full = m_file.full_unit (unit);
  if (dwarf_srclang (&full) == DW_LANG_Mips_Assembler)
    return {};
  Dwarf_Off offset = dwarf_dieoffset (&full), end;
  if (dwarf_next_unit (dwarf_cu_getdwarf (full.cu),
		       offset - dwarf_cuoffset (&full), &end, nullptr, nullptr,
		       nullptr, nullptr, nullptr, nullptr, nullptr))
    end = offset;
  bytes dies (static_cast<uint8_t *> (full.addr), end - offset);
  m_unit_end = dies.data () + dies.size ();
  m_declarations = std::make_unique<declaration_cache> (m_file, unit, full);
  m_wanted = wanted;
  m_unit = describe_unit (full);
  m_found.assign (wanted.size (), false);
  m_abbreviations = {};

  /* Nearly all functions are outside any class or function; nested functions,
     lambdas and members of local classes are not.  */
  find_functions (full, search::outside, 0);
  if (std::ranges::contains (m_found, false))
    find_functions (full, search::going_inside, 0);
  if (!m_functions.empty ()
      && !assign_rows (m_functions, m_declarations->lines_of (full.cu),
		       m_file.owner ().code (), m_lines))
    m_file.damaged (_ ("a line table cannot be decoded"));
  release_until (full.cu == unit.cu ? m_unit_end : unit.addr);
  m_functions.append_range (m_extents | std::views::as_rvalue);
  m_extents.clear ();
  return std::exchange (m_functions, {});
}

} // namespace afdo
