/* Names that are stored once.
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

#ifndef AFDO_SUPPORT_IDENTIFIER_H
#define AFDO_SUPPORT_IDENTIFIER_H

#include "support/system.h"

namespace afdo {

/* A name, as cheap to copy and to test for equality as a pointer.  The text
   lasts as long as the program.  Any thread may make one.  Identifiers sort
   by their text, so that no order depends on which was made first.  */

class identifier
{
public:
  /* The empty name.  */
  identifier () = default;
  explicit identifier (const char *text);
  explicit identifier (const std::string &text) : identifier (text.c_str ()) {}

  const char *c_str () const { return m_text ? m_text : ""; }
  bool empty () const { return !m_text; }

  /* Return a number that no other name has, to index a table of limit () items.
     It may differ from run to run.  */
  uint32_t number () const
  {
    return m_text ? reinterpret_cast<const uint32_t *> (m_text)[-1] : 0;
  }
  static uint32_t limit ();

  bool operator== (const identifier &) const = default;
  std::strong_ordering operator<=> (identifier other) const
  {
    return (m_text == other.m_text ? 0 : strcmp (c_str (), other.c_str ()))
	   <=> 0;
  }

private:
  const char *m_text = nullptr;
};

/* A T for every identifier, which is T () until it is set.  It takes room for
   them all, so it suits only a table of a large part of them.  */

template <typename T>
class identifier_table
{
public:
  /* The result is valid until this is next called.  */
  T &operator[] (identifier name)
  {
    if (name.number () >= m_items.size ())
      m_items.resize (identifier::limit ());
    return m_items[name.number ()];
  }

  const T &get (identifier name) const
  {
    static const T absent{};
    return name.number () < m_items.size () ? m_items[name.number ()] : absent;
  }

private:
  std::vector<T> m_items;
};

} // namespace afdo

namespace std {

template <>
struct hash<afdo::identifier>
{
  size_t operator() (afdo::identifier name) const
  {
    return hash<const void *> () (name.c_str ());
  }
};

} // namespace std

#endif
