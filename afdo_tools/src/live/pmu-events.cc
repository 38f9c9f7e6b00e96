/* The hardware events by which branch stacks are sampled.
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

/* A stack holds a fixed number of taken branches, so only sampling by taken
   branches gives each the same chance.  The kernel has no generic event for
   that.  */

#include "live/pmu-events.h"
#include "live/procfs.h"
#include "live/sampler.h"
#include "support/text.h"

namespace afdo {

/* The events for taken branches, as a unit mask and then an event number.  */
static const uint64_t intel_core_event = 0x20c4, intel_atom_event = 0xc0c4,
		      amd_event = 0xc4;

/* The architectural PC_WRITE_RETIRED.  */
static const uint64_t arm_event = 0x0c;

/* Those of Intel's processors, by the kernel's names for their PMUs.  */
static const struct
{
  uint64_t event;
  const char *names;
} intel_events[] = {
  { 0x4088, " nehalem westmere " },
  { intel_core_event,
    " sandybridge ivybridge haswell broadwell skylake icelake sapphire_rapids "
    "granite_rapids alderlake_hybrid meteorlake_hybrid lunarlake_hybrid " },
  { 0x80c4, " goldmont goldmont_plus " },
  { intel_atom_event, " gracemont crestmont " },
};

/* Return the first line of the file NAME among the kernel's PMUs.  */

static std::string
pmu_property (const std::string &name)
{
  std::string text = read_small_file ("/sys/bus/event_source/devices/" + name);
  return text.substr (0, text.find ('\n'));
}

/* Return the raw event for taken branches, or 0 if we know of none.  */

static uint64_t
taken_branch_event ()
{
  for (const char *pmu : { "cpu/caps/pmu_name", "cpu_core/caps/pmu_name" })
    if (std::string name = pmu_property (pmu); !name.empty ())
      for (const auto &[event, names] : intel_events)
	if (strstr (names, format (" %s ", name.c_str ()).c_str ()))
	  return event;
  std::string processor = read_small_file ("/proc/cpuinfo");
  if (processor.contains ("AuthenticAMD"))
    return amd_event;
  return processor.contains ("CPU implementer") ? arm_event : 0;
}

std::vector<perf_event_attr>
branch_stack_events (uint64_t period)
{
  /* About how many cycles a program takes for each branch.  */
  const uint64_t cycles_per_branch = 3;
  std::vector<perf_event_attr> events;
  if (uint64_t taken = taken_branch_event ())
    events.push_back (live_attr (PERF_TYPE_RAW, taken, period));
  events.push_back (
    live_attr (PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_INSTRUCTIONS, period));
  events.push_back (live_attr (PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES,
			       cycles_per_branch * period));
  for (perf_event_attr &event : events)
    event = with_branch_stack (event);
  return events;
}

std::optional<perf_event_attr>
for_small_cores (perf_event_attr attr)
{
  if (attr.type != PERF_TYPE_HARDWARE && attr.type != PERF_TYPE_RAW)
    return {};
  std::optional<uint64_t> type = parse_integer (pmu_property ("cpu_atom/type"));
  if (!type)
    return {};
  /* A generic event takes the PMU in the upper half of its number.  */
  if (attr.type == PERF_TYPE_HARDWARE)
    attr.config |= *type << 32;
  else
    {
      attr.type = *type;
      attr.config = intel_atom_event;
    }
  return attr;
}

} // namespace afdo
