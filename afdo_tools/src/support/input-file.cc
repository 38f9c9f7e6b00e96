/* Input files, mapped into memory.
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

#include "support/input-file.h"
#include "support/diagnostic.h"
#include "support/output-file.h"

#include <fcntl.h>
#include <fts.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

namespace afdo {

/* Copy all that can be read from SOURCE, called NAME, to a file with no name
   and return its descriptor.  The default place is /var/tmp because /tmp is
   often held in memory.  */

static int
spool (int source, const char *name)
{
  const char *directory = getenv ("TMPDIR");
  if (!directory || !*directory)
    directory = "/var/tmp";
  std::string path = format ("%s/afdo-XXXXXX", directory);
  int copy = mkstemp (&path[0]);
  bool ok = copy >= 0 && unlink (path.c_str ()) == 0;
  std::vector<uint8_t> buffer (1 << 18);
  while (ok)
    {
      ssize_t size = read (source, buffer.data (), buffer.size ());
      if (size == 0)
	return copy;
      ok = size < 0 ? errno == EINTR
		    : write_all (copy, bytes (buffer.data (), size));
    }
  fatal (_ ("%s: cannot keep a copy in %s: %s; set TMPDIR to a directory with "
	    "room for it"),
	 name, directory, xstrerror (errno));
}

/* Map the file open as DESCRIPTOR.  Return 0 or an errno value.  */

int
input_file::map (int descriptor)
{
  struct stat status;
  if (fstat (descriptor, &status) != 0)
    return errno;
  if (S_ISDIR (status.st_mode))
    return EISDIR;
  if (S_ISFIFO (status.st_mode) || S_ISSOCK (status.st_mode))
    {
      int copy = spool (descriptor, name ());
      int error = map (copy);
      close (copy);
      return error;
    }
  if (status.st_size == 0)
    return 0;
  void *start
    = mmap (nullptr, status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
  if (start == MAP_FAILED)
    return errno;
  m_start = { static_cast<uint8_t *> (start), { size_t (status.st_size) } };
  return 0;
}

or_error<input_file>
input_file::open (const std::string &path)
{
  input_file file;
  file.m_name = path == "-" ? _ ("standard input") : path;
  int descriptor
    = path == "-" ? dup (STDIN_FILENO) : ::open (path.c_str (), O_RDONLY);
  int error = descriptor < 0 ? errno : file.map (descriptor);
  if (descriptor >= 0)
    close (descriptor);
  if (error)
    return std::unexpected (
      format (_ ("%s: cannot read: %s"), file.name (), xstrerror (error)));
  return file;
}

input_file::input_file (const std::string &path)
  : input_file (or_fatal (open (path)))
{
}

void
input_file::unmapper::operator() (uint8_t *start) const
{
  munmap (start, size);
}

void
release_pages (bytes part, bytes mapping)
{
  if (part.begin () < mapping.begin () || part.end () > mapping.end ())
    return;
  /* One fault can map a whole huge page, including what was released a moment
     ago, so start from such a boundary.  */
  size_t start = (part.begin () - mapping.begin ()) & ~size_t ((2 << 20) - 1);
  bytes pages = slice (mapping, start, part.end () - mapping.begin () - start);
  madvise (const_cast<uint8_t *> (pages.data ()), pages.size (), MADV_DONTNEED);
}

void
touch_pages (bytes part)
{
  /* Linux maps this much around each fault.  */
  const size_t stride = 64 << 10;
  for (size_t i = 0; i < part.size (); i += stride)
    static_cast<const volatile uint8_t *> (part.data ())[i];
}

void
allow_many_files ()
{
  rlimit files;
  if (getrlimit (RLIMIT_NOFILE, &files) == 0)
    {
      files.rlim_cur = files.rlim_max;
      setrlimit (RLIMIT_NOFILE, &files);
    }
}

bool
is_directory (const std::string &path)
{
  struct stat status;
  return stat (path.c_str (), &status) == 0 && S_ISDIR (status.st_mode);
}

bool
is_regular_file (const std::string &path)
{
  struct stat status;
  return stat (path.c_str (), &status) == 0 && S_ISREG (status.st_mode);
}

std::vector<std::string>
files_below (const std::string &directory)
{
  std::vector<std::string> files;
  std::string root = directory;
  char *roots[] = { root.data (), nullptr };
  FTS *walk
    = fts_open (roots, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, nullptr);
  if (!walk)
    return files;
  while (const FTSENT *entry = fts_read (walk))
    if (entry->fts_info == FTS_F
	|| (entry->fts_info == FTS_SL && is_regular_file (entry->fts_path)))
      files.emplace_back (entry->fts_path);
  fts_close (walk);
  std::ranges::sort (files);
  return files;
}

bool
same_file (const std::string &a, const std::string &b)
{
  struct stat first, second;
  return stat (a.c_str (), &first) == 0 && stat (b.c_str (), &second) == 0
	 && first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

} // namespace afdo
