/* Showing what is in a recording.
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

#include "view/recording-view.h"
#include "support/json.h"
#include "support/text.h"

namespace afdo {

namespace {

struct binary_share
{
  std::string path;
  std::string build_id;
  uint64_t samples;
  /* Of the samples of the chosen event.  */
  double share;
};

} // namespace

/* Return the binaries of INPUT that have samples, the most sampled first.  */

static std::vector<binary_share>
binaries_of (const recording &input)
{
  std::vector<binary_share> result;
  double total = input.totals.dropped[no_file];
  for (const module_counts &module : input.modules)
    if (uint64_t samples = module.samples ())
      {
	result.push_back ({ module.path, module.build_id, samples, 0 });
	total += samples;
      }
  combine_by (
    result,
    [] (const binary_share &b) { return std::tie (b.path, b.build_id); },
    [] (binary_share &sum, const binary_share &b) {
      add_count (sum.samples, b.samples);
    });
  for (binary_share &b : result)
    b.share = b.samples / total;
  stable_sort_by (result, [] (const binary_share &b) { return ~b.samples; });
  return result;
}

static const char *
use_name (event_use use)
{
  static const char *const names[]
    = { "unrelated", "unknown", "timer", "counter", "spe", "branch-stack" };
  return names[int (use)];
}

void
print_recording (const recording &input)
{
  printf (_ ("%s: %" PRIu64 " samples, %" PRIu64 " branch entries"),
	  printable (input.name).c_str (), input.totals.samples,
	  input.totals.branch_entries);
  if (input.totals.spe_operations)
    printf (_ (", %" PRIu64 " SPE records"), input.totals.spe_operations);
  if (input.lost)
    printf (_ (", %" PRIu64 " lost"), input.lost);
  putchar ('\n');
  if (!input.events.empty ())
    printf ("\n%12s  %-12s  %s\n", _ ("samples"), _ ("kind"), _ ("event"));
  for (const event_summary &event : input.events)
    printf ("%12" PRIu64 "  %-12s  %s%s\n", event.samples, use_name (event.use),
	    printable (event.name).c_str (), event.chosen ? _ (" (used)") : "");
  printf ("\n%12s  %6s  %s\n", _ ("samples"), _ ("share"), _ ("binary"));
  for (const binary_share &b : binaries_of (input))
    printf ("%12" PRIu64 "  %5.1f%%  %s%s%s\n", b.samples, 100 * b.share,
	    printable (b.path).c_str (), b.build_id.empty () ? "" : "  ",
	    printable (b.build_id).c_str ());
  for (int reason = 0; reason < drop_reasons; reason++)
    if (input.totals.dropped[reason])
      printf ("%12" PRIu64 "  %6s  (%s)\n", input.totals.dropped[reason], "",
	      describe (drop_reason (reason)));
}

void
print_recording_json (const recording &input)
{
  json_writer out;
  out.begin_object ().key ("kind").string ("recording");
  out.key ("samples").integer (input.totals.samples);
  out.key ("branch_entries").integer (input.totals.branch_entries);
  out.key ("spe_records").integer (input.totals.spe_operations);
  out.key ("lost").integer (input.lost);
  out.key ("complete").boolean (!input.incomplete);
  out.key ("events").begin_array ();
  for (const event_summary &event : input.events)
    {
      out.begin_object ().key ("name").string (event.name);
      out.key ("kind").string (use_name (event.use));
      out.key ("samples").integer (event.samples);
      out.key ("used").boolean (event.chosen).end_object ();
    }
  out.end_array ().key ("binaries").begin_array ();
  for (const binary_share &b : binaries_of (input))
    {
      out.begin_object ().key ("path").string (b.path);
      out.key ("build_id").string (b.build_id);
      out.key ("samples").integer (b.samples);
      out.key ("share").real (b.share).end_object ();
    }
  puts (out.end_array ().end_object ().text ().c_str ());
}

} // namespace afdo
