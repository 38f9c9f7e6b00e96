/* Memory for tables that are read at random.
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

#ifndef AFDO_SUPPORT_HUGE_BUFFER_H
#define AFDO_SUPPORT_HUGE_BUFFER_H

#include "support/system.h"

#include <sys/mman.h>

namespace afdo {

/* Uninitialized bytes, in huge pages if the kernel allows.  That saves page
   faults and misses in the TLB.  */

class huge_buffer
{
public:
  explicit huge_buffer (size_t size)
    : m_data (static_cast<uint8_t *> (operator new (size, alignment))),
      m_size (size)
  {
    madvise (data (), size, MADV_HUGEPAGE);
  }

  uint8_t *data () const { return m_data.get (); }
  size_t size () const { return m_size; }

private:
  static constexpr std::align_val_t alignment{ 2 << 20 };

  struct deleter
  {
    void operator() (uint8_t *data) const { operator delete (data, alignment); }
  };

  std::unique_ptr<uint8_t, deleter> m_data;
  size_t m_size;
};

} // namespace afdo

#endif
