/* What a system call leaves as it was.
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

/* A server makes a call every few microseconds, so most of its traces run into
   one.  For the commonest calls we know which memory they write, and the rest
   stays known.  After any other, all of it is stale.  */

#include "emulator/x86/machine.h"

#include <sys/syscall.h>

namespace afdo::x86 {

/* The most bytes that are worth marking as unknown one by one.  */
static const uint64_t largest_output = 4 * page_size;

/* The size of a struct stat, and of a struct epoll_event.  */
static const uint64_t stat_size = 144, epoll_event_size = 12;

/* Make unknown the COUNT items of SIZE bytes that register POINTER points to.  */

static void
forget_output (machine &m, unsigned pointer, scalar count, uint64_t size = 1)
{
  scalar at = m.get (pointer, 8);
  m.lost |= !count.known || count.bits > largest_output / size;
  for (uint64_t left = count.bits * size, step; left && !m.lost;
       left -= step, at.bits += step)
    {
      step = std::min (left, shadow_memory::widest);
      m.store_vector (at, step, {});
    }
}

void
execute_system_call (machine &m)
{
  scalar number = m.get (rax, 4);
  switch (number.known ? number.bits : UINT64_MAX)
    {
    case SYS_read:
    case SYS_pread64:
    case SYS_recvfrom:
    case SYS_getdents64:
      forget_output (m, rsi, m.get (rdx, 8));
      break;
    case SYS_epoll_wait:
    case SYS_epoll_pwait:
      forget_output (m, rsi, m.get (rdx, 4), epoll_event_size);
      break;
    case SYS_stat:
    case SYS_fstat:
    case SYS_lstat:
      forget_output (m, rsi, { stat_size, true });
      break;
    case SYS_newfstatat:
      forget_output (m, rdx, { stat_size, true });
      break;
    case SYS_write:
    case SYS_pwrite64:
    case SYS_writev:
    case SYS_sendto:
    case SYS_sendmsg:
    case SYS_open:
    case SYS_openat:
    case SYS_close:
    case SYS_lseek:
    case SYS_access:
    case SYS_unlink:
    case SYS_fsync:
    case SYS_fdatasync:
    case SYS_socket:
    case SYS_connect:
    case SYS_shutdown:
    case SYS_setsockopt:
    case SYS_epoll_ctl:
    case SYS_brk:
    case SYS_mmap:
    case SYS_munmap:
    case SYS_mprotect:
    case SYS_getpid:
    case SYS_getppid:
    case SYS_gettid:
    case SYS_sched_yield:
      break;
    default:
      m.lost = true;
    }
  for (unsigned result : { rax, rcx, r11 })
    m.set (result, 8, {});
}

} // namespace afdo::x86
