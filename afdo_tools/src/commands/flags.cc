/* afdo flags: the options with which a compiler should use a profile.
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
#include "profile/gcov-reader.h"
#include "profile/profile-file.h"
#include "support/diagnostic.h"
#include "support/text.h"

#include "libiberty.h"
#include "safe-ctype.h"

namespace afdo {

/* Return the major version of the GCC that COMMAND, which may have several words,
   runs.  */

static unsigned
release_of (const std::string &command)
{
  char **words = buildargv ((command + " -dM -E -x c /dev/null").c_str ());
  pex_obj *child = pex_init (PEX_USE_PIPES, "afdo", nullptr);
  int error = 0;
  if (pex_run (child, PEX_SEARCH, words[0], words, nullptr, nullptr, &error))
    fatal (_ ("%s: cannot run it: %s; name a GCC with --cc"), command.c_str (),
	   xstrerror (error));
  unsigned gcc = 0;
  bool is_clang = false;
  FILE *output = pex_read_output (child, 0);
  for (char line[256]; output && fgets (line, sizeof line, output);)
    {
      const std::string_view version = "#define __GNUC__ ";
      if (std::string_view (line).starts_with (version))
	gcc = strtoul (line + version.size (), nullptr, 10);
      is_clang |= std::string_view (line).starts_with ("#define __clang__ ");
    }
  pex_free (child);
  freeargv (words);
  if (gcc < oldest_gcc || is_clang)
    fatal (_ ("%s: it is not GCC 11 or later; name one with --cc"),
	   command.c_str ());
  return gcc;
}

/* Return TEXT as one word of a shell command.  */

static std::string
shell_word (const std::string &text)
{
  if (std::ranges::all_of (text, [] (char c) {
	return ISALNUM (c) || strchr ("%+,-./:=@_", c);
      }))
    return text;
  std::string word = "'";
  for (char c : text)
    word += c == '\'' ? "'\\''" : std::string (1, c);
  return word + "'";
}

void
flags_command (const invocation &call)
{
  option_table options (call, _ ("PROFILE"),
			_ ("Print, as shell words, the options with which a "
			   "compiler "
			   "does best with\nPROFILE."));
  std::string compiler = "gcc";
  options.add ("cc", 0, "COMPILER", _ ("the compiler's command [gcc]"),
	       compiler);
  std::vector<std::string> paths = options.parse ();
  if (paths.size () != 1 || paths[0] == "-")
    options.reject (_ ("give the file of one profile"));

  input_file file (paths[0]);
  profile_source source = or_fatal (profile_source::open (file));
  const release &gcc = find_release (release_of (compiler)),
		&written = source.written_for ();
  /* Without an origin, only the version of the encoding is sure.  */
  if (!is_gcov_data (file.contents ()) || written.version != gcc.version
      || (source.origin ().runs
	  && written.discriminators != gcc.discriminators))
    fatal (_ ("%s: it is not written for GCC %u; convert it with 'afdo merge "
	      "--gcc=%u'"),
	   file.name (), gcc.gcc, gcc.gcc);
  printf ("%s%s%s\n",
	  shell_word ("-fauto-profile=" + real_path (paths[0])).c_str (),
	  *gcc.options ? " " : "", gcc.options);
  finish ();
}

} // namespace afdo
