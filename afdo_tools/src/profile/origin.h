/* Where a profile's counts came from.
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

#ifndef AFDO_PROFILE_ORIGIN_H
#define AFDO_PROFILE_ORIGIN_H

#include "profile/release.h"
#include "support/identifier.h"

#include <array>
#include <set>

namespace afdo {

enum sample_kind
{
  branch_stack_samples,
  /* Too few of those to be used as they are, so that counts were inferred.  */
  thin_stack_samples,
  /* Single branches, taken and not, as from Arm SPE.  */
  single_branch_samples,
  /* Addresses at which time was spent.  */
  plain_samples,
  sample_kinds
};

/* The words for those in files and reports.  */
inline constexpr std::array<const char *, sample_kinds> sample_kind_names
  = { "branch-stacks", "thin-branch-stacks", "single-branches", "plain" };

/* With fewer samples than this, a function that has none may still take a
   thousandth of the time.  Software branch stacks come about a hundred to a trace,
   and only the traces are independent.  */
constexpr uint64_t least_telling_samples = 200000;

struct profiled_binary
{
  /* With no directory.  */
  identifier name;
  /* In hexadecimal.  Empty if it has none.  */
  identifier build_id;

  auto operator<=> (const profiled_binary &) const = default;
};

/* Only GCC is known of a profile that another tool wrote, and that is a guess.  */

struct profile_origin
{
  /* The release that built most of the code; of a sum, the newest.  */
  unsigned gcc = 0;
  std::set<profiled_binary> binaries;
  std::array<uint64_t, sample_kinds> samples = {};
  /* How many profiles with samples have been added up.  */
  uint64_t runs = 0;

  numbering discriminators () const
  {
    return find_release (gcc).discriminators;
  }

  /* Return true if there are too few samples to say that any code is cold.  */
  bool is_sparse () const
  {
    return runs
	   && std::ranges::fold_left (samples, 0.0, std::plus ())
		< least_telling_samples;
  }

  void operator+= (const profile_origin &other)
  {
    gcc = std::max (gcc, other.gcc);
    binaries.insert_range (other.binaries);
    for (size_t kind = 0; kind < sample_kinds; kind++)
      add_count (samples[kind], other.samples[kind]);
    add_count (runs, other.runs);
  }
};

} // namespace afdo

#endif
