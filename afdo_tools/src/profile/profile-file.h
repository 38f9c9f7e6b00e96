/* Reading a profile in either of its forms.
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

#ifndef AFDO_PROFILE_PROFILE_FILE_H
#define AFDO_PROFILE_PROFILE_FILE_H

#include "profile/dialect.h"
#include "support/input-file.h"

namespace afdo {

struct profile_file
{
  /* Read FILE.  */
  explicit profile_file (const input_file &file);

  /* Stop if there is an error, and otherwise return this.  */
  profile_file &checked ();

  dialect likely_dialect () const
  {
    return dialect::of_profile (contents, version);
  }

  /* Why the file is unusable, with its name, or an empty string.  */
  std::string error;
  profile contents;
  /* The version of the gcov encoding.  */
  unsigned version = 0;
};

/* Return true if DATA starts like a profile in either form.  */
bool is_profile (bytes data);

} // namespace afdo

#endif
