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

#include "support/json.h"
#include "support/text.h"

namespace afdo {

json_writer &
json_writer::literal (const std::string &text)
{
  if (m_stream && m_text.size () >= BUFSIZ)
    {
      fputs (m_text.c_str (), m_stream);
      m_text.clear ();
    }
  if (m_needs_comma)
    m_text += ',';
  m_text += text;
  m_needs_comma = true;
  return *this;
}

json_writer &
json_writer::open (char bracket)
{
  literal (std::string (1, bracket));
  m_needs_comma = false;
  return *this;
}

json_writer &
json_writer::close (char bracket)
{
  m_text += bracket;
  m_needs_comma = true;
  return *this;
}

json_writer &
json_writer::key (const char *name)
{
  literal ("\"");
  m_text.append (name).append ("\":");
  m_needs_comma = false;
  return *this;
}

json_writer &
json_writer::string (const std::string &value)
{
  literal ("\"");
  for (char c : printable (value))
    if (c == '"' || c == '\\')
      m_text.append (1, '\\').append (1, c);
    else if (c == '<')
      m_text += "\\u003c";
    else
      m_text += c;
  m_text += '"';
  return *this;
}

json_writer &
json_writer::real (double value)
{
  return literal (format ("%.6g", value));
}

} // namespace afdo
