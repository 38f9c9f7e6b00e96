/* Reading a profile in any of its forms.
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

#include "profile/packed.h"
#include "support/input-file.h"

namespace afdo {

/* Return true if DATA starts like a profile in any form.  */
bool is_profile (bytes data);

/* A measurement that has been checked, and can be added to another.  */

class profile_source
{
public:
  /* Check FILE, which must outlive the result.  */
  static or_error<profile_source> open (const input_file &file);

  /* Return the release that the file is for.  Text is for any, and gives the one
     that built the code.  */
  const release &written_for () const
  {
    return find_release (m_packed ? m_packed->written_for () : origin ().gcc);
  }
  const profile_origin &origin () const
  {
    return m_packed ? m_packed->origin () : m_tree.origin;
  }
  size_t functions () const
  {
    return m_packed ? m_packed->functions () : m_tree.functions.size ();
  }
  uint64_t total () const
  {
    return m_packed ? m_packed->total () : m_tree.total ();
  }

  /* Add it to SUM, with its counts times WEIGHT.  */
  void add_to (profile &sum, long double weight = 1) &&;

private:
  std::optional<packed_profile> m_packed;
  /* What any other kind of file holds.  */
  profile m_tree;
};

/* A profile, and the release that its file is for.  */

struct stored_profile
{
  profile contents;
  release format;
};

/* Read FILE.  It is a fatal error if it is not a usable profile.  */
stored_profile read_profile (const input_file &file);

/* Likewise, but return what GCC reads from it.  */
stored_profile read_lowered_profile (const input_file &file);

} // namespace afdo

#endif
