/* afdo diff: comparing two profiles.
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
#include "profile/overlap.h"
#include "profile/profile-file.h"
#include "support/json.h"
#include "support/symbol-name.h"

namespace afdo {

static void
print_json (const profile_overlap &result)
{
  json_writer out;
  out.begin_object ()
    .key ("overlap")
    .real (result.overlap)
    .key ("functions")
    .begin_array ();
  for (const function_overlap &f : result.functions)
    {
      out.begin_object ().key ("name").string (f.name.c_str ());
      out.key ("demangled").string (demangle (f.name.c_str ()));
      out.key ("share_a").real (f.share_a).key ("share_b").real (f.share_b);
      out.key ("overlap").real (f.overlap).end_object ();
    }
  puts (out.end_array ().end_object ().text ().c_str ());
}

/* Print under TITLE the TOP of FUNCTIONS by SCORE, if that is positive.  */

template <typename Score>
static void
print_table (const char *title, std::vector<function_overlap> functions,
	     size_t top, Score score)
{
  std::erase_if (functions,
		 [&] (const function_overlap &f) { return score (f) < 1e-9; });
  if (functions.empty ())
    return;
  stable_sort_by (functions,
		  [&] (const function_overlap &f) { return -score (f); });
  printf ("\n%s\n%8s %8s %8s  %s\n", title, _ ("in A"), _ ("in B"),
	  _ ("overlap"), _ ("function"));
  for (const function_overlap &f : slice (functions, 0, top))
    printf ("%7.2f%% %7.2f%% %8.3f  %s\n", 100 * f.share_a, 100 * f.share_b,
	    f.overlap, printable (demangle (f.name.c_str ())).c_str ());
}

void
diff_command (const invocation &call)
{
  option_table options (call, "A B",
			_ ("Compare the profiles A and B.  Their overlap is 1 "
			   "if their counts are in\nproportion, and 0 if they "
			   "have none in common."));
  bool json = false;
  uint64_t top = 10;
  double least = 0;
  options.add ("json", 0, _ ("print JSON, with every function"), json);
  options.add ("top", 0, "N", _ ("list N functions in each table [10]"), top, 1,
	       UINT32_MAX);
  options.add ("min-overlap", 0, "X",
	       _ ("exit with 1 if the overlap is below X"), least, 0, 1);
  std::vector<std::string> paths = options.parse ();
  if (paths.size () != 2)
    options.reject (_ ("give two profiles"));

  stored_profile a = read_profile (input_file (paths[0]));
  stored_profile b = read_profile (input_file (paths[1]));
  profile_overlap result
    = compare_profiles (std::move (a.contents), std::move (b.contents));

  if (json)
    print_json (result);
  else
    {
      printf (_ ("overlap: %.4f\n"), result.overlap);
      using entry = const function_overlap &;
      print_table (_ ("Hottest functions:"), result.functions, top,
		   [] (entry f) { return f.share_a + f.share_b; });
      print_table (_ ("Largest gains from A to B:"), result.functions, top,
		   [] (entry f) { return f.share_b - f.share_a; });
      print_table (_ ("Largest losses from A to B:"), result.functions, top,
		   [] (entry f) { return f.share_a - f.share_b; });
    }
  if (result.overlap < least)
    fatal (_ ("%s and %s overlap by %.4f, which is less than %g"),
	   paths[0].c_str (), paths[1].c_str (), result.overlap, least);
  finish ();
}

} // namespace afdo
