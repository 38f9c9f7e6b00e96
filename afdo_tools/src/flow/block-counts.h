/* Turning address counts into counts of blocks and calls.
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

#ifndef AFDO_FLOW_BLOCK_COUNTS_H
#define AFDO_FLOW_BLOCK_COUNTS_H

#include "binary/select-counts.h"
#include "flow/time-model.h"

namespace afdo {

/* The kind of evidence that a binary's counts are made from.  */

enum class evidence_kind
{
  /* Ranges from branch stacks.  */
  branch_stacks,
  /* Single branches, taken and not, as from Arm SPE.  */
  single_branches,
  /* Addresses at which time was spent.  */
  plain_samples
};

/* Return the best kind of evidence in COUNTS.  */
evidence_kind best_evidence (const address_counts &counts);

/* How well counts fit the code that they are said to be from.  */

struct fit_totals
{
  /* Addresses that are, and are not, those of instructions.  */
  uint64_t aligned = 0;
  uint64_t misaligned = 0;
  /* Ranges that could, and could not, have run straight through.  */
  uint64_t possible = 0;
  uint64_t impossible = 0;

  void operator+= (const fit_totals &other);
};

/* Works out how often the blocks of a binary's functions ran.  */

class block_counter
{
public:
  block_counter (const binary &file, const binary_counts &sampled);

  evidence_kind evidence () const { return m_evidence; }

  /* Return true if the counts are estimates rather than sums of ranges.  */
  bool infers () const { return m_infers; }

  /* Return true if the binary's code can be decoded.  */
  bool decodes () const { return m_instructions; }

  /* Return the addresses whose functions have anything to count, sorted.  */
  std::vector<uint64_t> addresses () const;

  /* Return true if the counts of a function that has SAMPLES samples say more
     than that it ran.  */
  bool tells_inside (uint64_t samples) const;

  /* Learn what the hotter of FUNCTIONS say about the calls between them.  */
  void study_calls (const std::vector<function_info> &functions);

  /* Return the graph of FUNCTION, which has SAMPLES samples, with its counts,
     and add to FIT.  If they say nothing of its inside, it has only
     entries.  */
  flow_graph count (const function_info &function, uint64_t samples,
		    fit_totals &fit) const;

  /* Return the graph of FUNCTION as if each of its edges had been taken
     once.  */
  flow_graph count_once (const function_info &function) const;

  /* Stop if FIT shows that the samples are not from this build of the binary.
     With no build id, nothing else would tell.  */
  void check_fit (const fit_totals &fit) const;

private:
  void count_ranges (flow_graph &, fit_totals &) const;
  void smooth (flow_graph &) const;
  void count_single_branches (flow_graph &) const;
  void count_calls (flow_graph &) const;
  void add_indirect_calls (flow_graph &, const instruction &,
			   double count) const;

  void add_calls_through (flow_graph &, const instruction &,
			  const symbol &thunk, double count) const;
  void add_direct_call (flow_graph &, const instruction &, double count) const;

  const binary &m_binary;
  const address_counts &m_counts;
  bool m_kernel;
  bool m_verified;
  sample_basis m_basis;
  evidence_kind m_evidence;
  const instruction_set *m_instructions;
  uint64_t m_samples;
  bool m_infers;
  std::vector<call_evidence> m_calls;
  /* The retpoline and return thunks, by address.  */
  std::vector<symbol> m_thunks;
};

} // namespace afdo

#endif
