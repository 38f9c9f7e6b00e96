/* Reading profiles in GCC's encoding.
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

#ifndef AFDO_PROFILE_GCOV_READER_H
#define AFDO_PROFILE_GCOV_READER_H

#include "profile/gcov-tags.h"
#include "profile/profile.h"
#include "support/cursor.h"

namespace afdo {

/* Return true if DATA starts like a gcov data file of either byte order.  */
bool is_gcov_data (bytes data);

/* An encoded profile.  It is checked first, and then added straight into
   another, so that merging builds no tree for each input.  */

class gcov_reader
{
public:
  /* Check DATA, which must outlive the result.  */
  static or_error<gcov_reader> open (bytes data);

  unsigned version () const { return m_version; }
  size_t functions () const { return cursor (m_in).u32 (); }
  bool has_discriminators () const { return m_has_discriminators; }

  /* Add its counts, times WEIGHT, to SUM.    */
  void add_to (profile &sum, long double weight = 1);

private:
  struct name_entry
  {
    identifier name;
    identifier file;
  };

  /* The start of an instance.  */
  struct heading
  {
    const name_entry *entry;
    uint32_t positions;
    uint32_t callees;
    bool is_hint;
  };

  explicit gcov_reader (bytes data);
  or_error<void> check ();
  uint64_t counter ();
  uint64_t count ();
  uint32_t length (size_t item_size);
  identifier string ();
  const name_entry &name (uint64_t index);
  void expect (uint32_t tag);
  void read_names ();
  heading read_heading ();
  void check_instance (const heading &, unsigned depth);
  bool admit (instance &, const heading &, bool is_new);
  void add_instance (instance &, const heading &);

  cursor m_in;

  unsigned m_version = 0;
  bool m_has_discriminators = false;

  long double m_weight = 1;
  std::vector<name_entry> m_names;
};

} // namespace afdo

#endif
