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

#ifndef AFDO_SUPPORT_DIAGNOSTIC_H
#define AFDO_SUPPORT_DIAGNOSTIC_H

#include "support/text.h"

namespace afdo {

/* Each of these prints one line on standard error.  Control characters are
   escaped, so the arguments may be names taken from any input.  */

/* Say that an input is unusable or an output failed, and exit with 1.  */
[[noreturn]] void fatal (const char *format, ...) ATTRIBUTE_PRINTF_1;

/* Return the value of RESULT.  It is a fatal error if it has none.  */

template <typename T>
T
or_fatal (or_error<T> result)
{
  if (!result)
    fatal ("%s", result.error ().c_str ());
  return *std::move (result);
}

/* Say that the command line is wrong, and exit with 2.  */
[[noreturn]] void usage_error (const char *format, ...) ATTRIBUTE_PRINTF_1;

/* Say that the result is not all that the user will expect.  */
void warning (const char *format, ...) ATTRIBUTE_PRINTF_1;

/* Say what was done, unless asked to be quiet.  */
void inform (const char *format, ...) ATTRIBUTE_PRINTF_1;

/* Show that DONE parts in TOTAL of TASK are finished, if standard error is
   a terminal and the run is a long one.  Any thread may call this.  */
void show_progress (const char *task, uint64_t done, uint64_t total);

/* Set the name that messages start with.  */
void set_program_name (const char *name);

/* Have HOOK called before we exit for an error.  It may exit in its own way.  */
void set_failure_hook (std::function<void ()> hook);

/* Call that hook, and exit with STATUS at once: other threads may be using what
   destructors would free.  */
[[noreturn]] void fail (int status);

/* Silence inform and show_progress.  */
void set_quiet ();

} // namespace afdo

#endif
