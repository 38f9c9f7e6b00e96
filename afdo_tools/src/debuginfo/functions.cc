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
#include "debuginfo/function-names.h"
#include "debuginfo/unit-info.h"
#include "debuginfo/unit-reader.h"
#include "support/input-file.h"
#include "support/parallel.h"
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
  std::ranges::sort (ranges, {}, &address_range::start);
  std::vector<uint64_t> result;
  auto next = addresses.begin ();
  for (const address_range &range : ranges)
    if (file.code ().is_code (range.start))
      for (next = std::lower_bound (next, addresses.end (), range.start);
	   next != addresses.end () && *next < range.end; ++next)
	result.push_back (*next);
  return result;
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
    },
    _ ("reading debug information"));
  release_pages (file.debug ().image (), file.debug ().image ());

  std::vector<function_info> functions;
  for (std::vector<function_info> &some : found)
    functions.append_range (some | std::views::as_rvalue);
  name_functions (functions, file.symbols ());
  return functions;
}

compiler_info
main_compiler (const binary &file)
{
  dwarf_file dwarf (file, 1);
  std::map<unsigned, size_t> units;
  compiler_info result;
  for_each_unit (dwarf, [&] (Dwarf_Die &die) {
    unit_info unit = describe_unit (dwarf.full_unit (die));
    if (unit.gcc && ++units[unit.gcc] > units[result.gcc])
      result.gcc = unit.gcc;
    result.is_mended |= unit.is_mended ();
  });
  return result;
}

} // namespace afdo
