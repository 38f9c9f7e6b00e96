/* Following a stopped x86-64 thread.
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

#include "live/follower.h"
#include "live/x86/machine.h"

#include <cpuid.h>
#include <elf.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/user.h>

namespace afdo {
namespace x86 {

/* The code segment of a 64-bit program.  */
static const uint64_t long_mode_segment = 0x33;

/* The kernel's ERESTARTNOHAND: try again, unless a signal handler runs.  */
static const int64_t restart_if_unhandled = 514;

/* What a taken branch, and one that goes the other way than last time, cost
   beyond a simple instruction.  */
static const uint64_t taken_cost = 2, surprise_cost = 10;

namespace {

class interpreter : public follower
{
public:
  interpreter ();
  bool follow (pid_t tid, uint64_t budget,
	       std::vector<branch_entry> &branches) override;
  bool mend_system_call (pid_t tid) override;

private:
  struct cached_operation
  {
    operation op;
    /* The last stretch in which its bytes were checked.  */
    uint64_t stretch;
    /* Where it went last, if it is a branch.  */
    uint64_t last_target;
  };

  bool load_registers (pid_t tid);
  void load_vectors (pid_t tid);
  cached_operation *fetch ();
  bool branch (const operation &);

  machine m = {};
  uint64_t m_stretch = 0;
  /* By the low bits of their addresses.  */
  std::vector<cached_operation> m_cache;
  /* The offset of each component of the XSAVE area, or 0.  */
  uint32_t m_offsets[8] = {};
};

} // namespace

interpreter::interpreter () : m_cache (1 << 15)
{
  unsigned size, offset, unused;
  for (unsigned i = 2; i < ARRAY_SIZE (m_offsets); i++)
    if (__get_cpuid_count (0xd, i, &size, &offset, &unused, &unused) && size)
      m_offsets[i] = offset;
  m_offsets[1] = offsetof (user_fpregs_struct, xmm_space);
}

bool
interpreter::load_registers (pid_t tid)
{
  user_regs_struct r;
  if (ptrace (PTRACE_GETREGS, tid, nullptr, &r) != 0
      || r.cs != long_mode_segment)
    return false;
  const uint64_t general[]
    = { r.rax, r.rcx, r.rdx, r.rbx, r.rsp, r.rbp, r.rsi, r.rdi,
	r.r8,  r.r9,  r.r10, r.r11, r.r12, r.r13, r.r14, r.r15 };
  for (unsigned i = 0; i < ARRAY_SIZE (general); i++)
    m.set (i, 8, { general[i], true });
  m.set_flags (UINT32_MAX, r.eflags, true);
  m.rip = r.rip;
  m.segment_bases[1] = r.fs_base;
  m.segment_bases[2] = r.gs_base;
  return true;
}

void
interpreter::load_vectors (pid_t tid)
{
  uint8_t area[4096];
  iovec place = { area, sizeof area };
  bytes saved (area, ptrace (PTRACE_GETREGSET, tid, NT_X86_XSTATE, &place)
		       ? 0
		       : place.iov_len);
  /* Copy item INDEX of SIZE bytes in COMPONENT to DATA; return its mask.  */
  auto copy = [&] (unsigned component, size_t index, size_t size,
		   void *data) -> uint64_t {
    bytes item = saved.slice (m_offsets[component] + index * size, size);
    if (!m_offsets[component] || item.size () < size)
      return 0;
    memcpy (data, item.begin (), size);
    return low_bits (size);
  };
  enum
  {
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
    m.masks[i].known = copy (opmask, i, 8, &m.masks[i].bits);
}

/* Return the next instruction, or null if there is none.  */

interpreter::cached_operation *
interpreter::fetch ()
{
  cached_operation &entry = m_cache[(m.rip ^ m.rip >> 15) % m_cache.size ()];
  operation &op = entry.op;
  if (op.address == m.rip && entry.stretch == m_stretch)
    return &entry;
  /* This may be another process, or the code may have been changed.  */
  uint8_t code[ZYDIS_MAX_INSTRUCTION_LENGTH];
  size_t size = __builtin_ctzll (~m.memory.read (m.rip, code, sizeof code));
  bool same = op.address == m.rip && op.length && op.length <= size
	      && !memcmp (code, op.bytes, op.length);
  if (!same && !decode (bytes (code, size), m.rip, op))
    return nullptr;
  entry.stretch = m_stretch;
  return &entry;
}

/* Carry out OP, a branch of any kind.  Return true if it is taken.  */

bool
interpreter::branch (const operation &op)
{
  scalar target = m.get (op.operands[0]);
  if (op.category == ZYDIS_CATEGORY_CALL)
    {
      m.general[rsp] -= 8;
      m.store (m.get (rsp, 8), 8, { m.rip, true });
    }
  else if (op.category == ZYDIS_CATEGORY_RET)
    {
      uint64_t popped = op.visible ? target.bits : 0;
      target = m.load (m.get (rsp, 8), 8);
      m.general[rsp] += 8 + popped;
    }
  else if (op.category == ZYDIS_CATEGORY_COND_BR)
    {
      /* The others, such as LOOP, name a register.  */
      scalar holds
	= op.operand_count == 1
	    ? m.test (op.condition)
	    : scalar{ !m.general[rcx], op.mnemonic == ZYDIS_MNEMONIC_JRCXZ
					 && m.get (rcx, 8).known };
      m.lost |= !holds.known;
      if (!holds.bits)
	return false;
    }
  else
    m.lost |= op.mnemonic != ZYDIS_MNEMONIC_JMP;
  m.lost |= !target.known;
  m.rip = target.bits;
  return !m.lost;
}

bool
interpreter::follow (pid_t tid, uint64_t budget,
		     std::vector<branch_entry> &branches)
{
  if (!load_registers (tid))
    return false;
  load_vectors (tid);
  m.memory.reset (tid);
  m.cost = 0;
  m.lost = false;
  m_stretch++;

  /* Ticks come at even times, so stretches should take even times too: then
     slow code, where more of them start, is covered for a shorter way.  */
  for (cached_operation *next;
       !m.lost && m.cost < 2 * budget && (next = fetch ()) && !next->op.opaque;)
    {
      const operation &op = next->op;
      bool spent = m.cost++ >= budget;
      m.rip += op.length;
      ZydisInstructionCategory kind = op.category;
      if (kind == ZYDIS_CATEGORY_COND_BR || kind == ZYDIS_CATEGORY_UNCOND_BR
	  || kind == ZYDIS_CATEGORY_CALL || kind == ZYDIS_CATEGORY_RET)
	{
	  bool taken = branch (op);
	  if (kind != ZYDIS_CATEGORY_RET
	      && std::exchange (next->last_target, m.rip) != m.rip)
	    m.cost += surprise_cost;
	  if (!taken)
	    continue;
	  m.cost += taken_cost;
	  branches.push_back ({ op.address, m.rip, 0 });
	  if (spent)
	    break;
	}
      else if (!execute_integer (m, op) && !execute_vector (m, op))
	m.forget_results (op);
    }
  return true;
}

bool
interpreter::mend_system_call (pid_t tid)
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

} // namespace x86

std::unique_ptr<follower>
make_follower ()
{
  return std::make_unique<x86::interpreter> ();
}

} // namespace afdo
