/* Groups and function order, as make and linkers take them.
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

#ifndef AFDO_VIEW_BUILD_FILES_H
#define AFDO_VIEW_BUILD_FILES_H

#include "groups/call-graph.h"

namespace afdo {

/* Return the sources of the modules of PROGRAM that import or are exported: one
   on a line, or as a fragment of a makefile.  */
std::string lto_list (const grouped_program &program);
std::string lto_makefile (const grouped_program &program);

enum class order_form
{
  /* A linker script for GNU ld.  */
  script,
  /* For gold's --section-ordering-file.  */
  sections,
  /* For lld's --symbol-ordering-file.  */
  symbols
};

/* Return an order for the functions of GRAPH, in FORM.  */
std::string order_file (const call_graph &graph, order_form form);

} // namespace afdo

#endif
