/* Sampling with perf_event_open.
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

/* The protocol is described with perf_event_mmap_page in
   <linux/perf_event.h>.  */

#include "live/kernel-sampler.h"
#include "live/pmu-events.h"
#include "live/record-builder.h"
#include "support/input-file.h"

#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace afdo {

/* With their headers, two buffers of this size are what
   kernel.perf_event_mlock_kb allows a user by default, or nearly.  */
static const size_t ring_size = 256 << 10;

perf_event_attr
live_attr (uint32_t type, uint64_t config, uint64_t period)
{
  perf_event_attr attr = {};
  attr.size = sizeof attr;
  attr.type = type;
  attr.config = config;
  attr.sample_period = period;
  attr.sample_type = live_sample_type;
  attr.exclude_kernel = attr.exclude_hv = true;
  attr.mmap = attr.mmap2 = attr.comm = attr.comm_exec = attr.task
    = attr.sample_id_all = true;
  attr.use_clockid = true;
  attr.clockid = CLOCK_MONOTONIC;
  return attr;
}

perf_event_attr
with_branch_stack (perf_event_attr attr)
{
  attr.sample_type |= PERF_SAMPLE_BRANCH_STACK;
  attr.branch_sample_type = PERF_SAMPLE_BRANCH_ANY | PERF_SAMPLE_BRANCH_USER;
  return attr;
}

descriptor
open_event (perf_event_attr attr, pid_t pid, int cpu)
{
  return descriptor (
    syscall (SYS_perf_event_open, &attr, pid, cpu, -1, PERF_FLAG_FD_CLOEXEC));
}

/* Map the buffers of CPU through DESCRIPTOR.  Return 0 or an errno value.  */

int
kernel_sampler::map_ring (int descriptor, int cpu)
{
  size_t page = getpagesize ();
  auto map = [&] (size_t size, size_t offset) {
    return mmap (nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor,
		 offset);
  };
  /* Other recordings by this user count against the same limit.  */
  for (size_t size = ring_size; size >= page; size /= 2)
    {
      void *start = map (page + size, 0);
      if (start == MAP_FAILED)
	continue;
      ring r = { descriptor, static_cast<perf_event_mmap_page *> (start), size,
		 nullptr };
      if (m_has_trace)
	{
	  r.header->aux_offset = page + size;
	  r.header->aux_size = size;
	  void *trace = map (size, page + size);
	  if (trace == MAP_FAILED)
	    {
	      munmap (start, page + size);
	      continue;
	    }
	  r.trace = static_cast<uint8_t *> (trace);
	}
      m_rings[cpu] = r;
      return 0;
    }
  return ENOMEM;
}

/* Start the event ATTR for thread TID on CPU, and add it to OPENED.  Return 0 or
   an errno value.  */

int
kernel_sampler::open (const perf_event_attr &attr, pid_t tid, int cpu,
		      std::vector<descriptor> &opened)
{
  descriptor event = open_event (attr, tid, cpu);
  int error = errno;
  if (!event)
    if (std::optional<perf_event_attr> small = for_small_cores (attr))
      event = open_event (*small, tid, cpu);
  if (!event)
    return error;
  int number = opened.emplace_back (std::move (event)).get ();
  if (!m_rings.contains (cpu))
    return map_ring (number, cpu);
  return ioctl (number, PERF_EVENT_IOC_SET_OUTPUT, descriptor_of (cpu)) ? errno
									: 0;
}

/* Add to the preface the records that a reader of Arm SPE data needs.  */

void
kernel_sampler::describe_trace ()
{
  std::string info, conversion;
  put (info, auxtrace_arm_spe);
  put<uint32_t> (info, 0);
  /* The PMU's type, and that there is a buffer for each processor.  */
  for (uint64_t field : { m_attr.type, 1U })
    put (info, field);
  append_record (m_preface, record_auxtrace_info, 0, info);

  const perf_event_mmap_page &page = *m_rings.begin ()->second.header;
  if (!page.cap_user_time_zero)
    return;
  for (uint64_t field : std::initializer_list<uint64_t>{
	 page.time_shift, page.time_mult, page.time_zero, page.time_cycles,
	 page.time_mask })
    put (conversion, field);
  put<uint8_t> (conversion, true);
  put<uint8_t> (conversion, page.cap_user_time_short);
  append_record (m_preface, record_time_conv, 0, conversion);
}

