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

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace afdo {

bool
write_all (int descriptor, bytes data)
{
  while (!data.empty ())
    {
      ssize_t size = ::write (descriptor, data.begin (), data.size ());
      if (size >= 0)
	data = data.slice (size);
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

output_file::output_file (const std::string &path, mode_t mode)
  : m_path (path), m_descriptor (-1)
{
  struct stat status;
  bool exists = stat (path.c_str (), &status) == 0;
  if (path == "-" || path == "/dev/stdout")
    m_descriptor = fcntl (STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
  else if (path.empty () || (exists && !S_ISREG (status.st_mode)))
    m_descriptor = open (path.c_str (), O_WRONLY | O_CLOEXEC);
  else
    {
      /* A file with no name leaves nothing behind if we are killed, but not all
	 file systems can make one.  */
      m_target = real_path (path);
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
	fchmod (m_descriptor, status.st_mode & mode);
    }
  check (m_descriptor >= 0);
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
  const char *reason = xstrerror (errno);
  if (!m_temporary.empty ())
    unlink (m_temporary.c_str ());
  fatal (_ ("%s: cannot write: %s"), m_path.c_str (), reason);
}

void
output_file::write (const std::string &data)
{
  check (write_all (m_descriptor, as_bytes (data)));
}

void
output_file::rewrite_start (const std::string &data)
{
  check (pwrite (m_descriptor, data.data (), data.size (), 0)
	 == ssize_t (data.size ()));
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
check_output (const std::string &output, const std::vector<std::string> &inputs)
{
  for (const std::string &input : inputs)
    if (is_regular_file (output) && same_file (output, input))
      fatal (_ ("%s: the output would overwrite an input; name another file"),
	     output.c_str ());
  /* Opening a pipe just to try it would end the reader's input.  */
  if (is_regular_file (output) || is_directory (output)
      || access (output.c_str (), F_OK) != 0)
    output_file trial (output);
}

} // namespace afdo
