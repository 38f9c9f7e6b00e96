/* What samples say about the addresses of each binary.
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

#ifndef AFDO_COUNTS_ADDRESS_COUNTS_H
#define AFDO_COUNTS_ADDRESS_COUNTS_H

#include "support/system.h"

#include <array>

namespace afdo {

/* The far end of a branch that enters or leaves the binary.  */
constexpr uint64_t outside = UINT64_MAX;

/* The count that one sampled branch stands for where counts are inferred.  Those
   are fractions, and a profile holds integers.  */
constexpr double count_per_branch = 100;

/* The things that can be counted, and what FROM and TO mean for each.  */

enum count_kind
{
  /* A sample was taken at FROM.  TO is 0.  */
  sampled_address,
  /* The instructions from FROM up to and including the one at TO ran with
     no branch taken.  */
  executed_range,
  /* The instruction at FROM branched to TO.  */
  taken_branch,
  /* The conditional branch at FROM fell through.  TO is 0.  */
  untaken_branch,
  /* A call chain showed the call that returns to FROM running at TO.  */
  active_call,
  count_kinds
};

struct address_count
{
  uint64_t from;
  uint64_t to;
  uint64_t count;
  /* When it first happened, in nanoseconds, or 0 if that is unknown.  */
  uint64_t first_time;
};

/* A list of each kind, sorted by FROM and TO once normalize has run.  */

struct address_counts : std::array<std::vector<address_count>, count_kinds>
{
  bool is_empty () const;

  /* Move in the contents of OTHER.  If both are sorted, so is the result.  */
  void append (address_counts &&other);

  /* Sort each list and add up its repeats.  */
  void normalize ();

  /* Return the sum of the counts of KIND.  */
  uint64_t total (count_kind kind) const;

  /* Return the chance that one more observation of KIND would be of something
     not yet seen.  Good and Turing estimate that as the share seen only
     once.  */
  double unseen_share (count_kind kind) const;

  /* Return the counts of KIND whose FROM is in [START, END).  */
  std::span<const address_count> between (count_kind kind, uint64_t start,
					  uint64_t end) const;
};

/* What plain samples measure.  */

enum class sample_basis
{
  /* Time, which shows at the instruction after the one that took it.  */
  skidding_time,
  /* Time, which shows where it was taken.  */
  precise_time,
  instructions,
  branches
};

/* The counts of one file that was mapped for execution.  Its addresses are
   offsets in the file, since making link-time addresses takes the binary.
   Those of a kernel are offsets from the symbol that ends its path, and those
   of a kernel module are offsets from the start of its text.  */

struct module_counts
{
  /* Empty if the counts are for whichever binary the user names.  */
  std::string path;
  /* In hexadecimal.  Empty if the recording has none.  */
  std::string build_id;
  /* The part of the file that was mapped.  */
  uint64_t map_offset = 0;
  uint64_t map_size = 0;
  address_counts counts;
  /* The elf_file::checksum of a file with no build id, or 0 if unknown.  */
  uint64_t checksum = 0;
  /* True if what is at PATH, or has its name, is likely to be another file, and
     there is no build id or checksum to tell by.  */
  bool is_replaced = false;
  /* True if the addresses are already those of link time.  */
  bool is_linked = false;
  sample_basis basis = sample_basis::skidding_time;
  /* While we hold the very file open, a path that leads to it.  */
  std::string location;

  /* Return the build id, or else the checksum in hexadecimal, or else "".  */
  std::string build () const;

  /* Return the number of samples taken in the module.  */
  uint64_t samples () const { return counts.total (sampled_address); }

  /* Return the symbol that a kernel's offsets start from, or null if this is
     not a kernel.  */
  const char *kernel_symbol () const;
};

/* What perf starts the path of a kernel with.  */
constexpr char kernel_path[] = "[kernel.kallsyms]";

/* Sort MODULES by name, add up those that are the same file, and normalize
   their counts.  */
void normalize (std::vector<module_counts> &modules);

} // namespace afdo

#endif
