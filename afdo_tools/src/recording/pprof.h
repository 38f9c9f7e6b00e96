/* Reading the CPU profiles of pprof.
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

#ifndef AFDO_RECORDING_PPROF_H
#define AFDO_RECORDING_PPROF_H

#include "recording/recording.h"

namespace afdo {

/* Return true if DATA, which may be gzipped, starts like a pprof file.  */
bool is_pprof (bytes data);

/* Return the samples in DATA, the pprof file called NAME.  */
or_error<recording> read_pprof (const char *name, bytes data);

} // namespace afdo

#endif
