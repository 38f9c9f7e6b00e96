/* Which instructions the emulator has no model of, for the testsuite.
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

/* Usage: census BINARY...

   Print how many instructions the code of each BINARY has, and then each name
   that the emulator cannot carry out, with its count.  */

#include "binary/elf-file.h"
#include "emulator/x86/execute.h"
#include "support/diagnostic.h"

#include <map>

using namespace afdo;
using namespace afdo::x86;

int
main (int argc, char **argv)
{
  process_memory nothing (-1, false);
  auto m = std::make_unique<machine> ();
  stub_maker stubs;
  std::map<std::string_view, size_t> missing;
  size_t total = 0;
  for (const char *path : std::span (argv, argc).subspan (1))
    for (const auto file = or_fatal (elf_file::open (path));
	 const elf_section &section : file->sections ())
      for (bytes code = section.is_code () ? section.data () : bytes ();
	   !code.empty (); total++)
	{
	  std::optional<operation> op = decode (code);
	  code = slice (code, op ? op->length : 1);
	  if (!op || (op->unit >= unit::branch && op->unit != unit::opaque))
	    continue;
	  m->reset (nothing);
	  site at (*op);
	  if (op->unit == unit::opaque || !execute (*m, at, stubs))
	    missing[ZydisMnemonicGetString (op->mnemonic)]++;
	}
  printf ("%zu instructions\n", total);
  for (auto [name, count] : missing)
    printf ("%.*s %zu\n", int (name.size ()), name.data (), count);
  return 0;
}
