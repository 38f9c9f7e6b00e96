/* The text forms of address counts.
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

#ifndef AFDO_COUNTS_COUNTS_TEXT_H
#define AFDO_COUNTS_COUNTS_TEXT_H

#include "counts/address-counts.h"

namespace afdo {

/* Return MODULES in our text form.  */
std::string counts_to_text (const std::vector<module_counts> &modules);

/* Return true if DATA starts like our text form or create_gcov's.  */
bool is_counts_text (bytes data);

/* Return the counts in TEXT, which is in either form and came from the file
   called NAME.  A mistake is a fatal error.  */
std::vector<module_counts> counts_from_text (const char *name, bytes text);

} // namespace afdo

#endif
