/* Fetching files by build id from debuginfod servers.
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

/* The library is loaded only when it is asked for.  With all that it needs for
   HTTPS, that takes longer than converting a small program.  */

#include "binary/debuginfod.h"
#include "support/descriptor.h"
#include "support/diagnostic.h"

#include "safe-ctype.h"

#if HAVE_DEBUGINFOD
#include <dlfcn.h>
#include <elfutils/debuginfod.h>
#endif

namespace afdo {

#if HAVE_DEBUGINFOD

/* Return the library's function NAME, whose type is FUNCTION.  */

template <typename Function>
static Function *
client_function (const char *name)
{
  static void *library = dlopen (DEBUGINFOD_SONAME, RTLD_NOW);
  void *function = library ? dlsym (library, name) : nullptr;
  if (!function)
    fatal (_ ("--debuginfod needs %s; install it (Debian: libdebuginfod1)"),
	   DEBUGINFOD_SONAME);
  return reinterpret_cast<Function *> (function);
}

static debuginfod_client *
client ()
{
  static debuginfod_client *one
    = client_function<decltype (debuginfod_begin)> ("debuginfod_begin") ();
  if (!one)
    fatal (_ ("the debuginfod client cannot start; try without --debuginfod"));
  return one;
}

/* Return what the library's function FINDER fetches for BUILD_ID.  */

static std::string
fetch (const char *finder, const std::string &build_id)
{
  /* It goes into a URL and the name of a file.  */
  if (build_id.empty ()
      || !std::ranges::all_of (build_id, [] (char c) { return ISXDIGIT (c); }))
    return "";
  char *path = nullptr;
  int result = client_function<decltype (debuginfod_find_debuginfo)> (
    finder) (client (), bytes_of (build_id).data (), 0, &path);
  descriptor file (result);
  if (!file && result != -ENOENT)
    warning (_ ("debuginfod gave nothing for build id %s: %s"),
	     build_id.c_str (), xstrerror (-result));
  std::string copy = file ? path : "";
  free (path);
  return copy;
}

void
check_debuginfod ()
{
  const char *urls = getenv (DEBUGINFOD_URLS_ENV_VAR);
  if (!urls || !*urls)
    fatal (
      _ ("--debuginfod has no server to ask; name one in DEBUGINFOD_URLS"));
  client ();
}

#else

void
check_debuginfod ()
{
  fatal (_ ("this afdo has no --debuginfod; build it with libdebuginfod "
	    "(Debian: libdebuginfod-dev)"));
}

static std::string
fetch (const char *, const std::string &)
{
  return "";
}

#endif

std::string
fetch_debug_file (const std::string &build_id)
{
  return fetch ("debuginfod_find_debuginfo", build_id);
}

std::string
fetch_binary (const std::string &build_id)
{
  return fetch ("debuginfod_find_executable", build_id);
}

} // namespace afdo
