/* Running a pass on several threads.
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

#include "support/parallel.h"
#include "support/diagnostic.h"

#include <atomic>
#include <condition_variable>
#include <list>
#include <mutex>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace afdo {

static unsigned requested_threads;

scoped_thread::scoped_thread (std::function<void ()> body)
  : m_body (std::move (body))
{
  auto run = [] (void *self) -> void * {
    static_cast<scoped_thread *> (self)->m_body ();
    return nullptr;
  };
  m_error = pthread_create (&m_thread, nullptr, run, this);
}

scoped_thread::~scoped_thread ()
{
  if (!m_error)
    pthread_join (m_thread, nullptr);
}

void
ask_for_short_slice ()
{
  /* The first version of struct sched_attr, which glibc lacks before 2.41.  */
  struct
  {
    uint32_t size, policy;
    uint64_t flags;
    int32_t nice;
    uint32_t priority;
    uint64_t runtime, deadline, period;
  } attr = {};
  if (syscall (SYS_sched_getattr, 0, &attr, sizeof attr, 0) != 0
      || attr.policy != SCHED_OTHER)
    return;
  attr.runtime = 300000;
  syscall (SYS_sched_setattr, 0, &attr, 0);
}

void
set_thread_count (unsigned count)
{
  requested_threads = count;
}

unsigned
thread_count ()
{
  static const unsigned available = [] {
    cpu_set_t set;
    return sched_getaffinity (0, sizeof set, &set) == 0
	     ? std::min (CPU_COUNT (&set), 8)
	     : 8;
  }();
  return requested_threads ? requested_threads : available;
}

void
parallel_for (size_t count, const std::function<void (unsigned, size_t)> &body,
	      const char *task)
{
  std::atomic<size_t> next (0);
  /* Threads that took one item at a time would fight over NEXT, and over the
     lines of the cache that neighboring items share.  */
  const size_t batch = 1 + count / 256 / thread_count ();
  auto work = [&] (unsigned worker) {
    for (size_t first; (first = next.fetch_add (batch)) < count;)
      {
	if (task)
	  show_progress (task, first, count);
	for (size_t i = first; i < std::min (first + batch, count); i++)
	  body (worker, i);
      }
  };
  /* If one cannot be started, the others do its share.  */
  std::list<scoped_thread> threads;
  for (unsigned i = 1; i < std::min<size_t> (thread_count (), count); i++)
    threads.emplace_back ([&work, i] { work (i); });
  work (0);
  threads.clear ();
  if (task)
    show_progress (task, count, count);
}

void
parallel_in_order (size_t count,
		   const std::function<void (unsigned, size_t)> &body,
		   const std::function<void (unsigned, size_t)> &finish)
{
  std::mutex lock;
  std::condition_variable advanced;
  size_t finished = 0;
  /* This relies on parallel_for handing out its batches in order, and going
     through each in order.  */
  parallel_for (count, [&] (unsigned worker, size_t i) {
    body (worker, i);
    std::unique_lock guard (lock);
    advanced.wait (guard, [&] { return finished == i; });
    finish (worker, i);
    finished++;
    advanced.notify_all ();
  });
}

} // namespace afdo
