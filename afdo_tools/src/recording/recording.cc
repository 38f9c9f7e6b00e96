/* Reading recordings of any kind.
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

#include "recording/recording.h"
#include "counts/counts-store.h"
#include "counts/counts-text.h"
#include "recording/perf-file.h"
#include "recording/pprof.h"
#include "support/diagnostic.h"
#include "support/line-reader.h"
#include "support/parallel.h"
#include "support/timer.h"

#include <sys/stat.h>

namespace afdo {

void
recording::absorb (recording &&other)
{
  modules.append_range (other.modules | std::views::as_rvalue);
  events.append_range (other.events);
  combine_by (
    events,
    [] (const event_summary &e) {
      return std::tuple (!e.chosen, e.name, e.use);
    },
    [] (event_summary &sum, const event_summary &e) {
      sum.samples += e.samples;
    });
  totals += other.totals;
  add_count (lost, other.lost);
  throttles += other.throttles;
  incomplete |= other.incomplete;
}

recording
gather_counts (const survey &context, const std::vector<bool> &chosen,
	       const std::vector<std::unique_ptr<sample_counter>> &counters)
{
  std::vector<module_counts> mapped = context.modules ();
  if (size_t event = std::ranges::find (chosen, true) - chosen.begin ();
      event < chosen.size ())
    for (module_counts &module : mapped)
      module.basis = context.events.events[event].basis ();

  std::vector<std::vector<module_counts>> drained (counters.size ());
  parallel_for (counters.size (), [&] (unsigned, size_t i) {
    if (!counters[i])
      return;
    drained[i] = mapped;
    counters[i]->drain (drained[i]);
    for (module_counts &module : drained[i])
      module.counts.normalize ();
  });

  recording result;
  for (size_t i = 0; i < counters.size (); i++)
    {
      if (counters[i])
	result.totals += counters[i]->totals ();
      for (module_counts &module : drained[i])
	if (!module.counts.is_empty ())
	  result.modules.push_back (std::move (module));
    }
  normalize (result.modules);
  for (size_t i = 0; i < chosen.size (); i++)
    {
      const perf_event &event = context.events.events[i];
      result.events.push_back (
	{ event.name, event.use (),
	  event.is_spe ? result.totals.spe_operations : event.samples,
	  chosen[i] });
    }
  result.lost = context.lost;
  result.throttles = context.throttles;
  return result;
}

static recording
read_perf_data (const input_file &file, const sample_filter &filter)
{
  survey context;
  perf_file source (file, context);
  if (struct stat status; stat (file.name (), &status) == 0)
    context.set_end_time (status.st_mtim);
  {
    phase_timer timer (_ ("survey the recording"));
    source.for_each_chunk (_ ("surveying the recording"), false,
			   [&] (unsigned, const record_chunk &chunk) {
			     bytes rest = chunk.records;
			     for (perf_record record;
				  take_record (rest, record);)
			       context.note (record, chunk.position
						       + chunk.records.size ()
						       - rest.size ());
			   });
    context.settle ();
  }

  std::vector<bool> chosen = context.events.choose (filter.event);
  std::vector<std::unique_ptr<sample_counter>> counters (thread_count ());
  {
    phase_timer timer (_ ("count samples"));
    source.for_each_chunk (_ ("counting samples"), true,
			   [&] (unsigned worker, const record_chunk &chunk) {
			     if (!counters[worker])
			       counters[worker]
				 = std::make_unique<sample_counter> (context,
								     chosen,
								     filter);
			     counters[worker]->count (chunk.records,
						      chunk.position,
						      chunk.payload);
			   });
  }

  phase_timer timer (_ ("sort counts"));
  recording result = gather_counts (context, chosen, counters);
  result.incomplete = source.incomplete ();
  if (result.incomplete)
    warning (_ ("%s: the recording is cut short or was not finished; using the "
		"%" PRIu64 " samples that it holds"),
	     file.name (),
	     result.totals.samples + result.totals.spe_operations);
  return result;
}

static recording
read_counts (const input_file &file)
{
  phase_timer timer (_ ("read address counts"));
  recording result;
  result.modules = counts_from_text (file.name (), file.contents ());
  normalize (result.modules);
  for (const module_counts &module : result.modules)
    add_count (result.totals.samples, module.samples ());
  return result;
}

std::string
header_path (const std::string &path)
{
  return is_directory (path) && is_regular_file (path + "/data")
	   ? path + "/data"
	   : path;
}

/* Return PATHS, with the files of any directory of counts in its place.  */

