/* Choosing the binaries of a recording that are worth a profile.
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

#include "binary/find-binaries.h"
#include "binary/debuginfod.h"
#include "binary/select-counts.h"
#include "support/diagnostic.h"
#include "support/input-file.h"

#include <map>

namespace afdo {

namespace {

/* The samples of one build, and a module that shows which it is.  */

struct sampled_build
{
  const module_counts *module;
  uint64_t samples;
  std::unique_ptr<elf_file> file;
};

} // namespace

static bool
starts_with_any (std::string_view text,
		 std::initializer_list<const char *> starts)
{
  return std::ranges::any_of (starts, [&] (const char *start) {
    return text.starts_with (start);
  });
}

/* Return true if PATH is a library that comes with the compiler or the C
   library, and so is no program's own.  */

static bool
is_runtime (const std::string &path)
{
  return starts_with_any (lbasename (path.c_str ()),
			  { "ld-linux", "ld-musl", "ld64.so", "ld.so",
			    "libc.so", "libm.so", "libmvec.so", "libpthread.so",
			    "libdl.so", "librt.so", "libgcc_s.so",
			    "libstdc++.so", "libgfortran.so", "libquadmath.so",
			    "libgomp.so", "libatomic.so" });
}

/* Return true if PATH is where only the distribution puts files.  */

static bool
is_distributed (const std::string &path)
{
  return starts_with_any (path, { "/bin/", "/sbin/", "/lib/", "/lib64/",
				  "/usr/bin/", "/usr/sbin/", "/usr/lib/",
				  "/usr/lib64/", "/usr/libexec/" });
}

/* Return the builds among MODULES, the most sampled first.  */

static std::vector<sampled_build>
builds_of (const std::vector<module_counts> &modules)
{
  std::vector<sampled_build> builds;
  for (const module_counts &module : modules)
    if (module.path.starts_with ('/'))
      builds.push_back ({ &module, module.samples (), nullptr });
  combine_by (
    builds,
    [] (const sampled_build &b) {
      std::string build = b.module->build ();
      return std::pair (build.empty () ? b.module->path : build,
			b.module->is_replaced);
    },
    [] (sampled_build &sum, const sampled_build &b) {
      add_count (sum.samples, b.samples);
    });
  stable_sort_by (builds, [] (const sampled_build &b) { return ~b.samples; });
  return builds;
}

/* Return the file that MODULE was, if it is still to be had where it ran.  */

static std::unique_ptr<elf_file>
open_recorded (const module_counts &module)
{
  if (module.is_replaced
      || (module.location.empty () && !is_regular_file (module.path)))
    return nullptr;
  auto file = elf_file::open (module.path, module.location).value_or (nullptr);
  if (file
      && !is_same_build (*file, module).value_or (module.build ().empty ()))
    return nullptr;
  return file;
}

/* Give each of BUILDS that is below DIRECTORY its file, wherever it ran.  A copy
   with debug information is preferred.  */

static void
find_below (const std::string &directory, std::vector<sampled_build> &builds)
{
  std::string prefix = real_path (directory);
  if (!prefix.ends_with ('/'))
    prefix += '/';
  auto is_wanting = [] (const sampled_build &b) {
    return !b.file || !b.file->debug_section ("info");
  };
  for (sampled_build &build : builds)
    if (!build.file && build.module->path.starts_with (prefix))
      build.file = open_recorded (*build.module);

  for (const std::string &path : files_below (directory))
    if (auto file = elf_file::open (path).value_or (nullptr);
	file && !file->code_segments ().empty () && file->section (".text"))
      for (sampled_build &build : builds)
	if (is_wanting (build) && (!build.file || file->debug_section ("info"))
	    && is_same_build (*file, *build.module) == true)
	  {
	    build.file = std::move (file);
	    break;
	  }
}

std::vector<std::unique_ptr<binary>>
find_binaries (const std::vector<module_counts> &modules,
	       const binary_choice &choice, const debug_search &search,
	       std::unique_ptr<binary> &nearest)
{
  std::vector<sampled_build> builds = builds_of (modules);
  for (const std::string &directory : choice.under)
    find_below (directory, builds);

  std::vector<std::unique_ptr<binary>> found;
  auto consider = [&] (sampled_build &build) {
    const module_counts &module = *build.module;
    if (choice.under.empty ())
      build.file = open_recorded (module);
    if (choice.under.empty () && !build.file && search.use_debuginfod)
      if (std::string copy = fetch_binary (module.build_id); !copy.empty ())
	build.file = elf_file::open (module.path, copy).value_or (nullptr);
    if (!build.file)
      return;
    auto file = std::make_unique<binary> (std::move (build.file), search);
    if (file->has_debug_info ())
      found.push_back (std::move (file));
    else if (!nearest)
      nearest = std::move (file);
  };

  if (choice.everything || !choice.under.empty ())
    {
      std::ranges::for_each (builds, consider);
      return found;
    }

  /* The distribution's libraries are a program's own only if it is one of the
     distribution's too.  */
  std::erase_if (builds, [] (const sampled_build &b) {
    return is_runtime (b.module->path);
  });
  for (bool distributed : { false, true })
    {
      for (sampled_build &build : builds)
	if (is_distributed (build.module->path) == distributed)
	  consider (build);
      if ((!found.empty () || nearest)
	  && !is_distributed (real_path (choice.program)))
	break;
    }
  return found;
}

} // namespace afdo
