/* From a measurement to the file that a compiler reads.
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

/* This is the one place that asks which release will read a profile, and it asks
   only for the faults in profile/release.cc.  Nothing done here has to be undone,
   since the file also holds the measurement, packed where GCC does not look.  */

#include "lower/passes.h"
#include "profile/gcov-writer.h"
#include "profile/packed.h"
#include "support/parallel.h"
#include "support/timer.h"

#include <atomic>

namespace afdo {

/* Instrumented profiles make hot what is within this factor of the largest
   count: GCC's default for --param hot-bb-count-fraction.  */
static const uint64_t hot_fraction = 10000;

/* Where a few loops hold most of the total, the plain rows of SUMMARY would have
   TARGET optimize for size much that matters.  A 1 may stand for 0.  But if ORIGIN is
   sparse, nothing is known to be cold.  */

static void
lower_summary (profile_summary &summary, const profile_origin &origin,
	       const consumer &target)
{
  if (target.has_fault (fault::hot_threshold_high) && summary.total)
    for (summary_row &r : summary.rows)
      if (r.cutoff >= hot_cutoff)
	r.min_count = origin.is_sparse ()
			? 0
			: std::max (least_hot_count,
				    std::min (r.min_count,
					      summary.largest / hot_fraction));
}

uint64_t
hot_threshold (profile_summary summary, const profile_origin &origin,
	       const consumer &target)
{
  lower_summary (summary, origin, target);
  return target.format ().version >= 3 ? summary.hot_threshold ()
				       : least_hot_count;
}

static void
drop_call_targets (instance &body)
{
  for (position &p : body.positions)
    p.targets.clear ();
}

/* Change RESULT into what TARGET should read.  */

static lowering_losses
lower (profile &result, const consumer &target)
{
  std::vector<function_profile> &functions = result.functions;
  std::set<identifier> unusable = remove_unusable (result, target);
  std::vector<renamer> renamers (thread_count (), renamer (target));
  std::atomic<bool> lost_discriminators = false;
  parallel_for (functions.size (), [&] (unsigned worker, size_t i) {
    settle_unknown_positions (functions[i], target);
    renamers[worker](functions[i]);
    if (renumber (functions[i], target))
      lost_discriminators = true;
  });
  if (target.has_fault (fault::empty_function_cold))
    std::erase_if (functions, [] (const function_profile &f) {
      return f.body.is_empty ();
    });
  size_t lost_namesakes = separate_namesakes (result, target);

  add_copies (result, target);
  parallel_for (functions.size (), [&] (unsigned, size_t i) {
    adjust_counts (functions[i], target);
    if (target.has_fault (fault::call_discriminator_lost))
      for_each_instance (functions[i].body, guess_call_discriminators);
    if (target.has_fault (fault::call_targets_crash))
      for_each_instance (functions[i].body, drop_call_targets);
  });
  return { lost_namesakes, lost_discriminators, unusable };
}

lowering_losses
encode_profile (profile &source, const consumer &target, const byte_sink &emit)
{
  std::optional<phase_timer> timer (_ ("pack the measurement"));
  std::string measurement = pack_profile (source, target.format ().gcc);

  timer.emplace (_ ("lower the profile"));
  lowering_losses losses = lower (source, target);
  profile_summary summary;
  if (target.format ().version >= 3)
    {
      summary = profile_summary (source);
      lower_summary (summary, source.origin, target);

      if (target.has_fault (fault::absent_function_cold))
	add_absent_functions (source, summary.hot_threshold ());
    }

  timer.emplace (_ ("write the profile"));
  encode_gcov (source, summary, target.format ().version, measurement, emit);
  return losses;
}

} // namespace afdo
