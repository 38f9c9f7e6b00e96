/* Finding the values of a thread's registers.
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

#include "emulator/x86/registers.h"

#include <asm/perf_regs.h>
#include <cpuid.h>
#include <elf.h>
#include <linux/perf_event.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/user.h>

namespace afdo::x86 {

/* The code segment of a 64-bit program.  */
static const uint64_t long_mode_segment = 0x33;

/* The kernel's ERESTARTNOHAND: try again, unless a signal handler runs.  */
static const int64_t restart_if_unhandled = 514;

/* All from RAX to the flags, and from R8 to R15.  */
const uint64_t sampled_register_mask
  = ((2 << PERF_REG_X86_FLAGS) - 1) | 0xff << PERF_REG_X86_R8;

bool
load_sampled_registers (machine &m, bytes field)
{
  cursor in (field);
  if (in.u64 () != PERF_SAMPLE_REGS_ABI_64)
    return false;
  for (unsigned number : { rax, rbx, rcx, rdx, rsi, rdi, rbp, rsp, rip })
    m.set (number, 8, { in.u64 (), true });
  m.set_flags (UINT32_MAX, in.u64 (), true);
  for (unsigned number = 8; number < 16; number++)
    m.set (number, 8, { in.u64 (), true });
  return !in.failed ();
}

scalar
find_thread_pointer (machine &m, pid_t tid)
{
  /* glibc keeps a thread's list of robust mutexes in its control block, and
     tells the kernel where.  The ABI has the block's first word point to the
     block; glibc aligns it, and has the third do so too.  */
  const uint64_t alignment = 64, largest_block = 2048;
  uint64_t list;
  size_t size;
  if (syscall (SYS_get_robust_list, tid, &list, &size) != 0)
    return {};
  for (uint64_t at = list - list % alignment; at && list - at < largest_block;
       at -= alignment)
    if (m.load ({ at, true }, 8).bits == at
	&& m.load ({ at + 16, true }, 8).bits == at)
      return { at, true };
  return {};
}

/* Return the offset of each component of the XSAVE area, or 0.  */

static std::array<uint32_t, 8>
xsave_offsets ()
{
  std::array<uint32_t, 8> offsets
    = { offsetof (user_fpregs_struct, st_space),
	offsetof (user_fpregs_struct, xmm_space) };
  unsigned size, offset, unused;
  for (unsigned i = 2; i < offsets.size (); i++)
    if (__get_cpuid_count (0xd, i, &size, &offset, &unused, &unused) && size)
      offsets[i] = offset;
  return offsets;
}

static void
load_traced_vectors (machine &m, pid_t tid)
{
  static const std::array<uint32_t, 8> offsets = xsave_offsets ();
  uint8_t area[4096];
  iovec place = { area, sizeof area };
  bytes saved (area, ptrace (PTRACE_GETREGSET, tid, NT_X86_XSTATE, &place)
		       ? 0
		       : place.iov_len);
  /* Copy item INDEX of SIZE bytes in COMPONENT to DATA; return its mask.  */
  auto copy = [&] (unsigned component, size_t index, size_t size,
		   void *data) -> uint64_t {
    bytes item = slice (saved, offsets[component] + index * size, size);
    if (!offsets[component] || item.size () < size)
      return 0;
    memcpy (data, item.data (), size);
    return low_bits (size);
  };
  enum
  {
    x87 = 0,
    sse = 1,
    ymm_high = 2,
    opmask = 5,
    zmm_high = 6,
    upper_zmm = 7
  };
  for (unsigned i = 0; i < 16; i++)
    {
      vector_value &low = m.vectors[i], &high = m.vectors[16 + i];
      low.known = copy (sse, i, 16, low.bytes)
		  | copy (ymm_high, i, 16, low.bytes + 16) << 16
		  | copy (zmm_high, i, 32, low.bytes + 32) << 32;
      high.known = copy (upper_zmm, i, 64, high.bytes);
    }
  for (unsigned i = 0; i < 8; i++)
    {
      m.masks[i].known = copy (opmask, i, 8, &m.masks[i].bits);
      if (long double value; copy (x87, i, sizeof value, &value))
	m.x87_stack[i] = value;
    }
  m.x87_control = { cursor (saved).u16 (), !saved.empty () };
}

bool
load_traced_registers (machine &m, pid_t tid)
{
  user_regs_struct r;
  if (ptrace (PTRACE_GETREGS, tid, nullptr, &r) != 0
      || r.cs != long_mode_segment)
    return false;
  unsigned number = 0;
  for (uint64_t value :
       { r.rax, r.rcx, r.rdx, r.rbx, r.rsp, r.rbp, r.rsi, r.rdi, r.r8, r.r9,
	 r.r10, r.r11, r.r12, r.r13, r.r14, r.r15, r.rip })
    m.set (number++, 8, { value, true });
  m.set_flags (UINT32_MAX, r.eflags, true);
  m.segment_bases[1] = { r.fs_base, true };
  m.segment_bases[2] = { r.gs_base, true };
  load_traced_vectors (m, tid);
  return true;
}

bool
restart_traced_call (pid_t tid)
{
  user_regs_struct r;
  if (ptrace (PTRACE_GETREGS, tid, nullptr, &r) != 0)
    return true;
  if (int64_t (r.orig_rax) < 0)
    return false;
  /* The kernel restarts most calls itself; signal(7) lists those, such as
     epoll_wait, that it does not.  A close is over even if it fails.  */
  if (int64_t (r.rax) == -EINTR && r.orig_rax != SYS_close)
    ptrace (PTRACE_POKEUSER, tid, offsetof (user, regs.rax),
	    -restart_if_unhandled);
  return true;
}

} // namespace afdo::x86
