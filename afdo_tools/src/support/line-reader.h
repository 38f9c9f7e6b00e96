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

#ifndef AFDO_SUPPORT_LINE_READER_H
#define AFDO_SUPPORT_LINE_READER_H

#include "support/text.h"

namespace afdo {

/* Splits a text file into lines of words.  Blank lines, comments from '#',
   the amount of white space, carriage returns and a UTF-8 byte order mark
   make no difference.  The first mistake ends the reading.  */

class line_reader
{
public:
  /* Read TEXT, from the file called NAME.  */
  line_reader (const char *name, bytes text);

  /* Move to the next line that has words.  Return false at the end of the
     file, or after a mistake.  */
  bool next_line ();

  /* Return true if the line has words left.  */
  bool more () const { return m_word < m_words.size () && !m_mistake; }

  /* Step over the next word and return true if it is KEYWORD.  */
  bool accept (const char *keyword);

  /* Return the next word, undoing as_word.  WHAT says what it should be.  */
  std::string word (const char *what);

  /* Return the next word as a number in BASE.  */
  uint64_t number (const char *what, int base = 10);

  /* Return the next word as a count.  */
  uint64_t count ();

  /* Note a mistake on the current line.  */
  void fail (const char *format, ...) ATTRIBUTE_PRINTF_2;

  /* Return VALUE, or else the first mistake, as "FILE:LINE: message".  */
  template <typename T>
  or_error<T> finish (T value) const
  {
    if (m_mistake)
      return std::unexpected (*m_mistake);
    return value;
  }

private:
  const char *m_name;
  std::string_view m_text;
  size_t m_line = 0;
  std::vector<std::string_view> m_words;
  size_t m_word = 0;
  std::optional<std::string> m_mistake;
};

/* Return TEXT spelt as one word.  */
std::string as_word (const std::string &text);

/* Return the first word of TEXT, without reading far.  */
std::string first_word (bytes text);

/* Return the message for the file NAME, whose contents DATA are in no format
   that we know.  That is USUAL unless there is a likelier cause.  */
std::string unknown_format (const char *name, bytes data, const char *usual);

/* Return the lines of TEXT that are not blank or comments, trimmed.  */
std::vector<std::string> read_lines (bytes text);

} // namespace afdo

#endif
