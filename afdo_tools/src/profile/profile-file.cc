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

#include "profile/profile-file.h"
#include "profile/gcov-codec.h"
#include "profile/profile-text.h"
#include "support/diagnostic.h"
#include "support/line-reader.h"

namespace afdo {

bool
is_profile (bytes data)
{
  return is_gcov_data (data) || is_profile_text (data);
}

profile_file::profile_file (const input_file &file) : error (file.error ())
{
  if (!error.empty ())
    return;
  bytes data = file.contents ();
  if (is_gcov_data (data))
    {
      error = decode_profile (data, contents, version);
      if (!error.empty ())
	error = format ("%s: %s", file.name (), error.c_str ());
    }
  else if (is_profile_text (data))
    error = profile_from_text (file.name (), data, contents, version);
  else
    error = unknown_format (file.name (), data,
			    _ ("not a profile; make one with 'afdo create'"));
  release_pages (data, data);
}

profile_file &
profile_file::checked ()
{
  if (!error.empty ())
    fatal ("%s", error.c_str ());
  return *this;
}

} // namespace afdo
