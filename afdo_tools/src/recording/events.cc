/* The events of a recording, and the layout of their records.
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

#include "recording/events.h"
#include "support/text.h"

namespace afdo {

/* Return the bytes that those of FIELDS which are in MASK take up.  */

static size_t
field_bytes (uint64_t mask, uint64_t fields)
{
  return 8 * __builtin_popcountll (mask & fields);
}

/* Step IN over the counter values that read_format LAYOUT describes.  */

static void
skip_counter_values (cursor &in, uint64_t layout)
{
  uint64_t counters = layout & PERF_FORMAT_GROUP ? in.u64 () : 1;
  in.take (field_bytes (layout, PERF_FORMAT_TOTAL_TIME_ENABLED
				  | PERF_FORMAT_TOTAL_TIME_RUNNING));
  in.take (counters,
	   8 + field_bytes (layout, PERF_FORMAT_ID | read_format_lost));
}

bool
perf_event::parse_sample (bytes body, perf_sample &sample) const
{
  uint64_t type = attr.sample_type;
  cursor in (body);
  sample = {};
  if (type & PERF_SAMPLE_IDENTIFIER)
    in.u64 ();
  if (type & PERF_SAMPLE_IP)
    sample.ip = in.u64 ();
  if (type & PERF_SAMPLE_TID)
    {
      sample.pid = in.u32 ();
      in.u32 ();
    }
  if (type & PERF_SAMPLE_TIME)
    sample.time = in.u64 ();
  if (!(type & (PERF_SAMPLE_CALLCHAIN | PERF_SAMPLE_BRANCH_STACK))
      && !is_weighted ())
    return !in.failed ();

  in.take (field_bytes (type, PERF_SAMPLE_ADDR | PERF_SAMPLE_ID
				| PERF_SAMPLE_STREAM_ID | PERF_SAMPLE_CPU));
  if (type & PERF_SAMPLE_PERIOD)
    sample.period = in.u64 ();
  if (type & PERF_SAMPLE_READ)
    skip_counter_values (in, attr.read_format);
  if (type & PERF_SAMPLE_CALLCHAIN)
    sample.call_chain = in.take (in.u64 (), 8);
  if (type & PERF_SAMPLE_RAW)
    in.take (in.u32 ());
  if (type & PERF_SAMPLE_BRANCH_STACK)
    {
      uint64_t count = in.u64 ();
      if (attr.branch_sample_type & branch_hw_index)
	in.u64 ();
      sample.branches = in.take (count, sizeof (branch_entry));
    }
  return !in.failed ();
}

record_trailer
perf_event::parse_trailer (bytes body) const
{
  uint64_t type = attr.sample_id_all ? attr.sample_type : 0;
  uint64_t ids = PERF_SAMPLE_ID | PERF_SAMPLE_STREAM_ID;
  size_t size
    = field_bytes (type, PERF_SAMPLE_TID | PERF_SAMPLE_TIME | ids
			   | PERF_SAMPLE_CPU | PERF_SAMPLE_IDENTIFIER);
  cursor in (slice (body, body.size () - size));
  record_trailer trailer = {};
  if (type & PERF_SAMPLE_TID)
    {
      trailer.pid = in.u32 ();
      trailer.tid = in.u32 ();
    }
  if (type & PERF_SAMPLE_TIME)
    trailer.time = in.u64 ();
  in.take (field_bytes (type, ids));
  if (type & PERF_SAMPLE_CPU)
    trailer.cpu = in.u32 ();
  return trailer;
}

/* Return perf's name for the event that ATTR describes.  On a hybrid
   processor, the upper half of a hardware event's number is its PMU.  */

static std::string
generic_name (const perf_event_attr &attr)
{
  static const char *const hardware[] = { "cycles",
					  "instructions",
					  "cache-references",
					  "cache-misses",
					  "branches",
					  "branch-misses",
					  "bus-cycles",
					  "stalled-cycles-frontend",
					  "stalled-cycles-backend",
					  "ref-cycles" };
  static const char *const software[]
    = { "cpu-clock",	    "task-clock",   "page-faults",  "context-switches",
	"cpu-migrations",   "minor-faults", "major-faults", "alignment-faults",
	"emulation-faults", "dummy" };
  uint32_t number = attr.config;
  if (attr.type == PERF_TYPE_HARDWARE && number < std::size (hardware))
    return hardware[number];
  if (attr.type == PERF_TYPE_SOFTWARE && number < std::size (software))
    return software[number];
  return format ("type%u-0x%" PRIx64, attr.type, uint64_t (attr.config));
}

std::string
perf_event::family () const
{
  if (attr.type == PERF_TYPE_HARDWARE || attr.type == PERF_TYPE_SOFTWARE)
    return generic_name (attr);
  if (attr.type == PERF_TYPE_TRACEPOINT)
    return name;
  size_t slash = name.find ('/');
  if (slash == name.npos || is_spe)
    return name.substr (0, name.find_first_of (":/"));
  return name.substr (slash + 1,
		      name.find_first_of (":/", slash + 1) - slash - 1);
}

