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
#include "profile/gcov-reader.h"
#include "support/input-file.h"

namespace afdo {

/* Return true if DATA starts like a profile in either form.  */
bool is_profile (bytes data);

/* A profile that has been checked, and can be added to another.  */

class profile_source
{
public:
  /* Check FILE, which must outlive the result.  */
  static or_error<profile_source> open (const input_file &file);

  /* Add its counts, times WEIGHT, to SUM.    */
  void add_to (profile &sum, long double weight = 1)
  {
    m_reader.add_to (sum, weight);
  }

  size_t functions () const { return m_reader.functions (); }

  /* Return the dialect that it seems to be in.  */
  dialect likely_dialect () const;

private:
  profile_source (std::unique_ptr<std::string> encoded, gcov_reader reader)
    : m_encoded (std::move (encoded)), m_reader (std::move (reader))
  {
  }

  /* The encoding of a file that is in the text form.  */
  std::unique_ptr<std::string> m_encoded;
  gcov_reader m_reader;
};

/* A sum of profiles.  Adding to a profile takes a pass over its functions, so
   small inputs go to small parts, which are merged as they grow.  */

class profile_sum
{
public:
  void add (profile_source &source, long double weight);

  /* Move the sum into RESULT.  */
  void move_into (profile &result);

private:
  /* Each has under half as many functions as the one before.  */
  std::vector<profile> m_parts;
};

/* A profile, and the dialect that it seems to be in.  */

struct stored_profile
{
  profile contents;
  dialect format;
};

/* Read FILE.  It is a fatal error if it is not a usable profile.  */
stored_profile read_profile (const input_file &file);

/* Likewise, but leave out its hints.  */
stored_profile read_measured_profile (const input_file &file);

} // namespace afdo

#endif
