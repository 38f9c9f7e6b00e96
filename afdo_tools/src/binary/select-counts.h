/* Finding a binary's counts among those of a recording.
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

#ifndef AFDO_BINARY_SELECT_COUNTS_H
#define AFDO_BINARY_SELECT_COUNTS_H

#include "binary/binary.h"
#include "counts/address-counts.h"

namespace afdo {

/* Says whether a path in a recording is that of the binary.  */
using path_matcher = std::function<bool (const std::string &)>;

/* The counts of one binary, at its link-time addresses.  */

struct binary_counts
{
  address_counts counts;
  uint64_t samples = 0;
  /* The paths that the recording has for the binary.  */
  std::vector<std::string> paths;
  /* What most of its plain samples measure.  */
  sample_basis basis = sample_basis::skidding_time;
  /* True if a build id or checksum shows that they are from this very build.  */
  bool verified = false;
  /* True for a kernel or its modules, whose code is patched as it runs.  */
  bool kernel = false;
  /* If there are no counts, the cause and the cure.  */
  std::string problem;
  /* True if that is because another build of it was recorded.  */
  bool is_other_build = false;
};

/* Return true if FILE is the build that MODULE was, false if it is not, and
   nothing if they have no build ids or checksums to compare.  */
std::optional<bool> is_same_build (const elf_file &file,
				   const module_counts &module);

/* Return the counts of FILE among MODULES, from the recording called SOURCE.
   Match by build id; failing that, by RECORDED_AS if that is set; and otherwise
   by checksum, path or name.  If FILE is only a debug file, let it find its code
   where the recording says.  */
binary_counts select_counts (binary &file,
			     const std::vector<module_counts> &modules,
			     const std::string &source,
			     const path_matcher &recorded_as);

} // namespace afdo

#endif
