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

/* The other end of a pipe learns that a program has closed it only if we have no
   copy.  Locks and listening sockets are held by copies too.  */

#ifndef AFDO_LIVE_STREAMS_H
#define AFDO_LIVE_STREAMS_H

#include "support/system.h"

#include <sys/types.h>

namespace afdo {

/* Close the files that we were given, except for standard error and those that
   are among NEEDED, in which "-" is standard output.  */
void release_inherited_files (const std::vector<std::string> &needed);

/* Our standard error, which we keep for as long as that makes no difference.  */

class error_stream
{
public:
  /* The nanoseconds between checks.  */
  static constexpr uint64_t interval = 100000000;

  error_stream ();

  /* If it is a pipe or socket, and process PID has gone on running without it
     since the last check, close it.  */
  void follow (pid_t pid);

private:
  bool m_has_reader;
  bool m_was_unused = false;
  uint64_t m_next_check = 0;
};

} // namespace afdo

#endif
