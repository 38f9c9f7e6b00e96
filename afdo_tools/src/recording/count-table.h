/* The hash table that samples are counted in.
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

#ifndef AFDO_RECORDING_COUNT_TABLE_H
#define AFDO_RECORDING_COUNT_TABLE_H

#include "counts/address-counts.h"
#include "support/huge-buffer.h"

namespace afdo {

/* Counts keyed by a module and up to three 32-bit offsets.  One key holds a
   branch together with the range that follows it, so that each entry of a
   branch stack costs one probe.  Probes are made in batches, so that their
   slots can be fetched from memory ahead of need.  */

class count_table
{
public:
  /* An offset that is absent or in another module.  */
  static constexpr uint32_t none = UINT32_MAX;

  count_table () { allocate (1024); }
  count_table (const count_table &) = delete;
  count_table &operator= (const count_table &) = delete;

  /* Count, at TIME, something of KIND from FROM to TO in MODULE.  For a taken
     branch, END is the last instruction of the range that starts at TO.
     It counts WEIGHT times.  */
  void add (uint32_t module, count_kind kind, uint32_t from, uint32_t to,
	    uint32_t end, uint64_t time, uint64_t weight = 1)
  {
    m_batch[m_batched] = { uint64_t (module << 3 | kind) << 32 | from,
			   uint64_t (to) << 32 | end, weight, time };
    if (++m_batched == batch_size)
      flush ();
  }

  /* Append the counts to those of MODULES.  Nothing may be added after.  */
  void drain (std::vector<module_counts> &modules);

private:
  /* Free if COUNT is 0.  */
  struct slot
  {
    uint64_t high, low;
    uint64_t count;
    uint64_t first_time;
  };

  static constexpr unsigned batch_size = 256;

  size_t home (const slot &s) const
  {
    return (s.high * 0x9e3779b97f4a7c15
	    + (s.low ^ s.low >> 29) * 0xc2b2ae3d27d4eb4f)
	   >> m_shift;
  }

  void allocate (size_t size);
  void insert (const slot &s, size_t first);
  void flush ();
  void grow ();

  /* The slots are in M_STORAGE.  Their number is a power of 2, whose logarithm
     is 64 less M_SHIFT.  */
  huge_buffer m_storage{ 0 };
  slot *m_slots = nullptr;
  size_t m_size = 0;
  unsigned m_shift = 0;
  size_t m_used = 0;
  slot m_batch[batch_size] = {};
  unsigned m_batched = 0;
};

} // namespace afdo

#endif
