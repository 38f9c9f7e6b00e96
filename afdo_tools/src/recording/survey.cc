/* Everything in a recording except its samples.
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

#include "recording/survey.h"
#include "support/text.h"

#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <sys/utsname.h>

namespace afdo {

void
survey::add_event (bytes attr, bytes ids)
{
  events.add (attr, ids);
  const perf_event_attr &added = events.events.back ().attr;
  if (added.mmap || events.events.size () == 1)
    m_timed &= added.sample_id_all && (added.sample_type & PERF_SAMPLE_TIME);
}

record_trailer
survey::trailer_of (const perf_record &record) const
{
  uint32_t event = events.find (record);
  return event == no_index ? record_trailer ()
			   : events.events[event].parse_trailer (record.body);
}

void
survey::note_mapping (const perf_record &record, uint64_t time)
{
  cursor in (record.body);
  uint32_t pid = in.u32 ();
  in.u32 ();
  uint64_t start = in.u64 ();
  uint64_t size = std::min (in.u64 (), ~start);
  uint64_t offset = in.u64 ();
  bool executable = !(record.misc & PERF_RECORD_MISC_MMAP_DATA);
  std::string build_id;
  mmap2_body::file_id id = {};
  if (record.type == PERF_RECORD_MMAP2)
    {
      bytes file = in.take (4 + perf_build_id_size);
      if ((record.misc & misc_mmap_build_id) && !file.empty ())
	build_id = to_hex (slice (file, 4, file[0]));
      else if (!file.empty ())
	id = load<mmap2_body::file_id> (file.data ());
      /* A checksum says all that the inode would.  */
      if (id.generation & generation_is_checksum)
	id = { 0, 0, 0, id.generation };
      /* Old kernels, and perf's own records for the kernel, leave this 0.  */
      uint32_t protection = in.u32 ();
      executable &= !protection || (protection & PROT_EXEC);
      in.u32 ();
    }
  std::string path = in.c_string ();
  if (in.failed () || !executable || record.is_guest ())
    return;

  bool kernel = pid == kernel_pid;
  mapping mapped = { start, start + size, start - offset, no_index, kernel };
  if (kernel)
    {
      /* In place of an offset, the kernel's mapping has the address of the
	 symbol in its name, wherever KASLR put that.  */
      mapped.bias = mapped.start
	= path.starts_with (kernel_path) ? std::max (start, offset) : start;
      offset = size = 0;
    }
  if (is_anonymous (path))
    mapped.bias = 0;
  else
    {
      module_key key = { path, build_id, id, offset, size };
      mapped.module = m_modules.emplace (key, m_modules.size ()).first->second;
      if (id.inode)
	m_latest[path] = std::max (m_latest[path], std::pair (time, id));
    }
  if (mapped.start < mapped.end)
    maps.add ({ time, map_change::map, pid, 0, mapped });
}

/* Learn from RECORD, which says that a thread was made or renamed at TIME.  */

void
survey::note_task (const perf_record &record, uint64_t time)
{
  cursor in (record.body);
  uint32_t pid = in.u32 ();
  uint32_t parent = record.type == PERF_RECORD_FORK ? in.u32 () : pid;
  uint32_t tid = in.u32 ();
  if (tid != pid)
    m_threads[tid] = pid;
  /* On a fork, this bit means that perf made the record up for a process that
     was already running, and will list its mappings.  */
  if (record.misc & PERF_RECORD_MISC_COMM_EXEC)
    {
      if (record.type == PERF_RECORD_COMM)
	maps.add ({ time, map_change::exec, pid, 0, {} });
    }
  else if (pid != parent)
    maps.add ({ time, map_change::fork, pid, parent, {} });
}

/* Learn from RECORD, which says that a thread came on to or off a CPU.  */

