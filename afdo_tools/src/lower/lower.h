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

#ifndef AFDO_LOWER_LOWER_H
#define AFDO_LOWER_LOWER_H

#include "profile/summary.h"
#include "support/output-file.h"

namespace afdo {

/* What a compiler could not be told.  */

struct lowering_losses
{
  /* Functions that could not be told from a hotter one of the same name.  */
  size_t namesakes = 0;
  bool discriminators = false;
  /* Functions that ran, but for which it can use no profile.  */
  std::set<identifier> unusable;
};

/* Give EMIT the file for TARGET that holds SOURCE, which is left lowered.  */
lowering_losses encode_profile (profile &source, const consumer &target,
				const byte_sink &emit);

/* Return the count from which TARGET takes code for hot, given the plain SUMMARY
   of a profile and its ORIGIN.  */
uint64_t hot_threshold (profile_summary summary, const profile_origin &origin,
			const consumer &target);

} // namespace afdo

#endif
