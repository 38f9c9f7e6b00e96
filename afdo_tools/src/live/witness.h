/* Telling which signals were sent to our whole process group.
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

#ifndef AFDO_LIVE_WITNESS_H
#define AFDO_LIVE_WITNESS_H

#include "support/descriptor.h"

#include <sys/types.h>

namespace afdo {

/* A process of ours that does nothing but be in our process group.  */

class group_witness
{
public:
  /* Start it, to go with the process CHILD.  All signals must be blocked, and
     there must be no other thread.  */
  explicit group_witness (pid_t child);

  pid_t pid () const { return m_pid; }

  /* Return true if the signal NUMBER, which we have just taken, reached it
     too.  */
  bool also_got (int number);

  /* Stop by the signal NUMBER, until we or the child are continued.  */
  void suspend (int number);

  /* Have it exit.  */
  void dismiss ();

private:
  bool is_stopped () const;
  bool ask (int request);

  pid_t m_pid;
  descriptor m_channel;
};

/* Fork, setting CHANNEL in each process to its end of a connection between
   them.  */
pid_t fork_connected (descriptor &channel);

/* Take the signal NUMBER, which is blocked.  Return false if it is not
   pending.  */
bool take_signal (int number);

} // namespace afdo

#endif
