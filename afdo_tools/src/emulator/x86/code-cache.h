/* The decoded code of the programs that are emulated.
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

#ifndef AFDO_EMULATOR_X86_CODE_CACHE_H
#define AFDO_EMULATOR_X86_CODE_CACHE_H

#include "emulator/x86/native.h"
#include "emulator/x86/timing.h"
#include "support/huge-buffer.h"

#include <memory_resource>
#include <unordered_map>

namespace afdo::x86 {

/* What is kept for inferring the way that a branch goes.  */

struct branch_history
{
  /* How often it was inferred.  */
  uint32_t inferred = 0;
  /* The chance of its being taken by the evidence of the ticks, if they give
     any; and how many ticks there had been in all when that was found.  */
  std::optional<float> chance;
  uint64_t chance_ticks = 0;
  /* If it is indirect, some of its targets in the process PID.  */
  pid_t pid = 0;
  std::vector<uint64_t> targets;
};

/* Return the handler that is most likely to serve for OP.  */
handler first_handler (const operation &op);

/* An instruction, and what has been learnt about it.  */

struct site
{
  explicit site (const operation &op)
    : site (op, first_handler (op), instruction_timing (op))
  {
  }
  site (const operation &op, handler first_try,
	const instruction_timing &timing)
    : first_try (first_try), timing (timing), op (op)
  {
  }

  /* The next instruction, if it is known and wholly in this page.  */
  site *next = nullptr;
  handler first_try;
  /* How often it was computed to be taken and not, if it is a branch.  */
  uint32_t taken = 0, untaken = 0;
  instruction_timing timing;
  operation op;
  /* Its stub, which may be null, once one has been asked for.  */
  std::optional<native_stub> stub;
  std::unique_ptr<branch_history> history;
  /* The ticks that landed on it.  If it follows a call, also those that landed
     shortly before the return, and the sum of their distances from that.  */
  uint32_t ticks = 0, callee_ticks = 0, callee_distance = 0;
  /* Whether a trace has returned to it before anything was inferred.  */
  bool is_returned_to = false;
};

struct code_page
{
  bytes contents;
  /* By their offsets.  */
  std::pmr::unordered_map<uint16_t, site> sites;
};

/* Those pages of a process that are as they are in a file, by number.  */
using code_map = std::unordered_map<uint64_t, code_page *>;

/* Pages are found by their contents, so that all the processes of one program
   share the decoding and what is learnt, wherever they have loaded it.  */

class code_cache
{
public:
  code_cache ();

  /* Return true if it is time to start afresh, with no code_map left.  */
  bool is_full () const;
  void clear ();

  /* Start on a trace of the process that has MAP and MEMORY.  IS_SAME if the
     last trace used that map, and it has not been emptied.  */
  void start (code_map &map, shadow_memory &memory, bool is_same);

  /* Return the instruction at ADDRESS, or null if there is none to be had.  */
  site *at (uint64_t address)
  {
    recent_site &recent
      = m_recent[(address ^ address >> 12) % m_recent.size ()];
    if (recent.address != address || recent.generation != m_generation
	|| !recent.found)
      recent = { address, m_generation, find (address) };
    return recent.found;
  }

  /* Likewise, given that it comes after BEFORE.  */
  site *after (site &before, uint64_t address)
  {
    if (before.next)
      return before.next;
    site *next = at (address);
    size_t offset = address % page_size;
    if (next && offset >= before.op.length
	&& offset + next->op.length <= page_size)
      before.next = next;
    return next;
  }

private:
  struct recent_site
  {
    uint64_t address, generation;
    site *found;
  };

  code_page *page_at (uint64_t address);

  site *find (uint64_t address);

  /* Keeps the instructions together in the order in which they first ran, so
     that they can be prefetched.  */
  huge_buffer m_room;
  std::pmr::monotonic_buffer_resource m_arena;
  std::unordered_map<std::string, code_page> m_pages;
  size_t m_sites = 0;
  /* Instructions by their first bytes, in case others are the same.  */
  std::array<const site *, 1 << 12> m_alike = {};
  code_map *m_map = nullptr;
  shadow_memory *m_memory = nullptr;
  /* The other pages of this trace, which may have changed by the next.  */
  code_map m_volatile;
  /* Entries of an earlier generation are void.  */
  uint64_t m_generation = 1;
  std::array<recent_site, 1 << 12> m_recent = {};
};

} // namespace afdo::x86

#endif
