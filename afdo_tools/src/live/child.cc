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

#include "live/child.h"
#include "support/diagnostic.h"

#include <csignal>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace afdo {

child_process::child_process (const std::vector<std::string> &arguments)
  : m_name (arguments[0])
{
  std::vector<char *> argv (arguments.size () + 1);
  std::transform (arguments.begin (), arguments.end (), argv.begin (),
		  [] (const std::string &s) {
		    return const_cast<char *> (s.c_str ());
		  });
  int ends[2];
  if (socketpair (AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0
      || (m_pid = fork ()) < 0)
    fatal (_ ("cannot start a process: %s"), xstrerror (errno));
  close (ends[m_pid != 0]);
  m_channel = ends[m_pid == 0];
  if (m_pid)
    {
      /* Were this ignored, we could not learn the exit status.  */
      signal (SIGCHLD, SIG_DFL);
      return;
    }
  char go;
  if (read (m_channel, &go, 1) == 1)
    {
      execvp (argv[0], argv.data ());
      int error = errno;
      send (m_channel, &error, sizeof error, MSG_NOSIGNAL);
    }
  _exit (127);
}

void
child_process::start ()
{
  int error;
  send (m_channel, "", 1, MSG_NOSIGNAL);
  if (read (m_channel, &error, sizeof error) == sizeof error)
    {
      set_failure_status (error == ENOENT ? 127 : 126);
      fatal (_ ("%s: cannot run: %s"), m_name.c_str (), xstrerror (error));
    }
  close (m_channel);
}

bool
child_process::has_ended (bool wait)
{
  /* Look before taking the report, which may be of a ptrace stop.  */
  while (!m_ended)
    {
      siginfo_t info = {};
      if (waitid (P_PID, m_pid, &info, WEXITED | WNOWAIT | (wait ? 0 : WNOHANG))
	    != 0
	  && errno != EINTR)
	return true;
      if (info.si_pid && info.si_code != CLD_TRAPPED)
	m_ended = waitpid (m_pid, &m_status, 0) == m_pid;
      if (!wait)
	break;
    }
  return m_ended;
}

int
child_process::exit_status () const
{
  return WIFSIGNALED (m_status) ? 128 + WTERMSIG (m_status)
				: WEXITSTATUS (m_status);
}

void
child_process::copy_fatal_signal () const
{
  if (!WIFSIGNALED (m_status))
    return;
  /* A core dump of ours would replace the program's.  */
  rlimit none = {};
  setrlimit (RLIMIT_CORE, &none);
  sigset_t all;
  sigfillset (&all);
  sigdelset (&all, WTERMSIG (m_status));
  signal (WTERMSIG (m_status), SIG_DFL);
  sigprocmask (SIG_SETMASK, &all, nullptr);
  raise (WTERMSIG (m_status));
}

} // namespace afdo
