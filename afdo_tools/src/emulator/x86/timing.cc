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

#include "emulator/x86/timing.h"

#include <cmath>

namespace afdo::x86 {

/* The cycles of a load from main memory.  */
static const double memory_latency = 500;

/* An instruction that is at least this slow is not pipelined.  */
static const unsigned blocking_latency = 20;

/* Return the latency of the instruction NAME of KIND, in round figures for
   recent processors.  */

static unsigned
latency_of (std::string_view name, unit kind)
{
  /* This is the part of a system call in which a tick waits to be delivered,
     and so lands in the program.  */
  if (kind == unit::system_call)
    return 200;
  if (kind == unit::opaque || name.starts_with ("rd") || name == "pause"
      || name == "cpuid" || name == "mfence")
    return erratic_latency;
  if (name == "lfence" || name == "fprem" || name == "fnstsw")
    return blocking_latency;
  if (name.contains ("div") || name.contains ("sqrt")
      || name.contains ("gather") || name.contains ("scatter")
      || name.contains ("str"))
    return 14;
  if (name.contains ("mov") || name == "fxch")
    return name.starts_with ("cmov");
  if (kind == unit::x87)
    return 5;
  if (kind == unit::vector)
    return name.starts_with ('p') || name.starts_with ("vp")
	       || name.starts_with ('k')
	     ? 2
	     : 3;
  return name.contains ("mul") || name.contains ("cnt") || name == "crc32" ? 3
									   : 1;
}

static unsigned
latency_of (const operation &op)
{
  if (op.locked || (op.repeats && op.category == ZYDIS_CATEGORY_STRINGOP)
      || (op.mnemonic == ZYDIS_MNEMONIC_XCHG
	  && op.operands[0].kind == operand::memory))
    return blocking_latency;
  static std::array<std::optional<uint8_t>, ZYDIS_MNEMONIC_MAX_VALUE + 1> known;
  std::optional<uint8_t> &latency = known[op.mnemonic];
  if (!latency)
    latency = latency_of (ZydisMnemonicGetString (op.mnemonic), op.unit);
  return *latency;
}

instruction_timing::instruction_timing (const operation &op)
  : inputs ({ no_register, no_register, no_register }),
    address ({ no_register, no_register }),
    outputs (
      { timing_model::unused, timing_model::unused, timing_model::unused }),
    blocks (latency_of (op) >= blocking_latency), latency (latency_of (op))
{
  size_t read = 0, written = 0;
  auto note = [&] (uint8_t index, bool is_read, bool is_written) {
    /* Pushes and pops keep track of the stack pointer at no cost.  */
    if (is_read && index != rsp && read < inputs.size ())
      inputs[read++] = index;
    if (is_written && index != rsp && written < outputs.size ())
      outputs[written++] = index;
  };
  /* The idioms for zero wait for nothing.  */
  const operand *last = &op.operands[std::max (op.visible - 1, 1)];
  bool clears = last->kind == last[-1].kind && last->number == last[-1].number
		&& strstr (ZydisMnemonicGetString (op.mnemonic), "xor");
  for (const operand &o : op.all_operands ())
    if (o.kind == operand::general || o.kind == operand::high_byte)
      note (o.number, o.read && !clears, o.written);
    else if (o.kind == operand::vector)
      note (timing_model::first_vector + o.number, o.read && !clears,
	    o.written);
    else if (o.kind == operand::mask)
      note (timing_model::first_mask + o.number, o.read, o.written);
    else if (o.kind == operand::memory && o.read)
      {
	address = { o.number, o.index };
	loads = true;
	stores |= o.written;
      }
    else if (o.kind == operand::memory)
      {
	note (o.number, true, false);
	note (o.index, o.index != no_register, false);
	stores |= o.written;
      }
    else if (o.kind == operand::elements)
      loads = o.read;
  if (op.unit == unit::x87)
    note (timing_model::x87_stack, !loads || op.operands[0].read, true);
  note (timing_model::flags, op.flags_tested, op.flags_changed);
}

void
timing_model::start ()
{
  m_issued = m_retired = m_pages = 0;
  m_ready = {};
  m_stores = {};
  m_window = {};
  m_trace++;
}

/* Return the latency of the load with TIMING from ADDRESS, which is the first
   of this trace in its page.

   We cannot see what is in the cache, but can tell how much memory the
   instruction ranges over: among N lines drawn at random from L, about
   N * N / 2L are repeats.  Latency grows about as the square root of that.  */

uint64_t
timing_model::far_latency (instruction_timing &timing, uint64_t address)
{
  /* Every instruction reaches one new page in each trace, wherever it reads.  */
  if (std::exchange (timing.last_trace, m_trace) != m_trace)
    return near_latency;
  uint64_t hash = address / 64 * 0x9e3779b97f4a7c15;
  seen_line &line = m_lines[hash >> 32 & (m_lines.size () - 1)];
  if (line.tag != uint16_t (hash >> 48))
    line = { uint16_t (hash >> 48), 0 };
  if (line.times == 2)
    return near_latency;
  (line.times++ ? timing.repeated_lines : timing.new_lines)++;
  /* Keep to the lines that the table remembers.  */
  if (timing.new_lines + timing.repeated_lines > int (m_lines.size () / 2))
    {
      timing.new_lines /= 2;
      timing.repeated_lines /= 4;
    }
  /* This gives 64 cycles for 1 MB and memory_latency for 64 MB, which allows for
     misses in the TLB.  */
  double root
    = timing.new_lines / std::sqrt (2.0 * (timing.repeated_lines + 1));
  return std::clamp<double> (root / 2, near_latency, memory_latency);
}

} // namespace afdo::x86
