/* A directory of counts, with a file for each build.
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

#include "counts/counts-store.h"
#include "counts/counts-text.h"
#include "support/descriptor.h"
#include "support/diagnostic.h"
#include "support/input-file.h"
#include "support/output-file.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <map>
#include <sys/file.h>
#include <sys/stat.h>

namespace afdo {

/* A file is called NAME-BUILD.counts, with at most so much of the name and
   just so many digits of the build.  */
static const int name_length = 200, build_length = 16;

static std::string
file_name (const module_counts &module)
{
  std::string build = module.build ();
  build.resize (build_length, '0');
  return format ("%.*s-%s.counts", name_length,
		 lbasename (module.path.c_str ()), build.c_str ());
}

counts_store::counts_store (std::string directory, uint64_t most_bytes)
  : m_directory (std::move (directory)), m_most_bytes (most_bytes)
{
  make_directory (m_directory);
  check_output (m_directory + "/any.counts", {});
}

/* Add MODULES, which all go in one file.  */

void
counts_store::add_build (std::vector<module_counts> modules) const
{
  std::string path = m_directory + "/" + file_name (modules[0]);
  if (is_regular_file (path))
    modules.append_range (
      counts_from_text (path.c_str (), input_file (path).contents ())
      | std::views::as_rvalue);
  for (module_counts &module : modules)
    {
      /* A build may be run from ever new directories.  */
      if (module.path != modules[0].path)
	module.path = modules[0].path;
      /* Times from different boots cannot be compared.  */
      for (address_count &c : std::views::join (module.counts))
	c.first_time = 0;
    }
  normalize (modules);
  output_file file (path);
  file.write (counts_to_text (modules));
  file.flush_to_disk ();
  file.commit ();
}

void
counts_store::make_room () const
{
  std::string ours = "*-";
  for (int i = 0; i < build_length; i++)
    ours += "[0-9a-f]";
  ours += ".counts";

  /* By when they were written, the latest first.  */
  std::multimap<std::pair<time_t, long>, std::pair<std::string, uint64_t>,
		std::greater<>>
    files;
  struct stat status;
  for (const std::string &path : counts_files (m_directory))
    if (!fnmatch (ours.c_str (), lbasename (path.c_str ()), 0)
	&& same_file (directory_of (path), m_directory)
	&& stat (path.c_str (), &status) == 0)
      files.insert ({ { status.st_mtim.tv_sec, status.st_mtim.tv_nsec },
		      { path, status.st_size } });
  uint64_t total = 0;
  for (const auto &[path, size] : std::views::values (files))
    if (total + size <= m_most_bytes)
      total += size;
    else if (unlink (path.c_str ()) == 0)
      inform (_ ("removed %s, to keep within --max-size"), path.c_str ());
}

size_t
counts_store::add (std::vector<module_counts> modules) const
{
  descriptor lock (
    open (m_directory.c_str (), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (!lock || flock (lock.get (), LOCK_EX) != 0)
    fatal (_ ("%s: cannot lock the directory: %s"), m_directory.c_str (),
	   xstrerror (errno));
  std::map<std::string, std::vector<module_counts>> builds;
  for (module_counts &module : modules)
    if (!module.build ().empty ())
      builds[file_name (module)].push_back (std::move (module));
  for (std::vector<module_counts> &build : std::views::values (builds))
    add_build (std::move (build));
  make_room ();
  return builds.size ();
}

std::vector<std::string>
counts_files (const std::string &directory)
{
  std::vector<std::string> files = files_below (directory);
  std::erase_if (files, [] (const std::string &path) {
    return !path.ends_with (".counts");
  });
  return files;
}

} // namespace afdo
