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

namespace afdo {

static const char spaces[] = " \t\f";

/* Return DATA as text, without a byte order mark.  */

static std::string_view
skip_mark (bytes data)
{
  std::string_view text (reinterpret_cast<const char *> (data.data ()),
			 data.size ());
  return text.substr (text.starts_with ("\xef\xbb\xbf") ? 3 : 0);
}

/* Remove from TEXT all up to the first of STOPS, and return it.  */

static std::string_view
take_until (std::string_view &text, std::string_view stops)
{
  std::string_view part (text.begin (),
			 std::ranges::find_first_of (text, stops));
  text.remove_prefix (part.size ());
  return part;
}

/* Remove the first line from TEXT and return it without its ending.  */

static std::string_view
take_line (std::string_view &text)
{
  std::string_view line = take_until (text, "\n\r");
  text.remove_prefix (text.starts_with ("\r\n") ? 2 : !text.empty ());
  return line;
}

/* Remove the white space that starts LINE.  Return true if there is more than
   a comment after it.  */

static bool
skip_spaces (std::string_view &line)
{
  line.remove_prefix (std::min (line.find_first_not_of (spaces), line.size ()));
  return !line.empty () && line[0] != '#';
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
	  std::string (m_words[m_word]).c_str ());
  m_words.clear ();
  m_word = 0;
  while (m_words.empty () && !m_text.empty () && !m_mistake)
    {
      m_line++;
      for (std::string_view line = take_line (m_text); skip_spaces (line);)
	m_words.push_back (take_until (line, spaces));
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
  std::string_view text = m_words[m_word++];
  std::string result;
  for (size_t i = 0; i < text.size (); i++)
    {
      if (text[i] != '\\')
	result += text[i];
      else if (auto code = i + 3 < text.size () && text[i + 1] == 'x'
			     ? parse_integer (text.substr (i + 2, 2), 16)
			     : std::nullopt)
	{
	  result += char (*code);
	  i += 3;
	}
      else
	fail (_ ("a backslash must start \\xNN in '%s'"),
	      std::string (text).c_str ());
    }
  return result == "\"\"" && text == result ? "" : result;
}

uint64_t
line_reader::number (const char *what, int base)
{
  std::string text = word (what);
  if (auto value = parse_integer (text, base))
    return *value;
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
  if (!m_mistake)
    m_mistake = format ("%s:%zu: %.300s", m_name, m_line,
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
  line_reader reader ("", slice (text, 0, 1 << 16));
  return reader.next_line () ? reader.word ("") : "";
}

std::string
unknown_format (const char *name, bytes data, const char *usual)
{
  std::string start (std::from_range, slice (data, 0, 2));
  if (data.empty ())
    usual = _ ("the file is empty; make it again");
  else if (start == "\xff\xfe" || start == "\xfe\xff")
    usual = _ ("the file is in UTF-16; save it as UTF-8");
  else if (start == "\x1f\x8b" || start == "\xfd\x37" || start == "\x28\xb5")
    usual = _ ("the file is compressed; decompress it first");
  return format ("%s: %s", name, usual);
}

std::vector<std::string>
read_lines (bytes data)
{
  std::vector<std::string> lines;
  for (std::string_view text = skip_mark (data); !text.empty ();)
    if (std::string_view line = take_line (text); skip_spaces (line))
      lines.emplace_back (line.substr (0, line.find_last_not_of (spaces) + 1));
  return lines;
}

} // namespace afdo
