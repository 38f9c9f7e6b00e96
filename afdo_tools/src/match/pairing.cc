/* Finding what became of each function.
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

/* Most functions keep a name that is theirs alone.  The rest are found from
   their callers: once two versions of a caller are lined up, a call that is on
   the same line has the same callee, if the bodies agree.  What is left then is
   sought by a checksum of its shape, or by its unqualified name.  */

#include "match/pairing.h"
#include "support/parallel.h"
#include "support/timer.h"

#include <array>
#include <map>
#include <mutex>

namespace afdo {

/* How alike two bodies must be, if they have one name but not one file; if
   they have one unqualified name or one caller; and if they have neither.  */
static const float least_when_moved = 0.3, least_when_related = 0.4,
		   least_otherwise = 0.7;

/* By how much the best of several candidates must beat the next.  */
static const float least_lead = 0.1;

/* More candidates than this are not worth comparing.  */
static const size_t most_candidates = 16;

/* A function with fewer lines than this has too common a shape to go by.  */
static const size_t least_checksum_lines = 4;

namespace {

using candidates = std::vector<const source_function *>;
using candidate_span = std::span<const source_function *const>;

class matchmaker
{
public:
  matchmaker (const outline &old, const outline &now, bool same_numbering)
    : m_old (old), m_now (now), m_same_numbering (same_numbering)
  {
  }
  counterparts run (const std::vector<identifier> &tags);

private:
  candidate_span namesakes (const source_function &);
  bool is_newcomer (const source_function &) const;
  counterpart *unpaired (const source_function *);
  counterpart choose (const source_function &, candidate_span,
		      float least) const;
  void settle (const source_function &, counterpart &&);
  void follow_calls ();
  void search_newcomers (const std::vector<identifier> &tags);

