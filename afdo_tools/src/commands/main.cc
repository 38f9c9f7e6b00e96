/* The afdo program: AutoFDO profiles for GCC.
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

#include "commands/commands.h"

#include <clocale>
#include <fcntl.h>
#include <malloc.h>
#include <new>
#include <unistd.h>

namespace afdo {

static const struct command
{
  const char *name;
  /* The name of Google's tool that does the same, or null.  */
  const char *google_name;
  void (*run) (const invocation &);
  const char *purpose;
} commands[] = {
  { "record", nullptr, record_command,
    N_ ("sample a running program and write its profile") },
  { "create", "create_gcov", create_command,
    N_ ("turn recordings into a profile") },
  { "reduce", nullptr, reduce_command,
    N_ ("turn recordings into address counts, with no binary") },
  { "show", "dump_gcov", show_command,
    N_ ("print what is in a profile or a recording") },
  { "merge", "profile_merger", merge_command,
    N_ ("add profiles up, or convert one") },
  { "diff", nullptr, diff_command, N_ ("compare two profiles") },
  { "match", nullptr, match_command,
    N_ ("carry a profile over to changed source") },
  { "groups", nullptr, groups_command,
    N_ ("find the call graph, module groups and a function order") },
  { "flags", nullptr, flags_command,
    N_ ("print the options with which GCC should use a profile") },
  { "faults", nullptr, faults_command,
    N_ ("list what each release of GCC misreads") },
};

static void
print_usage ()
{
  fputs (_ ("Usage: afdo COMMAND [OPTION]... [FILE]...\nMake and inspect the "
	    "profiles that 'gcc -fauto-profile' reads.\n\n"),
	 stdout);
  for (const command &c : commands)
    printf ("  %-8s %s\n", c.name, _ (c.purpose));
  fputs (_ ("\n'afdo COMMAND --help' lists the options of a command.\n"),
	 stdout);
}

/* Stop as fatal would, which itself needs memory.  */

static void
out_of_memory ()
{
  fputs (_ ("afdo: error: out of memory; allow more, or use fewer threads with "
	    "-j\n"),
	 stderr);
  fail (1);
}

[[noreturn]] static void
run (int argc, char **argv)
{
  /* An installation may put a prefix on our names.  */
  const char *self = argc ? lbasename (argv[0]) : "afdo";
  std::string_view name = self;
  for (const command &c : commands)
    {
      bool google = c.google_name && name.ends_with (c.google_name);
      if (google || name.ends_with (format ("afdo_%s", c.name)))
	{
	  set_program_name (self);
	  c.run ({ self, argc, argv, google });
	}
    }

  if (argc < 2)
    usage_error (_ ("no command given; try 'afdo --help'"));
  std::string word = argv[1];
  for (const command &c : commands)
    if (word == c.name)
      c.run ({ "afdo " + word, argc - 1, argv + 1, false });
  if (word == "--help" || word == "-h" || word == "help")
    print_usage ();
  else if (word == "--version")
    print_version ();
  else
    usage_error (_ ("unknown command '%s'; try 'afdo --help'"), argv[1]);
  finish ();
}

} // namespace afdo

int
main (int argc, char **argv)
{
#ifdef ENABLE_NLS
  setlocale (LC_MESSAGES, "");
  setlocale (LC_CTYPE, "");
  bindtextdomain (PACKAGE, LOCALEDIR);
  textdomain (PACKAGE);
#endif
#ifdef M_TOP_PAD
  /* We allocate fast and exit soon, so have malloc ask the kernel less
     often.  */
  mallopt (M_TOP_PAD, 16 << 20);
  mallopt (M_TRIM_THRESHOLD, 64 << 20);
  mallopt (M_MMAP_THRESHOLD, 4 << 20);
#endif
  /* If a standard stream is closed, keep our files from taking its place.  It
     still cannot be used, and a command that we run finds it closed.  */
  for (int number = 0; number <= STDERR_FILENO; number++)
    if (fcntl (number, F_GETFD) < 0)
      open ("/dev/null", O_CLOEXEC | (number ? O_RDONLY : O_WRONLY));
  std::set_new_handler (afdo::out_of_memory);
  afdo::run (argc, argv);
}
