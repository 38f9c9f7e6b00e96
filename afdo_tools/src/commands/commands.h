/* The commands of afdo.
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

#ifndef AFDO_COMMANDS_COMMANDS_H
#define AFDO_COMMANDS_COMMANDS_H

#include "commands/options.h"

namespace afdo {

/* Each of these ends by calling finish.  */

[[noreturn]] void create_command (const invocation &);
[[noreturn]] void record_command (const invocation &);
[[noreturn]] void reduce_command (const invocation &);
[[noreturn]] void show_command (const invocation &);
[[noreturn]] void merge_command (const invocation &);
[[noreturn]] void diff_command (const invocation &);
[[noreturn]] void match_command (const invocation &);
[[noreturn]] void groups_command (const invocation &);
void flags_command (const invocation &);
void faults_command (const invocation &);

} // namespace afdo

#endif
