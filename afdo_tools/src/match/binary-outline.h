/* Outlining the source of a binary.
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

#ifndef AFDO_MATCH_BINARY_OUTLINE_H
#define AFDO_MATCH_BINARY_OUTLINE_H

#include "binary/binary.h"
#include "match/outline.h"

namespace afdo {

using binary_list = std::vector<std::unique_ptr<binary>>;

/* Return the outline of the functions of FILES whose canonical names satisfy
   WANTED, and of all that is inlined in them.  */
outline outline_binaries (const binary_list &files,
			  const std::function<bool (identifier)> &wanted);

} // namespace afdo

#endif