static std::vector<std::string>
expand_directories (const std::vector<std::string> &paths)
{
  std::vector<std::string> result;
  for (const std::string &path : paths)
    if (!is_directory (header_path (path)))
      result.push_back (path);
    else if (std::vector<std::string> files = counts_files (path);
	     !files.empty ())
      result.append_range (files);
    else
      fatal (_ ("%s: the directory has no recording or .counts file; name one "
		"that has"),
	     path.c_str ());
  return result;
}

std::vector<std::string>
recording_files (const std::vector<std::string> &paths)
{
  std::vector<std::string> files;
  for (const std::string &path : expand_directories (paths))
    {
      files.push_back (path == "-" ? "/dev/stdin" : header_path (path));
      for (const std::string &more : thread_files (files.back ()))
	files.push_back (more);
    }
  return files;
}

bool
is_recording (bytes data)
{
  return is_perf_data (data) || is_counts_text (data) || is_pprof (data);
}

recording
read_recording (const input_file &file, const sample_filter &filter)
{
  bytes data = file.contents ();
  if (!is_recording (data))
    fatal ("%s",
	   unknown_format (file.name (), data,
			   _ ("not a recording; give the output of 'perf "
			      "record' or 'afdo reduce', or a pprof file"))
	     .c_str ());
  if (!is_perf_data (data) && (!filter.event.empty () || !filter.pids.empty ()))
    fatal (_ ("%s: only perf's recordings have events and processes; give "
	      "--event "
	      "and --pid to 'afdo reduce' with those"),
	   file.name ());
  recording result = is_perf_data (data) ? read_perf_data (file, filter)
		     : is_pprof (data)
		       ? or_fatal (read_pprof (file.name (), data))
		       : read_counts (file);
  result.name = file.name ();
  return result;
}

/* Stop if INPUT has samples but FILTER chose none of its events.  */

static void
check_events (const recording &input, const sample_filter &filter)
{
  std::string names;
  for (const event_summary &event : input.events)
    if (event.chosen)
      return;
    else if (event.samples)
      names += (names.empty () ? "" : ", ") + event.name;
  if (names.empty ())
    return;
  if (filter.event.empty ())
    fatal (_ ("%s: none of its events (%s) measures execution; record cycles "
	      "or cpu-clock, or choose one with --event"),
	   input.name.c_str (), names.c_str ());
  fatal (_ ("%s: no samples of the event '%s'; choose from %s"),
	 input.name.c_str (), filter.event.c_str (), names.c_str ());
}

recording
read_recordings (const std::vector<std::string> &paths,
		 const sample_filter &filter)
{
  recording sum;
  std::vector<std::string> files = expand_directories (paths);
  size_t distinct = 0;
  for (const std::string &path : files)
    {
      recording next = read_recording (input_file (header_path (path)), filter);
      check_events (next, filter);
      sum.name = files.size () == 1
		   ? next.name
		   : format (_ ("%zu recordings"), files.size ());
      sum.absorb (std::move (next));
      /* Doing this each time would be quadratic, and never would keep all.  */
      if (files.size () > 1
	  && (sum.modules.size () >= 2 * distinct || &path == &files.back ()))
	{
	  normalize (sum.modules);
	  distinct = sum.modules.size ();
	}
    }
  return sum;
}

} // namespace afdo
