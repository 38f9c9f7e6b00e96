/* Output files that appear whole or not at all.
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

#include "support/output-file.h"
#include "support/diagnostic.h"
#include "support/input-file.h"

#include <climits>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace afdo {

bool
write_all (int descriptor, bytes data)
{
  while (!data.empty ())
    {
      ssize_t size = ::write (descriptor, data.data (), data.size ());
      if (size >= 0)
	data = slice (data, size);
      else if (errno != EINTR)
	return false;
    }
  return true;
}

/* Return a name beside TARGET that no other running afdo uses.  */

static std::string
temporary_name (const std::string &target)
{
  static unsigned serial;
  return format ("%s.afdo-%ld-%lx-%u", directory_of (target).c_str (),
		 long (getpid ()), long (time (nullptr)), serial++);
}

/* Return false, setting errno, if TARGET has STATUS and is another user's in a
   sticky directory.  */

static bool
may_replace (const std::string &target, const struct stat &status)
{
  struct stat home;
  uid_t user = geteuid ();
  bool may = user == 0 || user == status.st_uid
	     || stat ((directory_of (target) + ".").c_str (), &home) != 0
	     || !(home.st_mode & S_ISVTX) || user == home.st_uid;
  errno = EPERM;
  return may;
}

/* Return where writing to PATH leads, which need not exist yet.  Stop at the
   entry in /proc for a file of ours that is open.  */

static std::string
follow_links (std::string path)
{
  const int most_links = 40;
  const std::string own_files = real_path ("/proc/self/fd") + "/";
  char target[PATH_MAX];
  for (int i = 0; i < most_links; i++)
    {
      std::string home = real_path (directory_of (path) + ".") + "/";
      path = home + lbasename (path.c_str ());
      ssize_t size = home == own_files
		       ? -1
		       : readlink (path.c_str (), target, sizeof target);
      if (size <= 0)
	break;
      path = (target[0] == '/' ? "" : home) + std::string (target, size);
    }
  return path;
}

/* Return the descriptor that PATH stands for, if any, as "/dev/stderr" does.  */

static std::optional<uint64_t>
descriptor_named (const std::string &path)
{
  if (path == "-")
    return STDOUT_FILENO;
  std::string target = follow_links (path);
  if (directory_of (target) != real_path ("/proc/self/fd") + "/")
    return {};
  return parse_integer (lbasename (target.c_str ()));
}

output_file::output_file (const std::string &path, mode_t mode) : m_path (path)
{
  struct stat status;
  bool exists = stat (path.c_str (), &status) == 0;
  check (exists || (errno != ENAMETOOLONG && errno != ELOOP));
  if (auto number = descriptor_named (path))
    m_descriptor = fcntl (*number, F_DUPFD_CLOEXEC, 0);
  else if (path.empty () || (exists && !S_ISREG (status.st_mode)))
    m_descriptor = open (path.c_str (), O_WRONLY | O_CLOEXEC);
  else
    {
      /* A file with no name leaves nothing behind if we are killed, but not all
	 file systems can make one.  */
      m_target = follow_links (path);
      m_descriptor = open ((directory_of (m_target) + ".").c_str (),
			   O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
      if (m_descriptor >= 0 && !is_directory ("/proc/self/fd"))
	{
	  close (m_descriptor);
	  m_descriptor = -1;
	}
      if (m_descriptor < 0)
	{
	  std::string name = temporary_name (m_target);
	  m_descriptor = open (name.c_str (),
			       O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode);
	  check (m_descriptor >= 0);
	  m_temporary = name;
	}
      if (exists)
	{
	  fchmod (m_descriptor, status.st_mode & mode);
	  check (may_replace (m_target, status));
	}
    }
  check (m_descriptor >= 0);
  /* A descriptor that we were given may not be for writing.  */
  errno = EBADF;
  check ((fcntl (m_descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY);
}

output_file::~output_file ()
{
  if (m_descriptor >= 0)
    close (m_descriptor);
  if (!m_temporary.empty ())
    unlink (m_temporary.c_str ());
}

/* Give up, for the reason in errno, unless OK.  */

void
output_file::check (bool ok)
{
  if (ok)
    return;
  const char *reason = errno == ESPIPE
			 ? _ ("it must be a file, not a pipe, a terminal or "
			      "one that is appended to")
			 : xstrerror (errno);
  if (!m_temporary.empty ())
    unlink (m_temporary.c_str ());
  fatal (_ ("%s: cannot write: %s"), m_path.c_str (), reason);
}

void
output_file::write (const std::string &data)
{
  check (write_all (m_descriptor, bytes_of (data)));
}

void
output_file::rewrite_start (const std::string &data)
{
  /* With O_APPEND, pwrite too would append.  */
  errno = ESPIPE;
  check (!(fcntl (m_descriptor, F_GETFL) & O_APPEND));
  check (pwrite (m_descriptor, data.data (), data.size (), 0)
	 == ssize_t (data.size ()));
}

void
output_file::flush_to_disk ()
{
  check (fdatasync (m_descriptor) == 0);
}

void
output_file::commit ()
{
  if (!m_target.empty () && m_temporary.empty ())
    {
      std::string name = temporary_name (m_target);
      check (linkat (AT_FDCWD,
		     format ("/proc/self/fd/%d", m_descriptor).c_str (),
		     AT_FDCWD, name.c_str (), AT_SYMLINK_FOLLOW)
	     == 0);
      m_temporary = name;
    }
  check (close (std::exchange (m_descriptor, -1)) == 0);
  if (!m_target.empty ())
    check (rename (m_temporary.c_str (), m_target.c_str ()) == 0);
  m_temporary.clear ();
}

void
write_file (const std::string &path, const std::string &data)
{
  output_file file (path);
  file.write (data);
  file.commit ();
}

void
make_directory (const std::string &path)
{
  if (mkdir (path.c_str (), 0777) != 0 && !is_directory (path))
    fatal (_ ("%s: cannot make the directory: %s"), path.c_str (),
	   xstrerror (errno));
}

void
check_output (const std::string &output, const std::vector<std::string> &inputs)
{
  for (const std::string &input : inputs)
    if (is_regular_file (output) && same_file (output, input))
      fatal (_ ("%s: the output would overwrite an input; name another file"),
	     output.c_str ());
  /* Opening a pipe just to try it would end the reader's input.  */
  if (is_regular_file (output) || is_directory (output)
      || access (output.c_str (), W_OK) != 0)
    output_file trial (output);
}

} // namespace afdo
