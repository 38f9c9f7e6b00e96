/* Running a pass on several threads.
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

#ifndef AFDO_SUPPORT_PARALLEL_H
#define AFDO_SUPPORT_PARALLEL_H

#include "support/system.h"

#include <pthread.h>

namespace afdo {

/* A thread, which is waited for when this is destroyed.  Unlike std::thread,
   it needs no exceptions to say that a limit on tasks or memory was hit.  */

class scoped_thread
{
public:
  explicit scoped_thread (std::function<void ()> body);
  scoped_thread (const scoped_thread &) = delete;
  scoped_thread &operator= (const scoped_thread &) = delete;
  ~scoped_thread ();

  /* Return 0 if the thread was started, or else an errno value.  */
  int error () const { return m_error; }

private:
  std::function<void ()> m_body;
  pthread_t m_thread = {};
  int m_error;
};

/* Ask that the calling thread be run soon after it wakes, in return for being run
   for less long.  That needs no privilege, and works from Linux 6.12.  */
void ask_for_short_slice ();

/* The number of threads that a pass may use.  The default is the number of
   processors that we may run on, up to a limit that bounds memory use.  */
unsigned thread_count ();
void set_thread_count (unsigned count);

/* Call BODY (WORKER, I) for each I below COUNT.  WORKER is below
   thread_count (), and no two calls at the same time have the same one.
   If TASK is not null, show progress under that name.  */
void parallel_for (size_t count,
		   const std::function<void (unsigned, size_t)> &body,
		   const char *task = nullptr);

/* Likewise, and after each call of BODY call FINISH with the same arguments.
   Those calls are made one at a time, in order of I.  */
void parallel_in_order (size_t count,
			const std::function<void (unsigned, size_t)> &body,
			const std::function<void (unsigned, size_t)> &finish);

} // namespace afdo

#endif
