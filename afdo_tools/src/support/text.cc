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

#include "support/text.h"

#include <charconv>
#include <cmath>

namespace afdo {

/* Take over TEXT, which came from malloc.  */

static std::string
adopt (char *text)
{
  std::string result (text);
  free (text);
  return result;
}

std::string
vformat (const char *format, va_list args)
{
  /* libiberty's xvasprintf does not know all of C99's conversions.  */
  char *text;
  if (vasprintf (&text, format, args) < 0)
    xmalloc_failed (strlen (format));
  return adopt (text);
}

std::string
format (const char *format, ...)
{
  va_list args;
  va_start (args, format);
  std::string result = vformat (format, args);
  va_end (args);
  return result;
}

std::string
to_hex (bytes data)
{
  std::string result;
  for (uint8_t byte : data)
    result += format ("%02x", byte);
  return result;
}

double
percent (double part, double whole)
{
  return whole > 0 ? 100 * part / whole : 0;
}

std::string
directory_of (const std::string &path)
{
  return std::string (path.c_str (), lbasename (path.c_str ()));
}

std::string
real_path (const std::string &path)
{
  return adopt (lrealpath (path.c_str ()));
}

/* Return the length of the UTF-8 character at TEXT, or 0 if it is invalid
   or a control character.  */

static size_t
graphic_length (const unsigned char *text)
{
  if (text[0] < 0x80)
    return text[0] >= ' ' && text[0] != 0x7f;
  if (text[0] < 0xc2 || text[0] > 0xf4)
    return 0;
  size_t length = text[0] < 0xe0 ? 2 : text[0] < 0xf0 ? 3 : 4;
  uint32_t code = text[0] & (0x7f >> length);
  for (size_t i = 1; i < length; i++)
    {
      if ((text[i] & 0xc0) != 0x80)
	return 0;
      code = code << 6 | (text[i] & 0x3f);
    }
  static const uint32_t lowest[] = { 0xa0, 0x800, 0x10000 };
  bool surrogate = code >= 0xd800 && code < 0xe000;
  return code >= lowest[length - 2] && code < 0x110000 && !surrogate ? length
								     : 0;
}

std::string
printable (const std::string &text, const char *also)
{
  auto *data = reinterpret_cast<const unsigned char *> (text.c_str ());
  std::string result;
  result.reserve (text.size ());
  for (size_t i = 0; i < text.size ();)
    {
      size_t length = graphic_length (data + i);
      if (length == 0 || strchr (also, data[i]))
	result += format ("\\x%02x", data[i++]);
      else
	{
	  result.append (text, i, length);
	  i += length;
	}
    }
  return result;
}

std::optional<uint64_t>
parse_integer (std::string_view text, int base)
{
  if (base == 16 && (text.starts_with ("0x") || text.starts_with ("0X")))
    text.remove_prefix (2);
  uint64_t value;
  auto [end, error] = std::from_chars (text.begin (), text.end (), value, base);
  if (error != std::errc () || end != text.end ())
    return {};
  return value;
}

std::optional<double>
parse_real (std::string_view text)
{
  double value;
  auto [end, error] = std::from_chars (text.begin (), text.end (), value);
  if (error != std::errc () || end != text.end () || !std::isfinite (value))
    return {};
  return value;
}

} // namespace afdo
