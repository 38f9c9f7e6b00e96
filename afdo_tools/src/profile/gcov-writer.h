/* Writing profiles as GCC reads them.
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

#ifndef AFDO_PROFILE_GCOV_WRITER_H
#define AFDO_PROFILE_GCOV_WRITER_H

#include "profile/gcov-tags.h"
#include "profile/summary.h"
#include "support/output-file.h"

namespace afdo {

/* Give EMIT the profile LOWERED, encoded in VERSION, and then MEASUREMENT, which
   is packed or empty.  Before version 3, SUMMARY, files and ranks are left
   out.  */
void encode_gcov (const profile &lowered, const profile_summary &summary,
		  unsigned version, const std::string &measurement,
		  const byte_sink &emit);

} // namespace afdo

#endif
