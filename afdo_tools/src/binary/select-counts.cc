/* Finding a binary's counts among those of a recording.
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

#include "binary/select-counts.h"
#include "binary/kernel-module.h"
#include "support/diagnostic.h"
#include "support/input-file.h"

namespace afdo {

namespace {

/* How surely a module is the binary.  */
enum match_quality
{
  no_match,
  by_name,
  by_name_and_size,
  by_path,
  by_content
};

/* Offsets in RANGE become addresses by adding SHIFT.  */

struct placement
{
  address_range range;
  uint64_t shift;
};

const uint64_t page_sizes[] = { 4 << 10, 16 << 10, 64 << 10 };

} // namespace

/* Return the name of the kernel module at PATH, or in brackets.  */

static std::string
module_name (const std::string &path)
{
  std::string name = lbasename (path.c_str ());
  name = name[0] == '[' ? name.substr (1, name.size () - 2)
			: name.substr (0, name.find (".ko"));
  std::ranges::replace (name, '-', '_');
  return name;
}

/* Return true if the name of MODULE could be that of FILE.  */

static bool
names_match (const binary &file, const module_counts &module)
{
  const std::string &path = file.named ().path ();
  std::string name = lbasename (path.c_str ());
  if (module.kernel_symbol ())
    return name.starts_with ("vmlinux");
  if (file.named ().header ().e_type == ET_REL)
    return !module.map_size && module_name (path) == module_name (module.path);
  std::string recorded = lbasename (module.path.c_str ());
  return recorded == name || recorded == lbasename (real_path (path).c_str ())
	 || (!file.has_code () && recorded + ".debug" == name);
}

/* Return the size of page with which SEGMENT maps to as many bytes as MODULE
   did, or 0.  */

static uint64_t
fitting_page (const GElf_Phdr &segment, const module_counts &module)
{
  for (uint64_t page : page_sizes)
    if ((segment.p_vaddr % page + segment.p_memsz + page - 1) / page * page
	== module.map_size)
      return page;
  return 0;
}

std::optional<bool>
is_same_build (const elf_file &file, const module_counts &module)
{
  if (!module.build_id.empty () && !file.build_id ().empty ())
    return same_build_id (file.build_id (), module.build_id);
  if (module.checksum && file.checksum ())
    return module.checksum == file.checksum ();
  return {};
}

static match_quality
compare (const binary &file, const module_counts &module,
	 const path_matcher &recorded_as)
{
  const std::string &id = file.named ().build_id ();
  if (module.path.empty ())
    return by_content;
  if (!module.build_id.empty () && !id.empty ())
    return same_build_id (id, module.build_id) ? by_content : no_match;
  if (recorded_as)
    return recorded_as (module.path) ? by_content : no_match;
  if (std::optional<bool> same = is_same_build (file.code (), module))
    return *same ? by_content : no_match;
  /* A file with no build id is not one that had one.  */
  if (module.is_replaced || (!module.build_id.empty () && file.has_code ()))
    return no_match;
  if (same_file (module.path, file.named ().path ()))
    return by_path;
  /* The recording lacks the id, but the file that ran may still be there.  */
  if (!id.empty () && build_id_of (module.path) == id)
    return by_path;
  if (!names_match (file, module))
    return no_match;
  for (const GElf_Phdr &segment : file.code ().code_segments ())
    if (fitting_page (segment, module))
      return by_name_and_size;
  return by_name;
}

/* Return true if the part of its file that MODULE mapped could be SEGMENT, a
   piece of it, or more than it.  */

static bool
could_hold (const GElf_Phdr &segment, const module_counts &module)
{
  uint64_t start = module.map_offset, end = start + module.map_size;
  uint64_t first = segment.p_offset, last = first + segment.p_memsz;
  return std::ranges::any_of (page_sizes, [&] (uint64_t page) {
    return (start | end) % page == 0
	   && ((start + page > first && end < last + page)
	       || (start <= first && end >= last));
  });
}

/* Return how the offsets of MODULE become addresses in FILE.  */

static std::vector<placement>
place (const binary &file, const module_counts &module)
{
  const address_range all = { 0, outside };
  if (module.is_linked)
    return { { all, 0 } };
  if (file.named ().header ().e_type == ET_REL)
    return { { all, module_text_address } };
  if (const char *name = module.kernel_symbol ())
    {
      uint64_t address;
      if (!find_symbol (file.symbol_file (), *name ? name : "_text", address))
	fatal (_ ("%s: no symbol '%s' to place the kernel's samples by; give "
		  "the unstripped vmlinux"),
	       file.name (), name);
      return { { all, address } };
    }
  /* A debug file does not keep the offsets of the binary's segments, and a tool
     such as patchelf moves them.  They are then known by their sizes.  */
  const std::vector<GElf_Phdr> &segments = file.code ().code_segments ();
  bool has_moved
    = !file.has_code ()
      || (module.map_size && module.map_size % page_sizes[0] == 0
	  && std::ranges::none_of (segments, [&] (const GElf_Phdr &s) {
	       return could_hold (s, module);
	     }));
  std::vector<placement> result;
  for (const GElf_Phdr &segment : segments)
    {
      uint64_t offset = segment.p_offset;
      if (has_moved)
	{
	  uint64_t page = fitting_page (segment, module);
	  if (!page)
	    continue;
	  offset = module.map_offset + segment.p_vaddr % page;
	}
      result.push_back (
	{ { offset, offset + segment.p_memsz }, segment.p_vaddr - offset });
    }
  if (result.empty () && file.has_code ())
    fatal (_ ("%s: its code is not laid out as that of the %s that was "
	      "recorded; give that very file, or record again"),
	   file.name (), module.path.c_str ());
  return result;
}

