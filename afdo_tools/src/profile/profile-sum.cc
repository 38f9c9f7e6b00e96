/* Adding up many profiles, on one scale.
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

/* Counts from one kind of samples add up as they are.  Those from different kinds
   have no common unit, so they are scaled up until the average run of each kind
   has the same total.  Where the kind is not known, nothing is scaled.  */

#include "profile/profile-sum.h"
#include "counts/address-counts.h"

namespace afdo {

/* A pass over this many times an input's functions costs about as much as
   building its tree.  */
static const size_t most_passed = 16;

static const unsigned stacks = 1U << branch_stack_samples,
		      thin_stacks = 1U << thin_stack_samples;

void
profile_sum::add (profile_source &&source, long double weight, bool is_scaled)
{
  unsigned kinds = 0;
  for (unsigned kind = 0; kind < sample_kinds && !is_scaled; kind++)
    kinds |= unsigned (source.origin ().samples[kind] != 0) << kind;
  auto &[parts, total, runs] = m_groups[kinds];
  add_count (total, source.total ());
  add_count (runs, std::max<uint64_t> (source.origin ().runs, 1));
  if (parts.empty ()
      || parts.back ().functions.size () > most_passed * source.functions ())
    parts.emplace_back ();
  std::move (source).add_to (parts.back (), weight);
  while (parts.size () > 1
	 && parts.end ()[-2].functions.size ()
	      <= 2 * parts.back ().functions.size ())
    {
      merge_into (parts.end ()[-2], std::move (parts.back ()));
      parts.pop_back ();
    }
}

void
profile_sum::add (profile_sum &&other)
{
  for (auto &[kinds, more] : other.m_groups)
    {
      group &own = m_groups[kinds];
      own.parts.append_range (more.parts | std::views::as_rvalue);
      add_count (own.total, more.total);
      add_count (own.runs, more.runs);
    }
}

profile
profile_sum::finish () &&
{
  /* Thin stacks and others do have a common unit, and make one family.  */
  auto family_of = [] (unsigned kinds) {
    return kinds & thin_stacks ? (kinds & ~thin_stacks) | stacks : kinds;
  };
  bool has_thin = m_groups.contains (thin_stacks)
		  || m_groups.contains (thin_stacks | stacks);
  auto unit_of = [&] (unsigned kinds) {
    return has_thin && kinds == stacks ? count_per_branch : 1.0L;
  };
  struct family
  {
    long double total = 0, runs = 0;
    long double mean () const { return total / runs; }
  };
  std::map<unsigned, family> families;
  for (const auto &[kinds, own] : m_groups)
    if (kinds && own.total)
      {
	families[family_of (kinds)].total += own.total * unit_of (kinds);
	families[family_of (kinds)].runs += own.runs;
      }
  long double largest = 0;
  for (const family &f : std::views::values (families))
    largest = std::max (largest, f.mean ());

  profile result;
  for (auto &[kinds, own] : m_groups)
    {
      profile sum;
      for (profile &part : own.parts)
	merge_into (sum, std::move (part));
      long double factor = unit_of (kinds);
      if (kinds && own.total)
	factor *= largest / families[family_of (kinds)].mean ();
      if (factor != 1)
	for (function_profile &function : sum.functions)
	  scale (function, factor);
      merge_into (result, std::move (sum));
    }
  reconcile (result);
  return result;
}

} // namespace afdo
