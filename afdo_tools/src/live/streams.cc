/* Leaving the files that we inherit to the program.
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

#include "live/streams.h"
#include "live/procfs.h"
#include "support/descriptor.h"
#include "support/input-file.h"
#include "support/text.h"
#include "support/timer.h"

#include <fcntl.h>
#include <sys/stat.h>

namespace afdo {

/* Close the file NUMBER.  A standard stream must not be left free for another
   file to take.  */

static void
release (int number)
{
  if (number > STDERR_FILENO)
    close (number);
  else
    dup2 (descriptor (open ("/dev/null", O_RDWR)).get (), number);
}

static std::string
path_of (pid_t pid, int number)
{
  return format ("/proc/%d/fd/%d", pid, number);
}

void
release_inherited_files (const std::vector<std::string> &needed)
{
  for (int number : open_descriptors ())
    {
      auto is_it = [&] (const std::string &path) {
	return path == "-" ? number == STDOUT_FILENO
			   : same_file (path, path_of (getpid (), number));
      };
      /* Our own files are all closed on exec.  */
      if (number != STDERR_FILENO && fcntl (number, F_GETFD) == 0
	  && std::ranges::none_of (needed, is_it))
	release (number);
    }
}

error_stream::error_stream ()
{
  struct stat status;
  m_has_reader = fstat (STDERR_FILENO, &status) == 0
		 && (S_ISFIFO (status.st_mode) || S_ISSOCK (status.st_mode));
}

void
error_stream::follow (pid_t pid)
{
  if (!m_has_reader || clock_time () < m_next_check)
    return;
  m_next_check = clock_time () + interval;
  auto is_it = [&] (int number) {
    return same_file (path_of (pid, number),
		      path_of (getpid (), STDERR_FILENO));
  };
  /* A shell keeps it under another number while it redirects a command.  The
     files of a process that is exiting, or is set-user-ID, cannot be seen.  */
  bool is_unused
    = !is_it (STDERR_FILENO)
      && !real_path (format ("/proc/%d/exe", pid)).starts_with ("/proc/")
      && std::ranges::none_of (open_descriptors (pid), is_it);
  if (std::exchange (m_was_unused, is_unused) && is_unused)
    {
      release (STDERR_FILENO);
      m_has_reader = false;
    }
}

} // namespace afdo
