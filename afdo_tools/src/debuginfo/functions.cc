/* Finding the functions at given addresses.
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

#include "debuginfo/functions.h"
#include "debuginfo/unit-info.h"
#include "debuginfo/unit-reader.h"
#include "support/input-file.h"
#include "support/parallel.h"
#include "support/symbol-name.h"
#include "support/timer.h"

#include <map>

namespace afdo {

/* Call VISIT for the DIE of each unit in FILE that may have code.  */

template <typename Visitor>
static void
for_each_unit (const dwarf_file &file, Visitor visit)
{
  Dwarf_CU *cu = nullptr;
  Dwarf_Die die;
  uint8_t type;
  int status;
  while (!(status = dwarf_get_units (file.handle (0), cu, &cu, nullptr, &type,
				     &die, nullptr)))
    if (type == DW_UT_compile || type == DW_UT_skeleton)
      visit (die);
  if (status < 0)
    file.damaged (dwarf_errmsg (-1));
}

/* Return those of ADDRESSES that are in UNIT, of FILE.  This goes by its DIE:
   .debug_aranges may be absent, or leave out some compiler's units.  */

static std::vector<uint64_t>
addresses_in (Dwarf_Die &unit, const binary &file,
	      const std::vector<uint64_t> &addresses)
{
  std::vector<address_range> ranges;
  read_ranges (unit, ranges);
  sort_by (ranges, [] (const address_range &r) { return r.start; });
  std::vector<uint64_t> result;
  auto next = addresses.begin ();
  for (const address_range &range : ranges)
    if (file.code ().is_code (range.start))
      for (next = std::lower_bound (next, addresses.end (), range.start);
	   next != addresses.end () && *next < range.end; ++next)
	result.push_back (*next);
  return result;
}

/* Return the name in the source of the function that has the symbol NAME.  */

static identifier
source_name (identifier name)
{
  return base_variant (without_clone_suffixes (name));
}

/* Name FUNCTION after the right one of the SYMBOLS at its entry.  Its DIE has
   no clone suffix, and no mangled name if it has internal linkage.  */

static void
name_function (function_info &function, span<symbol> symbols)
{
  if (symbols.empty ())
    return;
  identifier declared = base_variant (function.name);
  std::string mangled
    = std::to_string (strlen (declared.c_str ())) + declared.c_str ();
  auto likeness = [&] (const symbol &s) {
    if (strchr (s.name, '@') || has_suffix (s.name, "localalias"))
      return 0;
    return source_name (identifier (s.name)) == declared ? 3
	   : strstr (s.name, mangled.c_str ())		 ? 2
							 : 1;
  };
  const symbol *best
    = std::max_element (symbols.begin (), symbols.end (),
			[&] (const symbol &a, const symbol &b) {
			  return likeness (a) < likeness (b);
			});
  if (!strchr (best->name, '@'))
    function.name = base_variant (identifier (best->name));
}

/* Note in each of TWINS, which share their code, how many they are.  Make
   aliases of the SYMBOLS there that none of them accounts for.  */

static void
relate_twins (function_info *twins, size_t count, span<symbol> symbols)
{
  std::vector<identifier> known;
  for (size_t i = 0; i < count; i++)
    {
      twins[i].twins = count;
      if (symbols.size () > 1)
	known.push_back (source_name (twins[i].name));
    }
  for (size_t i = 0; symbols.size () > 1 && i < symbols.size (); i++)
    {
      identifier name = source_name (identifier (symbols[i].name));
      if (!strchr (name.c_str (), '@')
	  && std::find (known.begin (), known.end (), name) == known.end ())
	{
	  known.push_back (name);
	  twins[0].aliases.push_back (name);
	}
    }
}

std::vector<function_info>
read_functions (const binary &file, const std::vector<uint64_t> &addresses,
		const inside_test &wants_inside)
{
  phase_timer timer (_ ("read debug information"));
  dwarf_file dwarf (file, thread_count ());
  std::vector<Dwarf_Off> units;
  for_each_unit (dwarf, [&] (Dwarf_Die &die) {
    units.push_back (dwarf_dieoffset (&die));
  });
  std::vector<std::vector<function_info>> found (units.size ());
  std::vector<std::unique_ptr<unit_reader>> readers (thread_count ());
  parallel_for (
    units.size (),
    [&] (unsigned worker, size_t i) {
      Dwarf_Die die;
      if (!dwarf_offdie (dwarf.handle (worker), units[i], &die))
	dwarf.damaged (dwarf_errmsg (-1));
      std::vector<uint64_t> wanted = addresses_in (die, file, addresses);
      if (wanted.empty ())
	return;
      if (!readers[worker])
	readers[worker] = std::make_unique<unit_reader> (dwarf, wants_inside);
      found[i] = readers[worker]->read (die, wanted);
      for (function_info &function : found[i])
	name_function (function, file.symbols ().at (function.entry));
    },
    _ ("reading debug information"));
  release_pages (file.debug ().image (), file.debug ().image ());

  std::vector<function_info> functions;
  for (std::vector<function_info> &some : found)
    for (function_info &function : some)
      if (!function.name.empty ())
	functions.push_back (std::move (function));

  /* Every unit with a copy of an inline function may claim the one kept.  That
     is the first.  */
  combine_by (
    functions,
    [] (const function_info &f) { return std::make_pair (f.entry, f.name); },
    [] (function_info &, function_info &) {});
  for (size_t first = 0, last = 0; first < functions.size (); first = last)
    {
      while (last < functions.size ()
	     && functions[last].entry == functions[first].entry)
	last++;
      relate_twins (&functions[first], last - first,
		    file.symbols ().at (functions[first].entry));
    }
  return functions;
}

unsigned
main_compiler (const binary &file)
{
  dwarf_file dwarf (file, 1);
  std::map<unsigned, size_t> units;
  unsigned best = 0;
  for_each_unit (dwarf, [&] (Dwarf_Die &die) {
    unsigned gcc = describe_unit (dwarf.full_unit (die)).gcc;
    if (gcc && ++units[gcc] > units[best])
      best = gcc;
  });
  return best;
}

} // namespace afdo