kernel_sampler::kernel_sampler (const perf_event_attr &attr,
				const sample_target &target, bool has_trace)
  : m_attr (attr), m_has_trace (has_trace), m_is_wide (target.is_wide ())
{
  m_attr.inherit = !m_is_wide;
  m_attr.enable_on_exec = target.before_exec;
  m_attr.disabled |= target.before_exec;
  allow_many_files ();

  /* A PMU need not cover every processor, and a thread may have just ended.
     Only the processors that are online add to the allowance for buffers.  */
  std::vector<int> online = online_cpus ();
  int last_error = ESRCH;
  auto open_all = [&] (const perf_event_attr &event, pid_t tid,
		       std::vector<descriptor> &opened) {
    for (int cpu : online)
      if (int error = m_error ? 0 : open (event, tid, cpu, opened))
	(error == ENODEV || error == ENOENT || error == ESRCH ? last_error
							      : m_error)
	  = error;
  };
  if (attr.type == PERF_TYPE_SOFTWARE)
    {
      perf_event_attr anchor
	= live_attr (PERF_TYPE_SOFTWARE, PERF_COUNT_SW_DUMMY, 0);
      anchor.disabled = true;
      open_all (anchor, 0, m_anchors);
    }
  /* List the threads first, since a later one inherits its parent's events.  */
  std::vector<pid_t> threads = { -1 };
  if (!m_is_wide)
    threads.assign_range (target.processes ()
			  | std::views::transform (threads_of)
			  | std::views::join);
  for (pid_t tid : threads)
    open_all (m_attr, tid, m_events);
  if (!m_error && m_events.empty ())
    m_error = last_error;
  if (m_error)
    return;

  if (has_trace)
    describe_trace ();
  if (!target.before_exec && !attr.disabled && target.cgroup.empty ())
    for (pid_t pid : target.processes ())
      append_process (m_preface, pid, code_mappings (pid), 0);
}

kernel_sampler::~kernel_sampler ()
{
  for (const ring &r : std::views::values (m_rings))
    {
      if (r.trace)
	munmap (r.trace, r.size);
      munmap (r.header, getpagesize () + r.size);
    }
}

/* Replace the events by running ones for the whole machine, if we may.  */

bool
kernel_sampler::open_wide ()
{
  perf_event_attr attr = m_attr;
  attr.inherit = attr.enable_on_exec = attr.disabled = false;
  std::vector<descriptor> events;
  /* A processor may have gone offline.  */
  for (int cpu : cpus ())
    if (int error = open (attr, -1, cpu, events); error && error != ENODEV)
      return false;
  m_events = std::move (events);
  return true;
}

void
kernel_sampler::enable (bool on)
{
  m_enabled = on;
  /* While an event that asks for context switches exists, on or off, each one
     costs more.  Those that are not inherited can be opened afresh.  */
  if (!m_is_wide || m_anchors.empty ())
    for (const descriptor &event : m_events)
      ioctl (event.get (), on ? PERF_EVENT_IOC_ENABLE : PERF_EVENT_IOC_DISABLE,
	     0);
  else if (on)
    open_wide ();
  else
    m_events.clear ();
}

bool
kernel_sampler::widen (unsigned wakeup_events)
{
  m_attr.wakeup_events = wakeup_events;
  m_is_wide = open_wide ();
  if (m_is_wide && !m_enabled)
    enable (false);
  return m_is_wide;
}

void
append_from_ring (std::string &out, bytes buffer, uint64_t tail, uint64_t head)
{
  while (tail < head)
    {
      bytes part = slice (buffer, tail % buffer.size (), head - tail);
      out.append (reinterpret_cast<const char *> (part.data ()), part.size ());
      tail += part.size ();
    }
}

void
kernel_sampler::collect (std::string &out)
{
  out += std::exchange (m_preface, "");
  bool has_read_trace = false;
  for (const auto &[cpu, r] : m_rings)
    {
      uint64_t head = __atomic_load_n (&r.header->data_head, __ATOMIC_ACQUIRE);
      append_from_ring (out,
			bytes (reinterpret_cast<uint8_t *> (r.header)
				 + getpagesize (),
			       r.size),
			r.header->data_tail, head);
      __atomic_store_n (&r.header->data_tail, head, __ATOMIC_RELEASE);

      uint64_t tail = r.header->aux_tail;
      head = __atomic_load_n (&r.header->aux_head, __ATOMIC_ACQUIRE);
      if (!r.trace || head == tail)
	continue;
      /* The size, offset and reference; then the index, thread and
	 processor.  */
      std::string body;
      uint64_t padding = (tail - head) % 8;
      for (uint64_t field : { head - tail + padding, tail, head })
	put (body, field);
      for (int32_t field : { cpu, -1, cpu, 0 })
	put (body, field);
      append_record (out, record_auxtrace, 0, body);
      append_from_ring (out, bytes (r.trace, r.size), tail, head);
      out.append (padding, '\0');
      __atomic_store_n (&r.header->aux_tail, head, __ATOMIC_RELEASE);
      has_read_trace = true;
    }
  /* The kernel disables whichever event's trace filled a buffer.  */
  if (has_read_trace && m_enabled)
    enable (true);
}

} // namespace afdo
