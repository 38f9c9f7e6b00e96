/* Writing a perf.data file.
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

#ifndef AFDO_LIVE_PERF_WRITER_H
#define AFDO_LIVE_PERF_WRITER_H

#include "recording/perf-format.h"
#include "support/output-file.h"

namespace afdo {

class perf_writer
{
public:
  /* Start the file PATH, for the event ATTR.  Like perf, let only its owner
     read it: it shows what ran, and where in memory.  */
  perf_writer (const std::string &path, const perf_event_attr &attr);

  void write (const std::string &records);

  /* Finish the file, listing BUILD_IDS, which are records of that type.  */
  void finish (const std::string &build_ids);

private:
  std::string start () const;

  output_file m_file;
  perf_event_attr m_attr;
  uint64_t m_data_size = 0;
};

} // namespace afdo

#endif