void
survey::note_switch (const perf_record &record)
{
  if (!m_has_spe)
    return;
  record_trailer trailer = trailer_of (record);
  uint32_t pid = trailer.pid;
  if (record.type == PERF_RECORD_ITRACE_START)
    pid = cursor (record.body).u32 ();
  else if (record.misc & PERF_RECORD_MISC_SWITCH_OUT)
    {
      if (record.type != PERF_RECORD_SWITCH_CPU_WIDE)
	return;
      pid = cursor (record.body).u32 ();
    }
  std::vector<context_switch> &list = m_switches[trailer.cpu];
  list.insert (list.begin ()
		 + upper_index (list, trailer.time, &context_switch::time),
	       { trailer.time, pid });
}

void
survey::note_build_id (const perf_record &record)
{
  cursor in (record.body);
  in.u32 ();
  bytes id = in.take (perf_build_id_size);
  cursor extra (in.take (4));
  if (record.misc & misc_build_id_size)
    id = slice (id, 0, extra.u8 ());
  std::string path = in.c_string ();
  if (in.failed () || record.is_guest ())
    return;
  /* If perf found the kernel's file, it lists the kernel under that name.  */
  if (record.cpu_mode () == PERF_RECORD_MISC_KERNEL
      && std::string_view (lbasename (path.c_str ())).starts_with ("vmlinux"))
    path = kernel_path;
  m_build_ids[path] = to_hex (id);
}

/* Learn from RECORD, which describes or introduces trace data.  */

void
survey::note_trace (const perf_record &record)
{
  cursor in (record.body);
  if (record.type == record_auxtrace)
    {
      for (perf_event &event : events.events)
	event.samples += event.is_spe;
      return;
    }
  if (in.u32 () != auxtrace_arm_spe)
    return;
  m_has_spe = true;
  in.u32 ();
  /* The first layout starts with the PMU's type.  Later ones put a version and
     a size before it; no version is as large as a dynamic PMU's type.  */
  uint64_t type = in.u64 ();
  if (type < PERF_TYPE_MAX)
    {
      in.u64 ();
      type = in.u64 ();
    }
  for (perf_event &event : events.events)
    if (event.attr.type == type)
      {
	event.is_spe = true;
	if (!event.name.starts_with ("arm_spe"))
	  event.name = "arm_spe";
      }
}

void
survey::note_time_conversion (bytes data)
{
  cursor in (data);
  m_conversion = { in.u64 () % 64, in.u64 (), in.u64 (), in.u64 (), in.u64 () };
  in.u8 ();
  bool counter_is_short = in.u8 ();
  if (!counter_is_short)
    m_conversion.mask = UINT64_MAX;
}

void
survey::note_feature (uint64_t feature, bytes data)
{
  if (feature == feature_event_desc)
    events.set_names (data);
  else if (feature == feature_hostname)
    m_host = cursor (slice (data, sizeof (uint32_t))).c_string ();
  else if (feature == feature_build_id)
    for (perf_record record; take_record (data, record);)
      note_build_id (record);
}

void
survey::note (const perf_record &record, uint64_t position)
{
  cursor in (record.body);
  switch (record.type)
    {
    case PERF_RECORD_SAMPLE:
      {
	uint32_t event = events.find (record);
	if (event != no_index)
	  events.events[event].samples++;
	break;
      }
    case PERF_RECORD_MMAP:
    case PERF_RECORD_MMAP2:
      note_mapping (record, order (trailer_of (record).time, position));
      break;
    case PERF_RECORD_COMM:
    case PERF_RECORD_FORK:
      note_task (record, order (trailer_of (record).time, position));
      break;
    case PERF_RECORD_ITRACE_START:
    case PERF_RECORD_SWITCH:
    case PERF_RECORD_SWITCH_CPU_WIDE:
      note_switch (record);
      break;
    case PERF_RECORD_LOST:
      in.u64 ();
      add_count (lost, in.u64 ());
      break;
    case PERF_RECORD_LOST_SAMPLES:
      /* perf ends a recording with one of these that repeats the total.  */
      lost = std::max (lost, std::min (in.u64 (), max_count));
      break;
    case PERF_RECORD_THROTTLE:
      throttles++;
      break;
    case record_attr:
      {
	in.u32 ();
	uint32_t size = in.u32 ();
	if (!size)
	  size = PERF_ATTR_SIZE_VER0;
	add_event (slice (record.body, 0, size), slice (record.body, size));
	break;
      }
    case record_feature:
      note_feature (in.u64 (), slice (record.body, 8));
      break;
    case record_build_id:
      note_build_id (record);
      break;
    case record_auxtrace_info:
    case record_auxtrace:
      note_trace (record);
      break;
    case record_time_conv:
      note_time_conversion (record.body);
      break;
    default:
      break;
    }
}

