/* Finding the calls that would repay inlining.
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

/* The build that was sampled knew nothing of what is hot.  We know how often
   each call is made and how large the callee is, but only while the binary is at
   hand, so the verdict is kept in the profile.  Callees are dealt with first, as
   they grow by what is inlined in them.  */

#include "profile/inlinable.h"
#include "support/parallel.h"
#include "support/symbol-name.h"

#include <unordered_map>

namespace afdo {

/* Inline a call if it is made at least once in this many instructions, divided
   by the callee's bytes...  */
static const double instructions_per_byte = 1e7;

/* ...but count it as no smaller than this, and refuse it if it is larger.  */
static const uint64_t least_size = 400, largest_size = 3000;

/* The most bytes by which one function may grow.  */
static const uint64_t most_growth = 20000;

/* The longest chain of calls that is followed.  */
static const unsigned deepest_call = 100;

/* Where less code than this ran, the hot calls that GCC has left are mostly
   those marked noinline, which debug information does not show.  */
static const uint64_t least_program = 8000;

namespace {

class inliner
{
public:
  explicit inliner (std::vector<compiled_function> &);
  void visit (uint32_t index, unsigned depth = 0);

private:
  enum state
  {
    unvisited,
    in_progress,
    done
  };

  bool repays (const position &site, uint64_t size) const;
  bool should_inline (uint32_t caller, const position &, unsigned depth);

  std::vector<compiled_function> &m_functions;
  /* no_index for a name that different functions have.  */
  std::unordered_map<identifier, uint32_t> m_by_name;
  std::vector<state> m_states;
  std::vector<uint64_t> m_growth;
  double m_instructions = 0;
};

} // namespace

inliner::inliner (std::vector<compiled_function> &functions)
  : m_functions (functions), m_states (functions.size ()),
    m_growth (functions.size ())
{
  for (uint32_t i = 0; i < functions.size (); i++)
    {
      /* Let the most called of a function's clones stand for it.  */
      uint32_t &chosen
	= m_by_name
	    .emplace (without_clone_suffixes (functions[i].counts.body.name), i)
	    .first->second;
      if (functions[i].counts.has_namesake)
	chosen = no_index;
      else if (chosen != no_index
	       && functions[i].counts.head > functions[chosen].counts.head)
	chosen = i;
      m_instructions += functions[i].instructions;
    }
  /* Few functions make any hot call, and only this can be done in parallel.  */
  parallel_for (functions.size (), [&] (unsigned, size_t i) {
    bool is_busy = false;
    for_each_instance (functions[i].counts.body, [&] (const instance &body) {
      for (const position &site : body.positions)
	is_busy |= repays (site, 0);
    });
    m_states[i] = is_busy ? unvisited : done;
  });
}

/* Return true if SITE calls one function, and often enough to repay inlining
   SIZE bytes.  */

bool
inliner::repays (const position &site, uint64_t size) const
{
  return site.targets.size () == 1
	 && site.targets[0].count * instructions_per_byte
	      >= m_instructions * std::max (size, least_size);
}

/* Return true if the body of CALLEE is likely to be at hand when CALLER is
   compiled.  GCC reads the profile before link-time optimization.  */

static bool
is_at_hand (const compiled_function &callee, const compiled_function &caller)
{
  const char *extension = strrchr (lbasename (callee.path.c_str ()), '.');
  bool in_header = !extension || extension[1] == 'h' || extension[1] == 't'
		   || extension[1] == 'i';
  return callee.path == caller.path || in_header
	 || (callee.unit == caller.unit && callee.unit.c_str ()[0] != '<');
}

/* Return true if CALLER should inline the call at SITE, and note its growth.
   DEPTH is as for visit.  */

bool
inliner::should_inline (uint32_t caller, const position &site, unsigned depth)
{
  if (!repays (site, 0))
    return false;
  auto found = m_by_name.find (site.targets[0].name);
  if (found == m_by_name.end () || found->second == no_index)
    return false;
  uint32_t index = found->second;
  const compiled_function &callee = m_functions[index];
  if (!callee.counts.head || callee.counts.body.is_empty ()
      || !is_at_hand (callee, m_functions[caller]))
    return false;
  visit (index, depth + 1);
  uint64_t size = callee.size + m_growth[index];
  if (m_states[index] != done || size > largest_size || !repays (site, size)
      || m_growth[caller] + size > most_growth)
    return false;
  m_growth[caller] += size;
  return true;
}

/* Mark the calls of the function numbered INDEX, which is DEPTH calls down.  */

void
inliner::visit (uint32_t index, unsigned depth)
{
  if (m_states[index] != unvisited || depth > deepest_call)
    return;
  m_states[index] = in_progress;
  for_each_instance (m_functions[index].counts.body, [&] (instance &body) {
    for (position &site : body.positions)
      site.is_inlinable = should_inline (index, site, depth);
  });
  m_states[index] = done;
}

void
mark_inlinable_calls (std::vector<compiled_function> &functions)
{
  uint64_t size = 0;
  for (const compiled_function &function : functions)
    size += function.size;
  if (size < least_program)
    return;
  inliner work (functions);
  for (uint32_t i = 0; i < functions.size (); i++)
    work.visit (i);
}

} // namespace afdo
