/* Finding out which files running processes have mapped.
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

#ifndef AFDO_LIVE_MAPPED_FILES_H
#define AFDO_LIVE_MAPPED_FILES_H

#include "counts/address-counts.h"
#include "recording/perf-format.h"
#include "support/descriptor.h"

#include <map>
#include <set>
#include <sys/stat.h>

namespace afdo {

/* A path says little: it may be a container's, and the file may since have been
   replaced.  This finds the file itself while it is still mapped.  */

class mapped_files
{
public:
  /* If HOLD, keep the files open so that they can be read later.  */
  explicit mapped_files (bool hold) : m_hold (hold) {}

  /* Put the build id or checksum of its file into each mapping in RECORDS, which
     have live_sample_type.  IS_MONOTONIC says whether their times are.  */
  void identify (std::string &records, bool is_monotonic);

  /* Give MODULES the locations of the files that we hold.  */
  void locate (std::vector<module_counts> &modules) const;

  /* The records that list build ids by path, for readers that need them.  */
  const std::string &build_ids () const { return m_build_ids; }

private:
  struct known_file
  {
    /* It has no counts.  */
    module_counts identity;
    descriptor held;
  };

  const known_file *find (const mmap2_body &, const std::string &path,
			  uint64_t time);
  const known_file *learn (const std::string &location, const std::string &path,
			   const struct statx &);

  bool m_hold;
  /* By inode, device and time of modification.  */
  std::map<std::tuple<uint64_t, uint32_t, uint32_t, uint64_t>, known_file>
    m_files;
  /* The last that was found for each file of the kernel's records.  */
  std::map<mmap2_body::file_id, const known_file *> m_last;
  std::set<std::string> m_listed;
  std::string m_build_ids;
};

} // namespace afdo

#endif
