/* Decoding Arm's Statistical Profiling Extension.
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

/* A record is a list of packets, each a header and a little-endian payload.
   The Arm Architecture Reference Manual defines them in its chapter
   "Statistical Profiling Extension Sample Record Specification".  */

#include "recording/arm-spe.h"

namespace afdo {

namespace {

/* Packet headers.  Bits 5:4 of those with a payload give its size, so some
   kinds are a value under a mask.  */
enum
{
  padding = 0x00,
  end_of_record = 0x01,
  extension_mask = 0xfc,
  extension = 0x20,
  events_mask = 0xcf,
  events = 0x42,
  class_mask = 0xfc,
  operation_class = 0x48,
  branch_class = 0x4a,
  context_mask = 0xfe,
  context = 0x64,
  timestamp = 0x71,
  pc_address = 0xb0,
  target_address = 0xb1
};

/* Bits of an events packet.  */
enum
{
  retired = 1 << 1,
  not_taken = 1 << 6
};

} // namespace

/* Return the address in PAYLOAD, whose top byte holds the exception level.  */

static uint64_t
code_address (uint64_t payload)
{
  return int64_t (payload << 8) >> 8;
}

bool
read_spe_operation (cursor &in, spe_operation &operation)
{
  operation = {};
  operation.taken = true;
  while (in.left ())
    {
      unsigned header = in.u8 ();
      /* An extended header adds two bits to the index of an address or
	 counter.  */
      unsigned high_index = 0;
      if ((header & extension_mask) == extension)
	{
	  high_index = header & 3;
	  header = in.u8 ();
	}
      if (header == end_of_record)
	return true;
      if (header < extension)
	continue;

      uint64_t payload = 0;
      bytes data = in.take (1 << (header >> 4 & 3));
      for (size_t i = 0; i < data.size (); i++)
	payload |= uint64_t (data[i]) << 8 * i;
      if (in.failed () || high_index)
	continue;

      if (header == pc_address)
	operation.pc = code_address (payload);
      else if (header == target_address)
	operation.target = code_address (payload);
      else if ((header & context_mask) == context)
	operation.context = payload;
      else if ((header & class_mask) == operation_class)
	operation.is_branch = header == branch_class;
      else if ((header & events_mask) == events)
	{
	  operation.abandoned = !(payload & retired);
	  operation.taken = !(payload & not_taken);
	}
      else if (header == timestamp)
	{
	  operation.ticks = payload;
	  return true;
	}
    }
  return false;
}

} // namespace afdo
