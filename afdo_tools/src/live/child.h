/* Running the program that is to be recorded.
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

#ifndef AFDO_LIVE_CHILD_H
#define AFDO_LIVE_CHILD_H

#include "support/system.h"

#include <sys/types.h>

namespace afdo {

/* A command in a process of its own, with our streams, environment, signal
   mask and process group.  It does not depend on us to go on running.  */

class child_process
{
public:
  /* Fork, for the command ARGUMENTS.  If we exit before calling start, the
     command is not run.  */
  explicit child_process (const std::vector<std::string> &arguments);

  pid_t pid () const { return m_pid; }

  /* Let the command run.  If it cannot, exit as a shell would.  */
  void start ();

  /* Return true if it has ended, waiting for that if WAIT.  */
  bool has_ended (bool wait = false);

  /* Return its exit status as a shell would give it, once it has ended.  */
  int exit_status () const;

  /* If a signal ended it, let the same one end us.  */
  void copy_fatal_signal () const;

private:
  std::string m_name;
  pid_t m_pid;
  /* Tells it to start, and brings back the reason if it cannot.  */
  int m_channel;
  bool m_ended = false;
  int m_status = 0;
};

} // namespace afdo

#endif
