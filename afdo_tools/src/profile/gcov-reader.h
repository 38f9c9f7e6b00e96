/* Reading profiles in GCC's encoding.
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

#ifndef AFDO_PROFILE_GCOV_READER_H
#define AFDO_PROFILE_GCOV_READER_H

#include "profile/gcov-tags.h"
#include "profile/profile.h"

namespace afdo {

/* Return true if DATA starts like a gcov data file of either byte order.  */
bool is_gcov_data (bytes data);

/* Return the message for an encoded profile that makes no sense.  */
std::unexpected<std::string> damaged_profile ();

/* Return the measurement that is packed in the file DATA, which is empty if
   there is none.  */
or_error<bytes> find_measurement (bytes data);

/* Return what GCC reads from the file DATA, hints and all.  */
or_error<profile> read_gcov (bytes data);

} // namespace afdo

#endif