/* Return COUNTS with their offsets made addresses by PLACEMENTS.  */

static address_counts
to_addresses (address_counts counts, const std::vector<placement> &placements)
{
  auto convert = [&] (uint64_t &offset) {
    auto found = std::ranges::find_if (placements, [&] (const placement &p) {
      return p.range.contains (offset);
    });
    offset = found == placements.end () ? outside : offset + found->shift;
  };
  for (size_t kind = 0; kind < count_kinds; kind++)
    for (address_count &c : counts[kind])
      {
	convert (c.from);
	if (kind != sampled_address && kind != untaken_branch)
	  convert (c.to);
      }
  return counts;
}

/* Return a list of those of MODULES that have the most samples.  */

static std::string
list_sampled (const std::vector<module_counts> &modules)
{
  std::vector<std::pair<uint64_t, const char *>> sampled;
  double total = 0;
  for (const module_counts &module : modules)
    if (uint64_t samples = module.samples ())
      {
	sampled.emplace_back (samples, module.path.c_str ());
	total += samples;
      }
  stable_sort_by (sampled, [] (const std::pair<uint64_t, const char *> &s) {
    return ~s.first;
  });
  const size_t most = 5;
  std::string list;
  for (auto [samples, path] : slice (sampled, 0, most))
    list += format ("%s%s (%.1f%%)", list.empty () ? "" : ", ", path,
		    percent (samples, total));
  if (sampled.size () > most)
    list += format (_ (" and %zu more"), sampled.size () - most);
  return list;
}

/* Return how FILE differs from its namesake among the MODULES of SOURCE, none of
   which is it, or "" if there is no namesake.  */

static std::string
explain_other_build (const binary &file,
		     const std::vector<module_counts> &modules,
		     const std::string &source)
{
  const std::string &id = file.named ().build_id ();
  for (const module_counts &module : modules)
    if (!names_match (file, module))
      continue;
    else if (!id.empty () && !module.build_id.empty ())
      return format (_ ("%s has build id %s, but the %s in %s has %s; give the "
			"binary that was recorded, or record again"),
		     file.name (), id.c_str (), module.path.c_str (),
		     source.c_str (), module.build_id.c_str ());
    else if (module.is_replaced)
      return format (_ ("%s: the %s in %s was removed or replaced; record "
			"again, or if this is that build, say so with "
			"--recorded-as"),
		     file.name (), module.path.c_str (), source.c_str ());
    else if (!module.build ().empty ())
      return format (_ ("%s is not the build that was recorded as %s in %s; "
			"give that one, or record again"),
		     file.name (), module.path.c_str (), source.c_str ());
  return "";
}

/* Return why FILE has no counts among the MODULES of SOURCE.  */

static std::string
explain (const binary &file, const std::vector<module_counts> &modules,
	 const std::string &source)
{
  std::string list = list_sampled (modules);
  if (list.empty ())
    return format (_ ("%s: no samples in %s or in any other binary; record a "
		      "longer run"),
		   source.c_str (), file.name ());
  return format (_ ("%s: no samples in %s; they are in %s; name one of those "
		    "with -b, or with --recorded-as if the binary was renamed"),
		 source.c_str (), file.name (), list.c_str ());
}

binary_counts
select_counts (binary &file, const std::vector<module_counts> &modules,
	       const std::string &source, const path_matcher &recorded_as)
{
  /* Different programs can share a name, so take only the surest of the
     matches that rest on one.  */
  std::vector<match_quality> qualities;
  match_quality needed = by_name;
  for (const module_counts &module : modules)
    {
      qualities.push_back (compare (file, module, recorded_as));
      needed
	= std::max (needed, std::min (qualities.back (), by_name_and_size));
      if (qualities.back () != no_match)
	file.try_code_from (module.path);
    }
  if (std::ranges::count (qualities, by_path))
    needed = by_path;

  binary_counts result;
  result.verified = true;
  uint64_t most_samples = 0;
  for (size_t i = 0; i < modules.size (); i++)
    if (qualities[i] >= needed)
      {
	const module_counts &module = modules[i];
	result.counts.append (
	  to_addresses (module.counts, place (file, module)));
	result.paths.push_back (module.path);
	add_count (result.samples, module.samples ());
	result.verified &= is_same_build (file.named (), module) == true;
	if (module.samples () > most_samples)
	  {
	    most_samples = module.samples ();
	    result.basis = module.basis;
	  }
	result.kernel |= module.kernel_symbol ()
			 || file.named ().header ().e_type == ET_REL;
      }
  result.counts.normalize ();
  if (result.paths.empty ())
    result.problem = explain_other_build (file, modules, source);
  result.is_other_build = !result.problem.empty ();
  if (result.counts.is_empty () && !result.is_other_build)
    result.problem = explain (file, modules, source);
  return result;
}

} // namespace afdo
