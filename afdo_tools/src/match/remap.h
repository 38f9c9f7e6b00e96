/* Moving a profile's counts to their new positions.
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

#ifndef AFDO_MATCH_REMAP_H
#define AFDO_MATCH_REMAP_H

#include "match/pairing.h"

#include <array>

namespace afdo {

enum miss_reason
{
  function_gone,
  function_ambiguous,
  line_changed,
  line_ambiguous,
  call_gone,
  miss_reasons
};

/* How many things of one kind were matched, and why the rest were not.  */

struct tally
{
  uint64_t matched = 0;
  std::array<uint64_t, miss_reasons> missed = {};

  uint64_t attempted () const;
  void operator+= (const tally &);
};

struct remap_totals
{
  /* Functions and inlined copies of them.  */
  tally nodes;
  /* Inlined calls and call targets.  */
  tally call_sites;
  tally counts;
  /* The counts that GCC would have found in their right places anyway.  */
  uint64_t in_place = 0;

  void operator+= (const remap_totals &);
};

/* Both versions of a program, and how they are related.  */

struct version_pair
{
  const outline &old;
  const outline &now;
  const counterparts &pairs;
  /* Those of the new binary.  */
  numbering discriminators;
  /* Whether the profile numbers discriminators as each binary does.  */
  bool numbered_as_old;
  bool numbered_as_now;
};

/* What became of one function's profile.  */

struct remapped_function
{
  /* Its name is empty if the function is gone.  */
  function_profile counts;
  /* What was inlined in it by calls that are gone.  */
  std::vector<function_profile> orphans;
  /* False if every name and key is as it was.  */
  bool is_changed = false;
  remap_totals totals;
};

/* Return FUNCTION, which has the old tags of VERSIONS, with their new tags and
   positions.  */
remapped_function remap_function (const function_profile &function,
				  const version_pair &versions);

} // namespace afdo

#endif
