/* A directory of counts, with a file for each build.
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

#ifndef AFDO_COUNTS_COUNTS_STORE_H
#define AFDO_COUNTS_COUNTS_STORE_H

#include "counts/address-counts.h"

namespace afdo {

/* Several recorders may share one.  Any failure is a fatal error.  */

class counts_store
{
public:
  /* Make DIRECTORY if need be.  Our files there may take MOST_BYTES.  */
  counts_store (std::string directory, uint64_t most_bytes);

  /* Add in those of MODULES whose build is known, and return how many builds
     that is.  Then make room, by removing the builds that ran longest ago.  */
  size_t add (std::vector<module_counts> modules) const;

private:
  void add_build (std::vector<module_counts> modules) const;
  void make_room () const;

  std::string m_directory;
  uint64_t m_most_bytes;
};

/* Return the files of counts in and below DIRECTORY.  */
std::vector<std::string> counts_files (const std::string &directory);

} // namespace afdo

#endif
