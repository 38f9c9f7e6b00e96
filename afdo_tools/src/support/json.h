/* Writing JSON.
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

#ifndef AFDO_SUPPORT_JSON_H
#define AFDO_SUPPORT_JSON_H

#include "support/system.h"

namespace afdo {

/* Builds a JSON text.  Inside an object, call key before each value.  The
   text is valid UTF-8 and is safe inside an HTML script element.  */

class json_writer
{
public:
  json_writer () = default;

  /* Print all but the end of the text on STREAM as it grows.  */
  explicit json_writer (FILE *stream) : m_stream (stream) {}

  json_writer &begin_object () { return open ('{'); }
  json_writer &end_object () { return close ('}'); }
  json_writer &begin_array () { return open ('['); }
  json_writer &end_array () { return close (']'); }

  json_writer &key (const char *name);
  json_writer &string (const std::string &value);
  json_writer &integer (int64_t value)
  {
    return literal (std::to_string (value));
  }
  json_writer &real (double value);
  json_writer &boolean (bool value)
  {
    return literal (value ? "true" : "false");
  }

  const std::string &text () const { return m_text; }

private:
  json_writer &literal (const std::string &text);
  json_writer &open (char bracket);
  json_writer &close (char bracket);

  FILE *m_stream = nullptr;
  std::string m_text;
  bool m_needs_comma = false;
};

} // namespace afdo

#endif
