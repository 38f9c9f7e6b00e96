/* The profile of a whole binary.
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

#ifndef AFDO_ATTRIBUTE_BINARY_PROFILE_H
#define AFDO_ATTRIBUTE_BINARY_PROFILE_H

#include "flow/block-counts.h"
#include "profile/assemble.h"

namespace afdo {

/* A binary's functions with their counts, and how that went.  */

struct binary_profile
{
  std::vector<compiled_function> functions;
  /* The rest, if there are too few samples to say that they are cold.  */
  std::vector<identifier> unknown;
  evidence_kind evidence = evidence_kind::plain_samples;
  sample_kind kind = plain_samples;
  /* False if the code could not be decoded, so that counts are raw.  */
  bool decoded = false;
  /* The samples that were taken in FUNCTIONS.  */
  uint64_t samples = 0;
  fit_totals fit;
};

/* Return FILE as an origin has it, given a PATH that it is known by.  */
profiled_binary describe_binary (const binary &file, const std::string &path);

/* Return what is known of FUNCTION without any counts.  */
compiled_function describe_function (const function_info &function);

/* Mark those of FUNCTIONS whose names other functions in SYMBOLS have too.  */
void find_namesakes (std::vector<compiled_function> &functions,
		     const symbol_table &symbols);

/* Return the profile of FILE, given its counts in SAMPLED.  It is a fatal
   error if they cannot be from this build.  */
binary_profile profile_binary (const binary &file,
			       const binary_counts &sampled);

} // namespace afdo

#endif
