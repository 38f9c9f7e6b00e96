/* Sharing the rows of a line table among functions.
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

#ifndef AFDO_DEBUGINFO_FUNCTION_ROWS_H
#define AFDO_DEBUGINFO_FUNCTION_ROWS_H

#include "debuginfo/line-table.h"

namespace afdo {

/* Give FUNCTIONS, which are of one unit, their rows from its TABLE, and drop
   those that have none.  CODE is the file that has their code.  Return false if
   the table is damaged.  LINES is working space, which is best used again.  */
bool assign_rows (std::vector<function_info> &functions, line_table &table,
		  const elf_file &code, line_rows &lines);

} // namespace afdo

#endif
