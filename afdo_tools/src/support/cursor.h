/* Reading and writing binary data.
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

#ifndef AFDO_SUPPORT_CURSOR_H
#define AFDO_SUPPORT_CURSOR_H

#include "support/system.h"

namespace afdo {

/* Return the T at ADDRESS, which need not be aligned.  */

template <typename T>
T
load (const uint8_t *address)
{
  T value;
  memcpy (&value, address, sizeof value);
  return value;
}

/* Append the bytes of VALUE to OUT.  */

template <typename T>
void
put (std::string &out, const T &value)
{
  out.append (reinterpret_cast<const char *> (&value), sizeof value);
}

/* A position in untrusted bytes.  A read past the end gives zeros and marks
   the cursor as failed, so a parser need only ask once, when it is done.  */

class cursor
{
public:
  /* Read DATA, whose byte order is the host's unless SWAP.  */
  explicit cursor (bytes data, bool swap = false)
    : m_at (data.data ()), m_end (m_at + data.size ()), m_swap (swap)
  {
  }

  bool failed () const { return m_failed; }
  size_t left () const { return m_end - m_at; }

  void fail ()
  {
    m_failed = true;
    m_at = m_end;
  }

  /* Step over COUNT items of SIZE bytes and return them.  */
  bytes take (uint64_t count, size_t size = 1)
  {
    size_t total;
    if (__builtin_mul_overflow (count, size, &total) || total > left ())
      {
	fail ();
	return bytes ();
      }
    m_at += total;
    return bytes (m_at - total, total);
  }

  uint8_t u8 () { return fixed<uint8_t> (); }
  uint16_t u16 () { return fixed<uint16_t> (); }
  uint32_t u32 () { return fixed<uint32_t> (); }
  uint64_t u64 () { return fixed<uint64_t> (); }

  uint64_t uleb () { return leb (false); }
  int64_t sleb () { return leb (true); }

  /* Read a string that ends with a NUL.  */
  const char *c_string ()
  {
    const void *nul = left () ? memchr (m_at, 0, left ()) : nullptr;
    if (!nul)
      {
	fail ();
	return "";
      }
    return reinterpret_cast<const char *> (
      take (static_cast<const uint8_t *> (nul) - m_at + 1).data ());
  }

private:
  template <typename T>
  T fixed ()
  {
    if (left () < sizeof (T))
      {
	fail ();
	return 0;
      }
    T value = load<T> (m_at);
    m_at += sizeof (T);
    return m_swap ? std::byteswap (value) : value;
  }

  uint64_t leb (bool is_signed)
  {
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += 7)
      {
	uint8_t byte = u8 ();
	value |= uint64_t (byte & 0x7f) << shift;
	if (byte < 0x80)
	  return is_signed && (byte & 0x40) ? value | ~uint64_t (0x7f) << shift
					    : value;
      }
    fail ();
    return 0;
  }

  const uint8_t *m_at;
  const uint8_t *m_end;
  bool m_swap;
  bool m_failed = false;
};

} // namespace afdo

#endif
