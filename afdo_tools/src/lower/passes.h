/* The steps of lowering.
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

#ifndef AFDO_LOWER_PASSES_H
#define AFDO_LOWER_PASSES_H

#include "lower/lower.h"

namespace afdo {

/* GCC 11 to 15 optimize for size what has a smaller count than this.  */
constexpr uint64_t least_hot_count = 2;

/* names.cc */

/* Gives functions and what is inlined in them the names that a compiler looks
   them up by.  Each thread needs its own.  */

class renamer
{
public:
  explicit renamer (const consumer &target) : m_target (&target) {}
  void operator() (function_profile &);

private:
  identifier callee_name (identifier);

  const consumer *m_target;
  identifier_table<identifier> m_known;
};

/* Remove the functions of RESULT that no profile can serve, and return their
   names.  */
std::set<identifier> remove_unusable (profile &result, const consumer &target);

/* Leave in RESULT one record for each name, in order, and return how many
   functions had to go.  */
size_t separate_namesakes (profile &result, const consumer &target);

/* discriminators.cc */

/* Give FUNCTION keys that TARGET can use.  Return true if that loses any.  */
bool renumber (function_profile &function, const consumer &target);

/* Announce the calls that are inlined in BODY under each discriminator that they
   could have.  */
void guess_call_discriminators (instance &body);

/* copies.cc */

/* Add to RESULT the copies of instances that TARGET needs.  */
void add_copies (profile &result, const consumer &target);

/* counts.cc */

/* Remove the unknown positions of FUNCTION, or else estimate them.  */
void settle_unknown_positions (function_profile &function,
			       const consumer &target);

/* Give RESULT a head count for each of its aliases and unknown functions.  HOT is
   the hot threshold.  */
void add_absent_functions (profile &result, uint64_t hot);

/* Adjust the counts of FUNCTION for what TARGET makes of the head and the smallest.  */
void adjust_counts (function_profile &function, const consumer &target);

} // namespace afdo

#endif