void
survey::settle (uint64_t time)
{
  maps.settle (time);
}

uint32_t
survey::process_of (uint32_t tid) const
{
  auto found = m_threads.find (tid);
  return found == m_threads.end () ? tid : found->second;
}

uint32_t
survey::process_on (uint32_t cpu, uint64_t time) const
{
  auto found = m_switches.find (cpu);
  if (found == m_switches.end ())
    return no_index;
  size_t count = upper_index (found->second, time, &context_switch::time);
  return count ? found->second[count - 1].pid : no_index;
}

uint64_t
survey::ticks_to_time (uint64_t ticks) const
{
  const time_conversion &c = m_conversion;
  if (!ticks || !c.multiplier)
    return 0;
  ticks = c.cycles + ((ticks - c.cycles) & c.mask);
  uint64_t whole = ticks >> c.shift;
  uint64_t rest = ticks - (whole << c.shift);
  return c.zero + whole * c.multiplier + (rest * c.multiplier >> c.shift);
}

/* Return true if the path of KEY led to another file, or none, by the end of the
   recording.  That is when perf looks for build ids.  */

bool
survey::was_replaced (const module_key &key) const
{
  if (key.path.ends_with (deleted_mark))
    return true;
  if (!key.file.inode)
    return false;
  utsname system;
  struct stat now;
  if (uname (&system) == 0 && m_host == system.nodename
      && stat (key.path.c_str (), &now) == 0
      && now.st_dev == makedev (key.file.major, key.file.minor)
      && now.st_ino != key.file.inode
      && std::tie (now.st_ctim.tv_sec, now.st_ctim.tv_nsec)
	   < std::tie (m_end_time.tv_sec, m_end_time.tv_nsec))
    return true;
  /* The generation is 0 in the records that perf makes up.  Files on other
     devices are those of containers, and were there side by side.  */
  const mmap2_body::file_id &last = m_latest.at (key.path).second;
  if (std::tie (last.major, last.minor)
      != std::tie (key.file.major, key.file.minor))
    return stat (key.path.c_str (), &now) != 0 || now.st_ino != key.file.inode;
  return last.inode != key.file.inode
	 || (last.generation && key.file.generation
	     && last.generation != key.file.generation);
}

std::vector<module_counts>
survey::modules () const
{
  std::vector<module_counts> result (m_modules.size ());
  for (const auto &[key, index] : m_modules)
    {
      module_counts &m = result[index];
      m.path = key.path;
      if (m.path.ends_with (deleted_mark))
	m.path.resize (m.path.size () - deleted_mark.size ());
      m.build_id = key.build_id;
      m.map_offset = key.offset;
      m.map_size = key.size;
      auto listed
	= m_build_ids.find (m.kernel_symbol () ? kernel_path : key.path);
      if (key.file.generation & generation_is_checksum)
	{
	  m.checksum = key.file.generation & ~generation_is_checksum;
	  m.is_replaced = !m.checksum;
	}
      else if (m.build_id.empty ())
	{
	  m.is_replaced = was_replaced (key);
	  /* An id that is listed with the mark is that of the removed file.  */
	  if (listed != m_build_ids.end ()
	      && (!m.is_replaced || m.path != key.path))
	    {
	      m.build_id = listed->second;
	      m.is_replaced = false;
	    }
	}
      if (m.build_id.find_first_not_of ('0') == m.build_id.npos)
	m.build_id.clear ();
    }
  return result;
}

} // namespace afdo
