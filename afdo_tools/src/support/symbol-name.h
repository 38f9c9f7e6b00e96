/* What the names of GCC's functions say.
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

#ifndef AFDO_SUPPORT_SYMBOL_NAME_H
#define AFDO_SUPPORT_SYMBOL_NAME_H

#include "support/identifier.h"

namespace afdo {

/* Return NAME as it would be written in source code, WITH_PARAMETERS or
   not.  */
std::string demangle (const char *name, bool with_parameters = true);

/* Return true if NAME has the clone suffix KIND, as "f.part.0.cold" has both
   "part" and "cold".  */
bool has_suffix (const char *name, const char *kind);

/* Return NAME without the suffixes that GCC adds after it has read the
   profile.  Others, such as ".omp_fn.1", belong to functions of their own.  */
identifier without_clone_suffixes (identifier name);

/* Return NAME up to its first dot.  */
identifier without_any_suffix (identifier name);

/* Return NAME as its declaration spells it, with no scope, template arguments
   or parameters, whether or not it is mangled.  */
std::string unqualified_name (identifier name);

/* If NAME is the complete-object or unified variant (C1, C4, D1, D4) of a
   constructor or destructor, return the base-object variant (C2, D2), which
   is the one that GCC gives the body.  Otherwise return NAME.  */
identifier base_variant (identifier name);

} // namespace afdo

#endif
