/* The compact encoding of a measurement.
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

#ifndef AFDO_PROFILE_PACKED_H
#define AFDO_PROFILE_PACKED_H

#include "profile/profile.h"
#include "support/cursor.h"

namespace afdo {

/* Return SOURCE encoded, with the release GCC that its file is for.  */
std::string pack_profile (const profile &source, unsigned gcc);

/* An encoded measurement.  It is checked first, and then added straight into
   another, so that merging builds no tree for each input.  */

class packed_profile
{
public:
  /* Check DATA, which must outlive the result.  */
  static or_error<packed_profile> open (bytes data);

  unsigned written_for () const { return m_written_for; }
  const profile_origin &origin () const { return m_origin; }
  size_t functions () const { return m_functions; }
  uint64_t total () const { return m_total; }

  /* Add it to SUM, with its counts times WEIGHT.  */
  void add_to (profile &sum, long double weight);

private:
  explicit packed_profile (bytes data) : m_in (data) {}
  size_t length ();
  uint64_t count ();
  identifier name (const std::vector<identifier> &table);
  void read_preamble ();
  size_t start_block ();
  function_profile read_heading ();
  void check_instance (unsigned depth);
  void add_instance (instance &);

  cursor m_in;
  unsigned m_written_for = 0;
  profile_origin m_origin;
  std::set<identifier> m_unknown;
  size_t m_blocks = 0, m_functions = 0;
  uint64_t m_total = 0;
  long double m_weight = 1;
  /* All the names, and those of the block in hand.  */
  std::vector<identifier> m_names, m_block_names;
};

} // namespace afdo

#endif
