/* Reading a profile through GCC's own gcov-io.cc.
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

/* Prints the functions of the profile that it is given, in our text form.  */

#include "support/system.h"

#include "filenames.h"

/* This is what gcov-io.cc needs of the compiler, when built as for
   gcov-dump.  */
#define IN_GCOV (-1)
#define gcc_assert assert
using gcov_type = int64_t;
#pragma GCC diagnostic ignored "-Wunused-function"
#include "gcov-io.h"
#include "gcov-io.cc"

static std::vector<std::string> names;

static void
expect_tag (gcov_unsigned_t tag)
{
  if (gcov_read_unsigned () != tag)
    exit (1);
}

/* Print the rest of an instance, at DEPTH, after its name.  */

static void
print_instance (int depth)
{
  auto print_key = [] (gcov_unsigned_t key) {
    printf (key & 0xffff ? "%u.%u" : "%u", key >> 16, key & 0xffff);
  };
  unsigned positions = gcov_read_unsigned (), callees = gcov_read_unsigned ();
  while (positions--)
    {
      printf ("%*s", 2 * depth + 2, "");
      print_key (gcov_read_unsigned ());
      unsigned targets = gcov_read_unsigned ();
      printf (" %" PRId64 "%s", gcov_read_counter (), targets ? " calls" : "");
      while (targets--)
	{
	  gcov_read_unsigned ();
	  printf (" %s", names.at (gcov_read_counter ()).c_str ());
	  printf (" %" PRId64, gcov_read_counter ());
	}
      puts ("");
    }
  while (callees--)
    {
      printf ("%*sinline ", 2 * depth + 2, "");
      print_key (gcov_read_unsigned ());
      printf (" %s\n", names.at (gcov_read_unsigned ()).c_str ());
      print_instance (depth + 1);
    }
  printf ("%*send\n", 2 * depth, "");
}

/* Read the summary, files and names of a profile of VERSION.  */

static void
read_tables (unsigned version)
{
  if (version >= 3)
    {
      gcov_unsigned_t tag = gcov_read_unsigned ();
#ifdef GCOV_TAG_AFDO_SUMMARY
      assert (tag == GCOV_TAG_AFDO_SUMMARY);
#endif
      for (int i = 0; tag && i < 5; i++)
	gcov_read_counter ();
      for (gcov_type words = 5 * gcov_read_counter (); words; words--)
	gcov_read_unsigned ();
    }
  expect_tag (GCOV_TAG_AFDO_FILE_NAMES);
  gcov_read_unsigned ();
  for (unsigned files = version >= 3 ? gcov_read_unsigned () : 0; files;
       files--)
    gcov_read_string ();
  for (unsigned count = gcov_read_unsigned (); count; count--)
    {
      names.emplace_back (gcov_read_string ());
      if (version >= 3)
	gcov_read_unsigned ();
    }
}

int
main (int argc, char **argv)
{
  if (argc != 2 || !gcov_open (argv[1], 1)
      || gcov_magic (gcov_read_unsigned (), GCOV_DATA_MAGIC) != 1)
    return 1;
  unsigned version = gcov_read_unsigned ();
  gcov_read_unsigned ();
  read_tables (version);
  expect_tag (GCOV_TAG_AFDO_FUNCTION);
  gcov_read_unsigned ();
  for (unsigned count = gcov_read_unsigned (); count; count--)
    {
      gcov_type head = gcov_read_counter ();
      if (version >= 3)
	gcov_read_counter ();
      printf ("function %s head %" PRId64 "\n",
	      names.at (gcov_read_unsigned ()).c_str (), head);
      print_instance (0);
    }
  return gcov_is_error ();
}
