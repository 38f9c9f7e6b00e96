/* Reading our text formats.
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

#include "support/line-reader.h"

#include "safe-ctype.h"

namespace afdo {

/* Return TEXT without a byte order mark.  */

static bytes
skip_mark (bytes text)
{
  return text.size () >= 3 && !memcmp (text.begin (), "\xef\xbb\xbf", 3)
	   ? text.slice (3)
	   : text;
}

/* Remove the first line from TEXT and return it without its ending.  */

static bytes
take_line (bytes &text)
{
  const uint8_t *end
    = std::find_if (text.begin (), text.end (),
		    [] (uint8_t c) { return c == '\n' || c == '\r'; });
  bytes line = text.slice (0, end - text.begin ());
  bool both = text.end () - end > 1 && end[0] == '\r' && end[1] == '\n';
  text = text.slice (line.size () + 1 + both);
  return line;
}

static bool
is_space (uint8_t c)
{
  return c == ' ' || c == '\t' || c == '\f';
}

line_reader::line_reader (const char *name, bytes text)
  : m_name (name), m_text (skip_mark (text))
{
}

bool
line_reader::next_line ()
{
  if (more ())
    fail (_ ("unexpected '%s' at the end of the line"),
	  m_words[m_word].c_str ());
  m_words.clear ();
  m_word = 0;
  while (m_words.empty () && !m_text.empty () && m_error.empty ())
    {
      bytes line = take_line (m_text);
      m_line++;
      const uint8_t *at = line.begin ();
      while ((at = std::find_if_not (at, line.end (), is_space)) != line.end ()
	     && *at != '#')
	{
	  const uint8_t *end = std::find_if (at, line.end (), is_space);
	  m_words.emplace_back (at, end);
	  at = end;
	}
    }
  return more ();
}

bool
line_reader::accept (const char *keyword)
{
  if (!more () || m_words[m_word] != keyword)
    return false;
  m_word++;
  return true;
}

std::string
line_reader::word (const char *what)
{
  if (!more ())
    {
      fail (_ ("expected %s before the end of the line"), what);
      return "";
    }
  const std::string &text = m_words[m_word++];
  std::string result;
  for (size_t i = 0; i < text.size (); i++)
    {
      uint64_t code;
      if (text[i] != '\\')
	result += text[i];
      else if (i + 3 < text.size () && text[i + 1] == 'x'
	       && parse_number (text.substr (i + 2, 2), code, 16))
	{
	  result += char (code);
	  i += 3;
	}
      else
	fail (_ ("a backslash must start \\xNN in '%s'"), text.c_str ());
    }
  return result == "\"\"" && text == result ? "" : result;
}

uint64_t
line_reader::number (const char *what, int base)
{
  std::string text = word (what);
  uint64_t value;
  if (parse_number (text, value, base))
    return value;
  fail (_ ("expected %s, not '%s'"), what, text.c_str ());
  return 0;
}

uint64_t
line_reader::count ()
{
  uint64_t value = number (_ ("a count"));
  if (value > max_count)
    fail (_ ("the largest count allowed is %" PRIu64), max_count);
  return value;
}

void
line_reader::fail (const char *message, ...)
{
  va_list args;
  va_start (args, message);
  if (m_error.empty ())
    m_error = format ("%s:%zu: %.300s", m_name, m_line,
		      vformat (message, args).c_str ());
  va_end (args);
}

std::string
as_word (const std::string &text)
{
  return text.empty () ? "\"\"" : printable (text, " \\#\"");
}

std::string
first_word (bytes text)
{
  line_reader reader ("", text.slice (0, 1 << 16));
  return reader.next_line () ? reader.word ("") : "";
}

std::string
unknown_format (const char *name, bytes data, const char *usual)
{
  std::string start (data.begin (), data.slice (0, 2).end ());
  if (data.empty ())
    usual = _ ("the file is empty; make it again");
  else if (start == "\xff\xfe" || start == "\xfe\xff")
    usual = _ ("the file is in UTF-16; save it as UTF-8");
  else if (start == "\x1f\x8b" || start == "\xfd\x37" || start == "\x28\xb5")
    usual = _ ("the file is compressed; decompress it first");
  return format ("%s: %s", name, usual);
}

std::vector<std::string>
read_lines (bytes text)
{
  std::vector<std::string> lines;
  for (text = skip_mark (text); !text.empty ();)
    {
      bytes line = take_line (text);
      const uint8_t *start
	= std::find_if_not (line.begin (), line.end (), is_space);
      const uint8_t *end = line.end ();
      while (end > start && is_space (end[-1]))
	end--;
      if (start != end && *start != '#')
	lines.emplace_back (start, end);
    }
  return lines;
}

} // namespace afdo
