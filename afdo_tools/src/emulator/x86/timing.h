/* Estimating how long x86-64 code takes.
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

/* Traces must cover equal times for their counts to be true, and code can take
   from a quarter of a cycle to hundreds for each instruction.  The model has
   what makes that difference: chains of dependent instructions, slow
   instructions, mispredicted branches and cache misses.  It need only be right
   to within a small factor, and only for phases that last longer than a trace,
   since all that one trace covers gets the same weight.  */

#ifndef AFDO_EMULATOR_X86_TIMING_H
#define AFDO_EMULATOR_X86_TIMING_H

#include "emulator/x86/machine.h"

namespace afdo::x86 {

/* The latency given to an instruction such as rdtsc, whose real one differs many
   times over between processors and hypervisors.  */
constexpr unsigned erratic_latency = 60;

/* What the model keeps about one instruction.  */

struct instruction_timing
{
  explicit instruction_timing (const operation &op);

  /* Return a copy for the same instruction at another address.  */
  instruction_timing unlearned () const
  {
    instruction_timing copy = *this;
    copy.last_target = copy.new_lines = copy.repeated_lines = copy.last_trace
      = 0;
    return copy;
  }

  /* The registers that it waits for, those of its address, and those that it
     sets, as indexes of timing_model::m_ready.  */
  std::array<uint8_t, 3> inputs;
  std::array<uint8_t, 2> address;
  std::array<uint8_t, 3> outputs;
  bool loads : 1 = false, stores : 1 = false;
  /* Whether other instructions wait for it, as if they all used its result.  */
  bool blocks : 1;
  /* In cycles, not counting a load.  */
  uint8_t latency;

  /* Where it went last, if it is a branch.  */
  uint16_t last_target = 0;
  /* If it is a load, how many of the lines of cache that it reached in new pages
     had never been seen before, and how many once; and the last trace in which
     it reached such a page.  */
  uint16_t new_lines = 0, repeated_lines = 0, last_trace = 0;
};

/* An out-of-order processor, of no particular make.  */

class timing_model
{
public:
  /* Start a trace.  What was learnt of branches and memory is kept.  */
  void start ();

  /* Return the cycles that the trace has taken.  */
  uint64_t cycles () const { return m_retired / width; }

  /* Account for the instruction with TIMING, which has just run on M.  */
  [[gnu::always_inline]] void run (instruction_timing &timing, machine &m)
  {
    uint64_t &oldest = m_window[m_count++ % m_window.size ()];
    m_issued = std::max (m_issued + 1, oldest);
    uint64_t time
      = std::max ({ m_issued, m_ready[timing.inputs[0]],
		    m_ready[timing.inputs[1]], m_ready[timing.inputs[2]] });
    uint64_t &stored = m_stores[m.accessed / 8 % m_stores.size ()];
    bool new_page = std::exchange (m_pages, m.memory.pages_used ())
		    != m.memory.pages_used ();
    if (timing.loads)
      time = std::max ({ time, stored + width * forwarding_latency,
			 std::max ({ m_issued, m_ready[timing.address[0]],
				     m_ready[timing.address[1]] })
			   + width
			       * (new_page ? far_latency (timing, m.accessed)
					   : near_latency) });
    m_done = time + width * (timing.latency + std::exchange (m.delay, 0));
    for (uint8_t output : timing.outputs)
      m_ready[output] = m_done;
    if (timing.stores)
      stored = time;
    if (timing.blocks)
      m_issued = m_done;
    oldest = m_retired = std::max (m_retired, m_done);
  }

  /* Account for that instruction, which is at ADDRESS, having been a branch
     that went to TARGET.  IS_PREDICTED if it had a choice.  */
  void branch (instruction_timing &timing, uint64_t address, uint64_t target,
	       bool is_taken, bool is_predicted)
  {
    /* A taken branch ends the fetching for half a cycle.  */
    m_issued += is_taken * width / 2;
    if (!is_predicted)
      return;
    /* Real predictors have learnt for far longer than ours, so a branch counts as
     predicted if it goes as it did last time, or last time on this path.  */
    auto distance = uint16_t (target - address);
    uint16_t &on_path
      = m_targets[(m_path ^ address % page_size) % m_targets.size ()];
    if (timing.last_target != distance && on_path != distance)
      m_issued = std::max (m_issued, m_done) + width * misprediction_latency;
    on_path = timing.last_target = distance;
    m_path = m_path << 1 ^ distance;
  }

  /* The indexes of m_ready that follow the general registers.  */
  enum
  {
    flags = general_registers,
    x87_stack,
    first_mask,
    first_vector = first_mask + 8,
    unused = first_vector + 32,
    registers
  };

private:
  /* The instructions that start in a cycle.  Times are in those slots.  */
  static constexpr uint64_t width = 4;
  /* The cycles of a load from the nearest cache, and from a recent store.  The
     latter takes from 0 to 5.  */
  static constexpr uint64_t near_latency = 4, forwarding_latency = 2;

  /* The cycles from a mispredicted branch to the right instruction.  */
  static constexpr uint64_t misprediction_latency = 16;

  uint64_t far_latency (instruction_timing &timing, uint64_t address);

  /* When the latest instruction started, had its result, and retired.  */
  uint64_t m_issued = 0, m_done = 0, m_retired = 0;
  /* When each register's value is ready, and that of the words last stored.  */
  std::array<uint64_t, registers> m_ready = {};
  std::array<uint64_t, 256> m_stores = {};
  /* When the latest instructions retired.  No more can be in flight.  */
  std::array<uint64_t, 256> m_window = {};
  size_t m_count = 0, m_pages = 0;
  uint16_t m_trace = 0;

  /* The targets of branches, by the path that led to them.  */
  uint32_t m_path = 0;
  std::array<uint16_t, 1 << 12> m_targets = {};

  /* The lines that far_latency has been asked about.  */
  struct seen_line
  {
    uint16_t tag, times;
  };
  std::array<seen_line, 1 << 15> m_lines = {};
};

} // namespace afdo::x86

#endif
