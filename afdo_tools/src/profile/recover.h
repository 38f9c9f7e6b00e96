/* The measurement in a profile that has only what GCC reads.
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

#ifndef AFDO_PROFILE_RECOVER_H
#define AFDO_PROFILE_RECOVER_H

#include "profile/profile.h"

namespace afdo {

/* Set the origin and the discriminators of SOURCE, which was read from VERSION of
   the gcov encoding or its text, as well as they can be guessed.  */
void guess_origin (profile &source, unsigned version);

/* Replace the hints in SOURCE with the facts that they stand for, and put it in
   order.  */
void recover_measurement (profile &source);

} // namespace afdo

#endif
