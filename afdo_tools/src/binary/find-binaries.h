/* Choosing the binaries of a recording that are worth a profile.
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

#ifndef AFDO_BINARY_FIND_BINARIES_H
#define AFDO_BINARY_FIND_BINARIES_H

#include "binary/binary.h"
#include "counts/address-counts.h"

namespace afdo {

struct binary_choice
{
  /* If there are any, take just the binaries below these directories.  */
  std::vector<std::string> under;
  /* Otherwise, whether to take all that have debug information.  */
  bool everything = false;
  /* Otherwise, the program that was started, which may be only a wrapper.  */
  std::string program;
};

/* Return the binaries among MODULES that CHOICE asks for and that have debug
   information, the most sampled first.  Each is the build that was recorded.
   If there is none, set NEAREST to the best that lacks debug information.  */
std::vector<std::unique_ptr<binary>>
find_binaries (const std::vector<module_counts> &modules,
	       const binary_choice &choice, const debug_search &search,
	       std::unique_ptr<binary> &nearest);

} // namespace afdo

#endif
