/* The releases of GCC: their formats and their faults.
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

#ifndef AFDO_PROFILE_RELEASE_H
#define AFDO_PROFILE_RELEASE_H

#include "support/system.h"

#include <bitset>

namespace afdo {

constexpr unsigned oldest_gcc = 11, newest_gcc = 16;

/* The number that stands for GCC 16 with the changes in gcc/afdo-series.  */
constexpr unsigned mended_gcc = 1601;

/* A scheme of numbering discriminators, by the first release that has it.  */
enum class numbering : uint8_t
{
  whole_lines = 11,
  gcc_13 = 13,
  gcc_16 = 16
};

struct release
{
  unsigned gcc;
  /* The version of the gcov encoding that it reads.  */
  unsigned version;
  numbering discriminators;
  /* The releases that read alike, as in "GCC 13 to 15".  */
  const char *name;
  /* The options besides -fauto-profile with which it does best.  */
  const char *options;
  /* The release whose faults it has, unless they are mended.  */
  unsigned base = gcc;
};

/* Return the release GCC, or the nearest that we know.  */
const release &find_release (unsigned gcc);

/* Return the release nearest to LIKE that reads VERSION of the encoding.  */
const release &release_reading (unsigned version, unsigned like);

/* The ways in which some release misreads a true profile.  */
enum class fault
{
  suffix_cut,
  openmp_region_confused,
  target_clones_lost,
  unified_constructor,
  foreign_discriminators,
  statics_confused,
  call_targets_crash,
  empty_function_cold,
  absent_function_cold,
  missing_line_cold,
  missing_discriminator_cold,
  call_discriminator_lost,
  instance_dropped,
  hot_call_not_inlined,
  one_is_cold,
  head_scales_function,
  head_on_last_block,
  gap_borrows_count,
  zero_is_unknown,
  hot_threshold_high,
  count
};

struct fault_entry
{
  fault id;
  const char *name;
  /* The releases that have it.  */
  unsigned first, last;
  /* True if working round it takes a hint: a count that was not measured.  */
  bool needs_hint;
  /* What GCC does, and what we do about it.  */
  const char *sentence;
};

std::span<const fault_entry> all_faults ();

/* Return true if mended_gcc lacks WHICH.  */
bool is_mended (fault which);

/* The compiler that will read a profile.  */

class consumer
{
public:
  /* It is GCC, with all its faults.  Unless WITH_HINTS, those that need a hint
     are left alone.  */
  explicit consumer (const release &gcc, bool with_hints = true);

  const release &format () const { return *m_release; }

  /* Return true if WHICH is to be worked round.  */
  bool has_fault (fault which) const { return m_faults[size_t (which)]; }
  void assume_fixed (fault which) { m_faults.reset (size_t (which)); }

private:
  const release *m_release;
  std::bitset<size_t (fault::count)> m_faults;
};

} // namespace afdo

#endif