  const outline &m_old, &m_now;
  bool m_same_numbering;
  counterparts m_result;
  std::unordered_set<const source_function *> m_claimed;
  /* The functions that are paired, but whose calls have not been followed.  */
  candidates m_waiting;
  /* Thousands of lambdas can have one name, so namesakes keeps its answers, by
     the numbers of the name, the symbol and the file.  */
  std::map<std::array<uint32_t, 3>, candidates> m_namesakes;
  std::mutex m_namesakes_lock;
};

} // namespace

/* Return the new functions that have the name of OLD; only those in its file,
   if there are any.  They are in the order that is_among needs.  */

candidate_span
matchmaker::namesakes (const source_function &old)
{
  candidate_span all = m_now.named (old.symbol);
  if (all.empty ())
    all = m_now.named (canonical_name (old.name));
  if (all.size () < 2)
    return all;
  std::scoped_lock guard (m_namesakes_lock);
  candidates &result = m_namesakes[{
    { old.name.number (), old.symbol.number (), old.file.number () } }];
  if (!result.empty ())
    return result;
  result.assign_range (all);
  std::ranges::sort (result, std::less<> ());
  auto narrow = [&] (auto fits) {
    if (std::ranges::any_of (result, fits))
      std::erase_if (result,
		     [&] (const source_function *f) { return !fits (f); });
  };
  narrow ([&] (const source_function *f) { return f->file == old.file; });
  narrow ([&] (const source_function *f) {
    return f->symbol == old.symbol || old.symbol.empty ();
  });
  return result;
}

static bool
is_among (const source_function *function, candidate_span namesakes)
{
  return std::ranges::binary_search (namesakes, function, std::less<> ());
}

/* Return true if FUNCTION, a new one, could be an old one under another
   name.  */

bool
matchmaker::is_newcomer (const source_function &function) const
{
  return !m_claimed.contains (&function)
	 && !m_old.symbols.contains (function.symbol);
}

/* Return the record for OLD if it is wanted and has no counterpart yet.  */

counterpart *
matchmaker::unpaired (const source_function *old)
{
  auto found = old ? m_result.find (old->tag) : m_result.end ();
  return found == m_result.end () || found->second.function ? nullptr
							    : &found->second;
}

/* Return the one of ALL, which are distinct, that is clearly the most like OLD,
   provided that its quality is at least LEAST.  */

counterpart
matchmaker::choose (const source_function &old, candidate_span all,
		    float least) const
{
  counterpart best;
  best.is_ambiguous = all.size () > most_candidates;
  if (best.is_ambiguous)
    return best;
  candidates choices (std::from_range, all);
  std::ranges::sort (choices, {},
		     [] (const source_function *f) { return f->tag; });
  float second = -1;
  for (const source_function *choice : choices)
    {
      line_map lines = align_lines (old, *choice, m_same_numbering);
      if (lines.quality < least)
	continue;
      auto merit
	= [] (const line_map &map) { return map.quality + map.is_identity; };
      if (!best.function || merit (lines) > merit (best.lines))
	{
	  second = best.function ? best.lines.quality : second;
	  best.function = choice;
	  best.lines = std::move (lines);
	}
      else
	second = std::max (second, lines.quality);
    }
  /* It makes no difference which of several namesakes fits as it is.  */
  if (best.function && best.lines.quality < second + least_lead
      && !(best.lines.is_identity
	   && m_now.has_name (best.function->tag, canonical_name (old.name))))
    {
      best = {};
      best.is_ambiguous = true;
    }
  return best;
}

/* Note that FOUND is what became of OLD, as far as is known.  */

void
matchmaker::settle (const source_function &old, counterpart &&found)
{
  counterpart &record = m_result[old.tag];
  record.is_ambiguous |= found.is_ambiguous;
  if (!found.function)
    return;
  record = std::move (found);
  record.is_renamed = !is_among (record.function, namesakes (old));
  m_claimed.insert (record.function);
  m_waiting.push_back (&old);
}

/* Pair the callees of the functions that are waiting, and then theirs.  */

void
matchmaker::follow_calls ()
{
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows as we go.
  for (size_t i = 0; i < m_waiting.size (); i++)
    {
      const source_function &caller = *m_waiting[i];
      const counterpart &now = m_result[caller.tag];
      for (const call_shape &call : caller.calls)
	{
	  const source_function *callee = m_old.resolve (call.callee);
	  int line = line_offset_of (call.key);
	  if (!unpaired (callee) || now.lines.follow (line) != line_map::found)
	    continue;
	  candidates same_name, related, others;
	  candidate_span all = namesakes (*callee);
	  std::unordered_set<const source_function *> seen;
	  for (const call_shape &other : on_line (now.function->calls, line))
	    if (const source_function *f = m_now.find (other.callee))
	      {
		if (!seen.insert (f).second)
		  continue;
		if (is_among (f, all))
		  same_name.push_back (f);
		else if (all.empty () && is_newcomer (*f))
		  (f->unqualified == callee->unqualified ? related : others)
		    .push_back (f);
	      }
	  settle (*callee, !same_name.empty () ? choose (*callee, same_name, 0)
			   : !related.empty ()
			     ? choose (*callee, related, 0)
			     : choose (*callee, others, least_when_related));
	}
    }
  m_waiting.clear ();
}

/* Return a checksum of FUNCTION that leaves out names.  If BY_LAYOUT, use only
   what a profile shows.  */

static uint64_t
checksum (const source_function &function, bool by_layout)
{
  uint64_t sum = 0;
  for (const line_shape &line : function.lines)
    if (line.presence == expected)
      sum = (sum ^ (by_layout ? line.line : line.columns)) * 0x9e3779b97f4a7c15
	    + 1;
  return sum;
}

/* Look among all the newcomers for those of TAGS whose names are gone.  */

void
matchmaker::search_newcomers (const std::vector<identifier> &tags)
{
  std::unordered_map<std::string, candidates> by_name;
  std::unordered_map<uint64_t, candidates> by_checksum[2];
  for (const auto &function : m_now.functions ())
    if (is_newcomer (*function))
      {
	by_name[function->unqualified].push_back (function.get ());
	for (bool by_layout : { false, true })
	  if (function->lines.size () >= least_checksum_lines)
	    by_checksum[by_layout][checksum (*function, by_layout)].push_back (
	      function.get ());
      }
  auto search
    = [&] (const source_function &old, const candidates &all, float least) {
	candidates choices;
	for (size_t i = 0;
	     i < all.size () && choices.size () <= most_candidates; i++)
	  if (is_newcomer (*all[i]))
	    choices.push_back (all[i]);
	if (unpaired (&old))
	  settle (old, choose (old, choices, least));
	follow_calls ();
      };
  for (identifier tag : tags)
    {
      const source_function &old = *m_old.find (tag);
      /* What was only ever inlined can be found only from its callers.  */
      if (!unpaired (&old) || old.symbol.empty () || !namesakes (old).empty ())
	continue;
      search (old, by_name[old.unqualified], least_when_related);
      search (old,
	      by_checksum[old.from_profile][checksum (old, old.from_profile)],
	      least_otherwise);
    }
}

counterparts
matchmaker::run (const std::vector<identifier> &tags)
{
  std::vector<counterpart> by_name (tags.size ());
  parallel_for (tags.size (), [&] (unsigned, size_t i) {
    const source_function &old = *m_old.find (tags[i]);
    candidate_span choices = namesakes (old);
    if (choices.size () == 1)
      by_name[i] = choose (old, choices,
			   old.file.empty () || old.file == choices[0]->file
			     ? 0
			     : least_when_moved);
  });
  for (size_t i = 0; i < tags.size (); i++)
    settle (*m_old.find (tags[i]), std::move (by_name[i]));
  follow_calls ();
  for (identifier tag : tags)
    {
      const source_function &old = *m_old.find (tag);
      if (unpaired (&old) && namesakes (old).size () > 1)
	settle (old, choose (old, namesakes (old), 0));
      follow_calls ();
    }
  search_newcomers (tags);
  return std::move (m_result);
}

counterparts
pair_functions (const outline &old, const std::vector<identifier> &tags,
		const outline &now, bool same_numbering)
{
  phase_timer timer (_ ("pair and align functions"));
  return matchmaker (old, now, same_numbering).run (tags);
}

} // namespace afdo
