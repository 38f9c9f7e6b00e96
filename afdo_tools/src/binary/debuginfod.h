/* Fetching files by build id from debuginfod servers.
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

#ifndef AFDO_BINARY_DEBUGINFOD_H
#define AFDO_BINARY_DEBUGINFOD_H

#include "support/system.h"

namespace afdo {

/* Stop now unless there is a client library, and a server for it to ask.  */
void check_debuginfod ();

/* Each returns the path of a local copy of a file of the build BUILD_ID, or ""
   if no server has it.  */
std::string fetch_debug_file (const std::string &build_id);
std::string fetch_binary (const std::string &build_id);

} // namespace afdo

#endif
