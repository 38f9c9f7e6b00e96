/* Decoding Arm's Statistical Profiling Extension.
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

#ifndef AFDO_RECORDING_ARM_SPE_H
#define AFDO_RECORDING_ARM_SPE_H

#include "support/cursor.h"

namespace afdo {

/* One sampled operation.  Fields that its record lacks are 0.  */

struct spe_operation
{
  uint64_t pc;
  /* Where a branch went.  */
  uint64_t target;
  /* The generic timer's count.  */
  uint64_t ticks;
  /* The thread, if the kernel keeps that in CONTEXTIDR.  */
  uint32_t context;
  bool is_branch;
  bool taken;
  /* True if it was speculated and thrown away.  */
  bool abandoned;
};

/* Read the next whole record from IN into OPERATION.  Return false if there
   is none.  */
bool read_spe_operation (cursor &in, spe_operation &operation);

} // namespace afdo

#endif
