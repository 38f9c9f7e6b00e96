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

/* We stand where the program would: a signal for our process id is meant for it.
   But it shares our process group, and has its own copy of a signal for that.
   Nothing in a signal says which kind it is.  So a third member of the group
   keeps all signals blocked, and we ask it whether it has the same one pending.
   Linux signals the newest member of a group first.

   The witness also continues us if we have stopped along with the program, and
   then only the program is continued.  */

#include "live/witness.h"
#include "live/procfs.h"
#include "support/diagnostic.h"

#include <csignal>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>

namespace afdo {

/* The requests that are not the number of a signal.  */
enum
{
  stop_watching = 0,
  watch_child = -1
};

/* The milliseconds between looks at a child that is stopped.  */
static const int watch_interval = 20;

pid_t
fork_connected (descriptor &channel)
{
  int ends[2];
  pid_t pid
    = socketpair (AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) ? -1 : fork ();
  if (pid < 0)
    fatal (_ ("cannot start a process: %s"), xstrerror (errno));
  close (ends[pid != 0]);
  channel = descriptor (ends[pid == 0]);
  return pid;
}

bool
take_signal (int number)
{
  sigset_t set;
  sigemptyset (&set);
  sigaddset (&set, number);
  timespec now = {};
  return sigtimedwait (&set, nullptr, &now) > 0;
}

/* Answer the requests on CHANNEL until it is closed.  */

[[noreturn]] static void
serve (int channel, pid_t parent, pid_t child)
{
  for (int number : open_descriptors ())
    if (number != channel)
      close (number);
  pollfd awaited = { channel, POLLIN, 0 };
  for (int request = stop_watching;;)
    if (poll (&awaited, 1, request == watch_child ? watch_interval : -1) > 0)
      {
	if (read (channel, &request, sizeof request) != sizeof request)
	  _exit (0);
	bool answer = request > 0 && take_signal (request);
	send (channel, &answer, sizeof answer, MSG_NOSIGNAL);
      }
    else if (request == watch_child
	     && tolower (thread_status (child).state) != 't')
      kill (parent, SIGCONT);
}

group_witness::group_witness (pid_t child)
{
  pid_t parent = getpid ();
  m_pid = fork_connected (m_channel);
  if (!m_pid)
    serve (m_channel.get (), parent, child);
}

/* Return true if it has been stopped, as by SIGSTOP to the group.  */

bool
group_witness::is_stopped () const
{
  siginfo_t info = {};
  return waitid (P_PID, m_pid, &info, WSTOPPED | WNOHANG | WNOWAIT) == 0
	 && info.si_pid;
}

/* Send REQUEST and return the answer.  */

bool
group_witness::ask (int request)
{
  bool answer = false;
  pollfd awaited = { m_channel.get (), POLLIN, 0 };
  if (send (m_channel.get (), &request, sizeof request, MSG_NOSIGNAL) < 0)
    return false;
  bool was_stopped = false;
  do
    if (is_stopped ())
      was_stopped = !kill (m_pid, SIGCONT);
  while (poll (&awaited, 1, watch_interval) <= 0);
  if (read (m_channel.get (), &answer, sizeof answer) != sizeof answer
      || !was_stopped)
    return answer;
  /* That SIGCONT was ours.  */
  ask (SIGCONT);
  return answer && request != SIGCONT;
}

bool
group_witness::also_got (int number)
{
  bool answer = ask (number);
  /* If the signal has come again, the witness may have had the two as one.  */
  while (answer && number < SIGRTMIN && take_signal (number))
    ask (number);
  return answer;
}

void
group_witness::suspend (int number)
{
  ask (watch_child);
  sigset_t set;
  sigemptyset (&set);
  sigaddset (&set, number);
  auto *handler = signal (number, SIG_DFL);
  raise (number);
  pthread_sigmask (SIG_UNBLOCK, &set, nullptr);
  pthread_sigmask (SIG_BLOCK, &set, nullptr);
  signal (number, handler);
  ask (stop_watching);
}

void
group_witness::dismiss ()
{
  ask (stop_watching);
  m_channel = {};
  waitpid (m_pid, nullptr, WUNTRACED);
}

} // namespace afdo