event_use
perf_event::use () const
{
  if (is_spe)
    return event_use::operations;
  /* The stacks that "perf inject" makes from a trace have no filter bits.  */
  uint64_t filters = PERF_SAMPLE_BRANCH_ANY_CALL | PERF_SAMPLE_BRANCH_ANY_RETURN
		     | PERF_SAMPLE_BRANCH_IND_CALL | PERF_SAMPLE_BRANCH_COND
		     | PERF_SAMPLE_BRANCH_IND_JUMP | PERF_SAMPLE_BRANCH_CALL
		     | PERF_SAMPLE_BRANCH_ABORT_TX;
  uint64_t branches = attr.branch_sample_type;
  bool history
    = (attr.sample_type & PERF_SAMPLE_BRANCH_STACK)
      && !(branches & PERF_SAMPLE_BRANCH_CALL_STACK)
      && ((branches & PERF_SAMPLE_BRANCH_ANY) || !(branches & filters));

  std::string what = family ();
  std::ranges::transform (what, what.begin (), ::tolower);
  auto mentions = [&] (std::initializer_list<const char *> words) {
    return std::ranges::any_of (words, [&] (const char *word) {
      return what.contains (word);
    });
  };
  bool timer = what == "cpu-clock" || what == "task-clock";
  if ((attr.type < PERF_TYPE_MAX && attr.type != PERF_TYPE_RAW
       && attr.type != PERF_TYPE_HARDWARE && !timer)
      || mentions ({ "mis", "stall", "cache", "mem", "tlb" }))
    return event_use::unrelated;
  if (history)
    return event_use::branch_history;
  if (timer)
    return event_use::timer;
  if (mentions (
	{ "cycles", "clk", "inst", "branch", "brn", "br_ret", "ibs_op" }))
    return event_use::counter;
  return event_use::unknown;
}

sample_basis
perf_event::basis () const
{
  if (use () != event_use::counter)
    return sample_basis::skidding_time;
  std::string what = family ();
  std::ranges::transform (what, what.begin (), ::tolower);
  if (what.starts_with ("br") || what.contains ("brn"))
    return sample_basis::branches;
  if (what.contains ("inst"))
    return sample_basis::instructions;
  /* Level 1 is only a constant skid.  */
  return attr.precise_ip > 1 ? sample_basis::precise_time
			     : sample_basis::skidding_time;
}

void
event_table::add (bytes attr, bytes ids)
{
  perf_event event = {};
  attr = slice (attr, 0, sizeof event.attr);
  std::ranges::copy (attr, reinterpret_cast<uint8_t *> (&event.attr));
  event.name = generic_name (event.attr);
  for (cursor in (ids); in.left () >= 8;)
    m_by_id[in.u64 ()] = events.size ();
  events.push_back (event);
}

void
event_table::set_names (bytes data)
{
  cursor in (data);
  uint32_t count = in.u32 ();
  uint32_t attr_size = in.u32 ();
  for (uint32_t i = 0; i < count && !in.failed (); i++)
    {
      in.take (attr_size);
      uint32_t id_count = in.u32 ();
      const char *name = cursor (in.take (in.u32 ())).c_string ();
      auto found = m_by_id.find (cursor (in.take (id_count, 8)).u64 ());
      size_t index = found != m_by_id.end () ? found->second : i;
      if (index < events.size () && *name)
	events[index].name = name;
    }
}

uint32_t
event_table::find (const perf_record &record) const
{
  if (events.size () <= 1)
    return events.empty () ? no_index : 0;

  /* perf sees to it that the id has the same place for all events.  */
  uint64_t type = events[0].attr.sample_type;
  if (!(type & (PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_ID)))
    return 0;
  bool fixed = type & PERF_SAMPLE_IDENTIFIER;
  size_t offset;
  if (record.type == PERF_RECORD_SAMPLE)
    offset = fixed
	       ? 0
	       : field_bytes (type, PERF_SAMPLE_IP | PERF_SAMPLE_TID
				      | PERF_SAMPLE_TIME | PERF_SAMPLE_ADDR);
  else
    offset
      = record.body.size () - 8
	- (fixed ? 0
		 : field_bytes (type, PERF_SAMPLE_STREAM_ID | PERF_SAMPLE_CPU));
  uint64_t id = cursor (slice (record.body, offset)).u64 ();
  auto found = m_by_id.find (id);
  if (found != m_by_id.end ())
    return found->second;
  /* The records that perf makes up have id 0 and the first event's layout.  */
  return id == 0 || record.type != PERF_RECORD_SAMPLE ? 0 : no_index;
}

std::vector<bool>
event_table::choose (const std::string &wanted) const
{
  auto eligible = [&] (const perf_event &e) {
    return e.samples
	   && (wanted.empty () ? e.use () != event_use::unrelated
			       : e.name == wanted || e.family () == wanted);
  };
  const perf_event *best = nullptr;
  for (const perf_event &e : events)
    if (eligible (e)
	&& (!best
	    || std::pair (e.use (), e.samples)
		 > std::pair (best->use (), best->samples)))
      best = &e;
  std::vector<bool> chosen (events.size ());
  for (size_t i = 0; best && i < events.size (); i++)
    chosen[i] = eligible (events[i]) && events[i].use () == best->use ()
		&& events[i].family () == best->family ();
  return chosen;
}

} // namespace afdo
