/* Building strings, and keeping foreign names harmless in them.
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

#ifndef AFDO_SUPPORT_TEXT_H
#define AFDO_SUPPORT_TEXT_H

#include "support/system.h"

#include <cstdarg>

namespace afdo {

/* Return what printf would print for FORMAT.  */
std::string format (const char *format, ...) ATTRIBUTE_PRINTF_1;
std::string vformat (const char *format, va_list args) ATTRIBUTE_PRINTF (1, 0);

/* Return DATA in lower-case hexadecimal.  */
std::string to_hex (bytes data);

/* Return PART as a percentage of WHOLE, or 0 if WHOLE is 0.  */
double percent (double part, double whole);

/* Return the directory part of PATH, with its slash; "" if it has none.  */
std::string directory_of (const std::string &path);

/* Return PATH with links resolved, or PATH itself if it does not exist.  */
std::string real_path (const std::string &path);

/* Return TEXT with \xNN in place of each byte that is in ALSO, belongs to a
   control character, or is not UTF-8.  The result is safe on a terminal.  */
std::string printable (const std::string &text, const char *also = "");

/* Return the number that all of TEXT spells, if there is one.  In BASE 16 it
   may start with "0x".  */
std::optional<uint64_t> parse_integer (std::string_view text, int base = 10);
std::optional<double> parse_real (std::string_view text);

} // namespace afdo

#endif
