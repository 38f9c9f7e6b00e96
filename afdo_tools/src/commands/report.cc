/* Telling the user how a conversion went.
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

#include "commands/report.h"
#include "support/diagnostic.h"

#include <cmath>

namespace afdo {

/* Fewer samples than this are always too few.  */
static const double least_samples = 100;

/* Return how many times as long the run that gave COUNTS should have been for
   EVIDENCE of its kind to be trusted, or at most 1 if it was long enough.

   The chance of seeing something new is taken to fall as the square root of the
   number of observations.  */

static double
shortfall (const address_counts &counts, evidence_kind evidence)
{
  bool stacks = evidence == evidence_kind::branch_stacks;
  count_kind kind = stacks				       ? executed_range
		    : evidence == evidence_kind::plain_samples ? sampled_address
							       : taken_branch;
  const double least_total = 500, most_unseen = stacks ? 0.08 : 0.25;
  return std::max (least_total / std::max<uint64_t> (counts.total (kind), 1),
		   std::pow (counts.unseen_share (kind) / most_unseen, 2));
}

conversion_report::conversion_report (const recording &input) : m_input (input)
{
  for (const module_counts &module : input.modules)
    m_elsewhere[module.path] += module.samples ();
}

void
conversion_report::add (const binary &file, const binary_counts &sampled,
			const binary_profile &result, bool name_it)
{
  m_selected += sampled.samples;
  for (const std::string &path : sampled.paths)
    m_elsewhere.erase (path);
  m_used += result.samples;
  m_evidence = std::min (m_evidence, result.evidence);
  m_fit += result.fit;
  if (result.functions.empty ())
    return;

  const sample_totals &totals = m_input.totals;
  if (name_it)
    m_profiled.push_back (
      format (_ ("profiled %s: %.1f%% of the samples"), file.name (),
	      percent (sampled.samples, totals.samples + totals.spe_operations
					  + totals.repeats)));
  double factor = shortfall (sampled.counts, result.evidence);
  /* Counts may be weighted, and one stack gives many, so ask for a number of
     samples too.  Counts in text may not say what it was.  */
  if (uint64_t samples
      = std::min (sampled.samples, totals.samples + totals.spe_operations))
    factor = std::max (factor, least_samples / samples);
  if (factor > 1)
    m_warnings.push_back (
      format (_ ("%s: the profile is too thin to trust; record about %.0f "
		 "times as long, or sample more often"),
	      file.name (), std::ceil (factor + 0.5)));
  if (!file.has_code ())
    m_warnings.push_back (
      format (_ ("%s has no machine code, so counts are raw; give the binary "
		 "with -b and this file with --debug-file"),
	      file.name ()));
  else if (!result.decoded && result.evidence != evidence_kind::branch_stacks)
    m_warnings.push_back (
      format (_ ("%s: this afdo cannot decode its instructions, so the counts "
		 "are raw samples, not executions"),
	      file.name ()));
}

/* Return the names of the chosen events of INPUT that are, or are not, the
   kind that gives the BEST evidence.  */

static std::string
event_names (const recording &input, bool best)
{
  auto rank = [] (const event_summary &event) {
    return std::max (event.use, event_use::counter);
  };
  event_use top = event_use::unrelated;
  for (const event_summary &event : input.events)
    if (event.chosen)
      top = std::max (top, rank (event));
  std::string names;
  for (const event_summary &event : input.events)
    if (event.chosen && (rank (event) == top) == best)
      names += (names.empty () ? "" : ", ") + event.name;
  return names;
}

std::string
conversion_report::describe_input () const
{
  std::string events = event_names (m_input, true);
  if (!events.empty ())
    events = _ (" of ") + events;
  const char *kind = m_evidence == evidence_kind::branch_stacks
		       ? _ (", with branch stacks")
		     : m_evidence == evidence_kind::single_branches
		       ? _ (", with single branches")
		       : "";
  return format (_ ("%s: read %" PRIu64 " samples%s%s"), m_input.name.c_str (),
		 m_input.totals.samples + m_input.totals.spe_operations,
		 events.c_str (), kind);
}

std::string
conversion_report::describe_drops () const
{
  double total = m_input.totals.samples + m_input.totals.spe_operations
		 + m_input.totals.repeats;
  std::string text;
  auto add = [&] (double part, double whole, const char *reason) {
    if (part <= 0)
      return;
    text += text.empty () ? _ ("; dropped ") : ", ";
    text += (percent (part, whole) < 0.1
	       ? "<0.1% "
	       : format ("%.1f%% ", percent (part, whole)))
	    + reason;
  };
  double elsewhere = 0;
  for (double samples : std::views::values (m_elsewhere))
    elsewhere += samples;
  add (elsewhere, total, _ ("in other binaries"));
  add (m_selected - m_used, total, _ ("in code with no debug information"));
  for (int reason = 0; reason < drop_reasons; reason++)
    add (m_input.totals.dropped[reason], total,
	 describe (drop_reason (reason)));
  add (m_fit.impossible, double (m_fit.possible) + m_fit.impossible,
       _ ("of branch ranges as impossible"));
  return total > 0 ? format (_ ("%.1f%% reached the profile%s"),
			     percent (m_used, total), text.c_str ())
		   : "";
}

void
conversion_report::print () const
{
  inform ("%s", describe_input ().c_str ());
  std::string drops = describe_drops ();
  if (!drops.empty ())
    inform ("%s", drops.c_str ());
  for (const std::string &text : m_profiled)
    inform ("%s", text.c_str ());
  auto busiest
    = std::ranges::max_element (m_elsewhere, {}, [] (const auto &other) {
	return other.second;
      });
  if (busiest != m_elsewhere.end () && busiest->second > m_selected)
    inform (_ ("more samples are in %s; to profile that, name it with -b"),
	    busiest->first.c_str ());
  if (m_input.lost || m_input.throttles)
    inform (_ ("the kernel lost %" PRIu64
	       " samples and throttled sampling %" PRIu64 " times"),
	    m_input.lost, m_input.throttles);
  std::string lesser = event_names (m_input, false);
  if (!lesser.empty ())
    warning (_ ("the samples of %s are not used for a binary that has branch "
		"records; to have both, convert them apart and use 'afdo "
		"merge'"),
	     lesser.c_str ());
  for (const std::string &text : m_warnings)
    warning ("%s", text.c_str ());
}

} // namespace afdo
