/* Messages for the user.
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

#include "support/diagnostic.h"

#include <chrono>
#include <mutex>
#include <unistd.h>

namespace afdo {

using progress_clock = std::chrono::steady_clock;

static const char *program_name = "afdo";
static bool quiet;
static std::function<void ()> failure_hook;

/* Guards standard error and the state of the progress line.  */
static std::mutex stderr_lock;
static bool progress_shown;
static progress_clock::time_point next_progress
  = progress_clock::now () + std::chrono::seconds (1);

void
set_program_name (const char *name)
{
  program_name = name;
}

void
set_failure_hook (std::function<void ()> hook)
{
  failure_hook = std::move (hook);
}

void
fail (int status)
{
  if (failure_hook)
    std::exchange (failure_hook, {}) ();
  _exit (status);
}

void
set_quiet ()
{
  quiet = true;
}

static void
erase_progress ()
{
  if (progress_shown)
    fputs ("\r\033[K", stderr);
  progress_shown = false;
}

/* Print FORMAT with ARGS as a message of KIND.  If STATUS is not 0, fail
   with it.  */

static void ATTRIBUTE_PRINTF (3, 0)
  report (int status, const char *kind, const char *format, va_list args)
{
  std::string message = printable (vformat (format, args));
  std::scoped_lock guard (stderr_lock);
  fflush (stdout);
  erase_progress ();
  fprintf (stderr, "%s: %s%s\n", program_name, kind, message.c_str ());
  if (status)
    fail (status);
}

void
fatal (const char *format, ...)
{
  va_list args;
  va_start (args, format);
  report (1, _ ("error: "), format, args);
  abort ();
}

void
usage_error (const char *format, ...)
{
  va_list args;
  va_start (args, format);
  report (2, _ ("error: "), format, args);
  abort ();
}

void
warning (const char *format, ...)
{
  va_list args;
  va_start (args, format);
  report (0, _ ("warning: "), format, args);
  va_end (args);
}

void
inform (const char *format, ...)
{
  va_list args;
  va_start (args, format);
  if (!quiet)
    report (0, "", format, args);
  va_end (args);
}

void
show_progress (const char *task, uint64_t done, uint64_t total)
{
  static const bool terminal = isatty (STDERR_FILENO);
  if (quiet || !terminal)
    return;
  std::scoped_lock guard (stderr_lock);
  if (done >= total)
    erase_progress ();
  else if (progress_clock::now () >= next_progress)
    {
      erase_progress ();
      fprintf (stderr, "%s: %s: %.0f%%", program_name, task,
	       percent (done, total));
      progress_shown = true;
      next_progress = progress_clock::now () + std::chrono::milliseconds (100);
    }
}

} // namespace afdo
