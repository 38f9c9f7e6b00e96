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

/* Only the files in ../lower act on the faults.  Each has a test of its name in
   faults.exp, which shows GCC going wrong without our workaround.  */

#include "profile/release.h"

namespace afdo {

/* With AutoFDO, GCC 16 leaves off the loop optimizations that the others turn on.
   docs/performance.md says what these are worth.  */
static const char gcc_16_options[]
  = "-fprofile-partial-training -fpeel-loops -funroll-loops -funswitch-loops "
    "-fvect-cost-model=dynamic";

/* The earlier releases unroll loops by trip counts that they have only guessed.  */
static const char earlier_options[] = "-fno-unroll-loops";

static const release releases[] = {
  { 11, 1, numbering::whole_lines, "GCC 11", earlier_options },
  { 12, 2, numbering::whole_lines, "GCC 12", earlier_options },
  { 13, 2, numbering::gcc_13, N_ ("GCC 13 to 15"), earlier_options },
  { 14, 2, numbering::gcc_13, N_ ("GCC 13 to 15"), earlier_options },
  { 15, 2, numbering::gcc_13, N_ ("GCC 13 to 15"), earlier_options },
  { 16, 3, numbering::gcc_16, "GCC 16", gcc_16_options },
};

static const release mended_release = {
  mended_gcc, 3, numbering::gcc_16, "GCC 16+afdo", "-fprofile-partial-training",
  16
};

/* It takes zeros at their word, but they still need the hints: with them, eight
   programs gained 11.6%, and without, 10.6%.  */
static const fault mended_faults[] = { fault::head_on_last_block };

static const fault_entry faults[] = {
  { fault::suffix_cut, "suffix-cut", 11, 15, false,
    N_ ("It cuts names at a dot and keeps the last record of each, so clones "
	"are added up.") },
  { fault::openmp_region_confused, "openmp-region-confused", 11, 15, false,
    N_ (
      "It gives an OpenMP region the counts of the function around it, so both "
      "are left out, with a warning.") },
  { fault::target_clones_lost, "target-clones-lost", 16, 16, false,
    N_ ("It finds no counts for a function with target_clones, which draws a "
	"warning.") },
  { fault::unified_constructor, "unified-constructor", 16, 16, false,
    N_ ("It rejects the name that DWARF gives an inlined constructor, so the "
	"base variant is named.") },
  { fault::foreign_discriminators, "foreign-discriminators", 11, 16, false,
    N_ ("It takes another release's discriminators for its own, so such a line "
	"gets its largest count.") },
  { fault::statics_confused, "statics-confused", 11, 15, false,
    N_ ("It cannot tell apart statics of one name, so only the hottest is "
	"written.") },
  { fault::call_targets_crash, "call-targets-crash", 11, 11, false,
    N_ ("It misreads call targets, and can crash with -flto, so none is "
	"written.") },
  { fault::empty_function_cold, "empty-function-cold", 11, 15, false,
    N_ ("It takes a function with only a head count for cold, so that is left "
	"out.") },
  { fault::absent_function_cold, "absent-function-cold", 16, 16, true,
    N_ ("It optimizes an absent function for size, so aliases and unknown "
	"functions get a head count.") },
  { fault::missing_line_cold, "missing-line-cold", 11, 15, true,
    N_ ("It takes a line with no count for cold, so one that is unknown gets a "
	"third of its neighbors' count.") },
  { fault::missing_discriminator_cold, "missing-discriminator-cold", 13, 15,
    true,
    N_ ("It takes a discriminator with no count for cold, so a whole line's "
	"count is repeated under several.") },
  { fault::call_discriminator_lost, "call-discriminator-lost", 13, 15, true,
    N_ ("It inlines by a discriminator that it leaves out of DWARF, so each "
	"likely one gets a token instance.") },
  { fault::instance_dropped, "instance-dropped", 11, 15, true,
    N_ (
      "It drops an instance that it does not inline again, so a function that "
      "ran only inlined gets a copy.") },
  { fault::hot_call_not_inlined, "hot-call-not-inlined", 11, 16, true,
    N_ ("It inlines early only what the sampled build did, so an inlinable "
	"call gets a copy of its callee.") },
  { fault::one_is_cold, "one-is-cold", 11, 15, true,
    N_ ("It optimizes for size what has a count of 1, so that becomes 2.") },
  { fault::head_scales_function, "head-scales-function", 12, 12, true,
    N_ ("It scales a function to its head count, so that is at least 2, and at "
	"least that of a loop at the start.") },
  { fault::head_on_last_block, "head-on-last-block", 16, 16, true,
    N_ ("It puts the head count on the last block, whatever that is, so a "
	"function "
	"with other counts gets 0.") },
  { fault::gap_borrows_count, "gap-borrows-count", 16, 16, true,
    N_ (
      "It gives a block with no count that of a value which passes through it, "
      "so gaps in cold code are filled.") },
  { fault::zero_is_unknown, "zero-is-unknown", 16, 16, true,
    N_ ("It guesses where a count is 0, so that becomes 1.") },
  { fault::hot_threshold_high, "hot-threshold-high", 16, 16, false,
    N_ ("It takes for cold all but 99% of the counts, so the threshold is at "
	"most 1/10,000 of the largest, and 0 with few samples.") },
};
static_assert (std::size (faults) == size_t (fault::count));

const release &
find_release (unsigned gcc)
{
  if (gcc == mended_gcc)
    return mended_release;
  return releases[std::clamp (gcc, oldest_gcc, newest_gcc) - oldest_gcc];
}

const release &
release_reading (unsigned version, unsigned like)
{
  if (find_release (like).version == version)
    return find_release (like);
  return *std::ranges::min_element (releases, {}, [&] (const release &r) {
    return std::pair (r.version != version, abs (int (r.gcc) - int (like)));
  });
}

std::span<const fault_entry>
all_faults ()
{
  return faults;
}

bool
is_mended (fault which)
{
  return std::ranges::contains (mended_faults, which);
}

consumer::consumer (const release &gcc, bool with_hints) : m_release (&gcc)
{
  for (const fault_entry &f : faults)
    m_faults[size_t (f.id)] = f.first <= gcc.base && gcc.base <= f.last
			      && !(gcc.gcc == mended_gcc && is_mended (f.id))
			      && (with_hints || !f.needs_hint);
}

} // namespace afdo
