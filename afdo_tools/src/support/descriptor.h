/* File descriptors that close themselves.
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

#ifndef AFDO_SUPPORT_DESCRIPTOR_H
#define AFDO_SUPPORT_DESCRIPTOR_H

#include "support/system.h"

#include <unistd.h>

namespace afdo {

/* An open file, or none.  */

class descriptor
{
public:
  descriptor () = default;
  /* Take over NUMBER, which is negative for none.  */
  explicit descriptor (int number) : m_number (number) {}
  descriptor (descriptor &&other) noexcept
    : m_number (std::exchange (other.m_number, -1))
  {
  }
  descriptor &operator= (descriptor other) noexcept
  {
    std::swap (m_number, other.m_number);
    return *this;
  }
  ~descriptor ()
  {
    if (m_number >= 0)
      close (m_number);
  }

  explicit operator bool () const { return m_number >= 0; }
  int get () const { return m_number; }

private:
  int m_number = -1;
};

} // namespace afdo

#endif
