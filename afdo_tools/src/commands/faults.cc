/* afdo faults: what each release of GCC gets wrong.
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
#include "profile/release.h"

namespace afdo {

void
faults_command (const invocation &call)
{
  option_table options (call, "",
			_ ("List the ways in which releases of GCC misread a "
			   "true "
			   "profile, and what\nafdo writes to work round "
			   "each."));
  if (!options.parse ().empty ())
    options.reject (_ ("this command takes no file"));
  for (const fault_entry &f : all_faults ())
    {
      if (f.first == f.last)
	printf ("%s: GCC %u", f.name, f.first);
      else
	printf (_ ("%s: GCC %u to %u"), f.name, f.first, f.last);
      printf ("%s%s\n  %s\n", f.needs_hint ? _ (", a hint") : "",
	      is_mended (f.id) ? _ (", mended in 16+afdo") : "",
	      _ (f.sentence));
    }
  finish ();
}

} // namespace afdo
