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

#include "live/streams.h"
#include "live/witness.h"

#include <csignal>

namespace afdo {

/* A command in a process of its own, with our streams, environment, signal
   mask and process group.  It does not depend on us to go on running.  To our
   own parent, we stop and end as it does.  */

class child_process
{
public:
  /* Fork, for the command ARGUMENTS, and then block all signals.  If we exit
     before calling start, the command is not run.  */
  explicit child_process (const std::vector<std::string> &arguments);

  pid_t pid () const { return m_pid; }

  /* Let the command run.  If it cannot, that is a fatal error, and it has ended
     with the status that a shell would give.  */
  void start ();

  /* Wait up to TIMEOUT nanoseconds for a signal, and do with it what is due.
     Return its number, or 0 if there was none or the command sent it.  */
  int supervise (uint64_t timeout);

  bool has_ended () const { return m_status.has_value (); }

  /* Wait for it to end.  If it failed, end in the same way; if not, return.  */
  void finish ();

private:
  void relay (const siginfo_t &);
  void check_state ();

  std::string m_name;
  /* Tells it to start, and brings back the reason if it cannot.  */
  descriptor m_channel;
  pid_t m_pid;
  group_witness m_witness;
  error_stream m_errors;
  /* As waitpid gives it.  */
  std::optional<int> m_status;
};

} // namespace afdo

#endif
