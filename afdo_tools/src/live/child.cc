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
#include "support/timer.h"

#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>

namespace afdo {

static sigset_t
all_signals ()
{
  sigset_t set;
  sigfillset (&set);
  return set;
}

/* Return a child that runs ARGUMENTS once it is told to through CHANNEL.  */

static pid_t
fork_command (std::vector<std::string> arguments, descriptor &channel)
{
  if (pid_t pid = fork_connected (channel))
    {
      /* Were this ignored, we could not learn the exit status.  */
      signal (SIGCHLD, SIG_DFL);
      sigset_t all = all_signals ();
      sigprocmask (SIG_BLOCK, &all, nullptr);
      return pid;
    }
  std::vector<char *> argv (arguments.size () + 1);
  std::ranges::transform (arguments, argv.begin (),
			  [] (std::string &s) { return s.data (); });
  char go;
  if (read (channel.get (), &go, 1) != 1)
    _exit (1);
  execvp (argv[0], argv.data ());
  int error = errno;
  send (channel.get (), &error, sizeof error, MSG_NOSIGNAL);
  _exit (error == ENOENT ? 127 : 126);
}

child_process::child_process (const std::vector<std::string> &arguments)
  : m_name (arguments[0]), m_pid (fork_command (arguments, m_channel)),
    m_witness (m_pid)
{
}

void
child_process::start ()
{
  int error;
  send (m_channel.get (), "", 1, MSG_NOSIGNAL);
  if (read (m_channel.get (), &error, sizeof error) == sizeof error)
    fatal (_ ("%s: cannot run: %s"), m_name.c_str (), xstrerror (error));
  m_channel = {};
}

static bool
is_pending (int number)
{
  sigset_t pending;
  sigpending (&pending);
  return sigismember (&pending, number);
}

/* Return true if the signal NUMBER, which we have taken, has since been undone
   by one that is pending.  Stopping and continuing cancel each other.  */

static bool
is_cancelled (int number)
{
  auto stops = { SIGTSTP, SIGTTIN, SIGTTOU };
  return number == SIGCONT
	   ? std::ranges::any_of (stops, is_pending)
	   : std::ranges::contains (stops, number) && is_pending (SIGCONT);
}

/* Pass on the signal INFO, if the command would have had it without us and has
   not.  */

void
child_process::relay (const siginfo_t &info)
{
  int number = info.si_signo;
  bool is_sent = info.si_code <= 0;
  /* These are about our own children, writes and processor time.  */
  if (is_sent ? info.si_pid == getpid ()
	      : number == SIGCHLD || number == SIGXCPU)
    return;
  bool to_group = m_witness.also_got (number);
  if (has_ended () || (is_sent && info.si_pid == m_witness.pid ())
      || is_cancelled (number))
    return;
  if (to_group)
    {
      /* A command that makes itself the leader of a group, in our session, would
	 without us have been the leader of ours.  */
      if (getpgrp () == getpid () && getpgid (m_pid) == m_pid
	  && getsid (m_pid) == getsid (0))
	kill (-m_pid, number);
    }
  else if (is_sent && info.si_pid == m_pid)
    /* It was meant for the command's parent.  */
    kill (getppid (), number);
  else if (info.si_code == SI_QUEUE)
    sigqueue (m_pid, number, info.si_value);
  else
    kill (m_pid, number);
}

/* Note if the command has ended, and stop if it has.  */

void
child_process::check_state ()
{
  /* A SIGCONT that is yet to be relayed may end its stop.  */
  int status;
  if (has_ended () || is_pending (SIGCONT)
      || waitpid (m_pid, &status, WNOHANG | WUNTRACED) != m_pid)
    return;
  if (WIFSTOPPED (status))
    m_witness.suspend (WSTOPSIG (status));
  else
    m_status = status;
}

int
child_process::supervise (uint64_t timeout)
{
  sigset_t all = all_signals ();
  siginfo_t info;
  timespec pause = to_timespec (std::min (timeout, error_stream::interval));
  int number = std::max (sigtimedwait (&all, &info, &pause), 0);
  if (number)
    relay (info);
  check_state ();
  if (!has_ended ())
    m_errors.follow (m_pid);
  return number && info.si_code <= 0 && info.si_pid == m_pid ? 0 : number;
}

void
child_process::finish ()
{
  for (check_state (); !has_ended ();)
    supervise (UINT64_MAX);
  m_witness.dismiss ();
  int status = m_status.value_or (0);
  if (!status)
    return;
  if (WIFEXITED (status))
    _exit (WEXITSTATUS (status));
  /* A core dump of ours would replace the program's.  */
  prctl (PR_SET_DUMPABLE, 0);
  sigset_t others = all_signals ();
  sigdelset (&others, WTERMSIG (status));
  signal (WTERMSIG (status), SIG_DFL);
  pthread_sigmask (SIG_SETMASK, &others, nullptr);
  raise (WTERMSIG (status));
  _exit (128 + WTERMSIG (status));
}

} // namespace afdo
