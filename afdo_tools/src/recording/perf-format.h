/* The numbers and layouts of perf.data.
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

#ifndef AFDO_RECORDING_PERF_FORMAT_H
#define AFDO_RECORDING_PERF_FORMAT_H

/* The kernel defines the records that it writes in <linux/perf_event.h>.
   Here are those that the perf tool adds, as described in
   tools/perf/Documentation/perf.data-file-format.txt, and those newer than
   the oldest kernel headers that we build with.  */

#include "support/cursor.h"

#include <linux/perf_event.h>

namespace afdo {

/* "PERFILE2", in the byte order of the machine that wrote it.  */
constexpr uint64_t perf_magic = 0x32454c4946524550;

/* The place of something in the file.  */

struct perf_section
{
  uint64_t offset;
  uint64_t size;
};

/* The start of a recording.  One made for a pipe has only MAGIC and SIZE.  */

struct perf_file_header
{
  uint64_t magic;
  uint64_t size;
  /* The size of an attribute and of the perf_section that locates its ids.  */
  uint64_t attr_size;
  perf_section attrs;
  perf_section data;
  perf_section event_types;
  /* A bit for each perf_feature with a perf_section after the data.  */
  uint64_t features[4];
};

enum perf_feature
{
  feature_build_id = 2,
  feature_hostname = 3,
  feature_arch = 6,
  feature_event_desc = 12,
  feature_dir_format = 24
};

enum perf_tool_record
{
  record_attr = 64,
  record_tracing_data = 66,
  record_build_id = 67,
  record_finished_round = 68,
  record_auxtrace_info = 70,
  record_auxtrace = 71,
  record_time_conv = 79,
  record_feature = 80,
  record_compressed = 81,
  record_compressed2 = 83
};

/* The kernel's record of a user call chain that it unwound after the sample.  */
constexpr uint32_t record_deferred_chain = 22;

/* The type in a record_auxtrace_info of Arm's Statistical Profiling
   Extension.  */
constexpr uint32_t auxtrace_arm_spe = 4;

/* Bits of perf_event_header::misc.  */
constexpr uint16_t misc_mmap_build_id = 1 << 14;
constexpr uint16_t misc_build_id_size = 1 << 15;

/* A bit of perf_event_attr::read_format.  */
constexpr uint64_t read_format_lost = 1 << 4;

/* A bit of perf_event_attr::branch_sample_type.  */
constexpr uint64_t branch_hw_index = 1 << 17;

/* The most bytes of a build id that perf keeps.  */
constexpr size_t perf_build_id_size = 20;

/* The pid of the kernel's mappings.  */
constexpr uint32_t kernel_pid = UINT32_MAX;

/* The start of a PERF_RECORD_MMAP2, which the path follows.  With
   misc_mmap_build_id, a build id takes the place of FILE.  */

struct mmap2_body
{
  struct file_id
  {
    uint32_t major, minor;
    uint64_t inode, generation;

    auto operator<=> (const file_id &) const = default;
  };

  uint32_t pid, tid;
  uint64_t start, size, offset;
  file_id file;
  uint32_t protection, flags;
};
static_assert (sizeof (mmap2_body) == 64);

/* The kernel's generations have 32 bits.  "afdo record" sets this bit in that of
   a file with no build id.  The rest is then its checksum, or 0 if the file could
   not be found.  */
constexpr uint64_t generation_is_checksum = uint64_t (1) << 63;

/* What the kernel appends to the path of a file that has been removed.  */
constexpr std::string_view deleted_mark = " (deleted)";

/* Return true if PATH, from a mapping, stands for memory with no file.  */

inline bool
is_anonymous (std::string_view path)
{
  for (const char *prefix : { "//anon", "/anon_hugepage", "/dev/zero", "/SYSV",
			      "[heap]", "[stack", "[anon" })
    if (path.starts_with (prefix))
      return true;
  return path.empty ();
}

/* One entry of a branch stack.  */

struct branch_entry
{
  uint64_t from;
  uint64_t to;
  uint64_t flags;

  /* Return true if the branch was speculated and then thrown away.  AMD's
     LbrExtV2 reports those.  */
  bool wrong_path () const
  {
    /* The flags are bit-fields, which follow the byte order.  */
    const int shift = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? 24 : 38;
    return (flags >> shift & 3) == 1;
  }

  /* Return true if it fell through, as in the stacks that perf makes from SPE.  */
  bool not_taken () const
  {
    return flags >> (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? 33 : 30) & 1;
  }
};

/* One record, without its size.  */

struct perf_record
{
  uint32_t type;
  uint16_t misc;
  bytes body;

  unsigned cpu_mode () const { return misc & PERF_RECORD_MISC_CPUMODE_MASK; }
  bool is_switch () const
  {
    return type == PERF_RECORD_SWITCH || type == PERF_RECORD_SWITCH_CPU_WIDE;
  }
  bool is_guest () const
  {
    return cpu_mode () == PERF_RECORD_MISC_GUEST_KERNEL
	   || cpu_mode () == PERF_RECORD_MISC_GUEST_USER;
  }
};

/* If DATA starts with a whole record, move it to RECORD and return true.  */

inline bool
take_record (bytes &data, perf_record &record)
{
  if (data.size () < sizeof (perf_event_header))
    return false;
  auto header = load<perf_event_header> (data.data ());
  if (header.size < sizeof header || header.size > data.size ())
    return false;
  record
    = { header.type, header.misc,
	bytes (data.data () + sizeof header, header.size - sizeof header) };
  data = slice (data, header.size);
  return true;
}

} // namespace afdo

#endif
