/* Copies of instances, which steer a compiler's inlining.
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

#include "lower/passes.h"
#include "support/graph-order.h"
#include "support/parallel.h"
#include "support/symbol-name.h"

#include <unordered_map>

namespace afdo {

/* The copies may hold this many times as much as the profile, and this much more.
   Real ones hold far less, but copies of copies could grow without bound.  */
static const size_t most_growth = 4, free_growth = 100000;

/* The largest callee that is copied to a call, which also bounds nesting.  */
static const size_t largest_request = 10000;

namespace {

class copier
{
public:
  copier (profile &, const consumer &);
  void request_inlining ();
  void add_own_profiles ();

private:
  bool can_afford (size_t size);
  uint32_t requested_callee (const position &) const;
  void request_in (function_profile &, const std::vector<size_t> &sizes);

  profile &m_profile;
  const consumer &m_target;
  size_t m_budget = free_growth;
  /* The size of each function, and whether it has an inlinable call.  */
  std::vector<size_t> m_sizes;
  std::vector<char> m_is_busy;
  /* The most called of each function's clones, or no_index for a name that
     different functions have.  */
  std::unordered_map<identifier, uint32_t> m_by_name;
};

/* The hottest so far of some instances.  */

struct candidate
{
  void consider (const candidate &other)
  {
    if (other.body
	&& (!body || other.count > count
	    || (other.count == count
		&& std::tie (other.body->name, other.function)
		     < std::tie (body->name, function))))
      *this = other;
  }

  uint64_t count;
  /* The index of the function that BODY is in.  */
  size_t function;
  const instance *body;
};

} // namespace

copier::copier (profile &source, const consumer &target)
  : m_profile (source), m_target (target), m_sizes (source.functions.size ()),
    m_is_busy (m_sizes.size ())
{
  parallel_for (m_sizes.size (), [&] (unsigned, size_t i) {
    m_sizes[i] = source.functions[i].body.size ();
    for_each_instance (source.functions[i].body, [&] (const instance &body) {
      if (std::ranges::any_of (body.positions, &position::is_inlinable))
	m_is_busy[i] = true;
    });
  });
  for (auto [i, function] : std::views::enumerate (source.functions))
    {
      m_budget += most_growth * m_sizes[i];
      uint32_t &chosen
	= m_by_name.emplace (without_clone_suffixes (function.body.name), i)
	    .first->second;
      if (function.has_namesake)
	chosen = no_index;
      else if (chosen != no_index
	       && function.head > source.functions[chosen].head)
	chosen = i;
    }
}

/* Take SIZE from the budget, or else empty that and return false.  */

bool
copier::can_afford (size_t size)
{
  m_budget -= std::min (size, m_budget);
  return m_budget;
}

/* Return the function that should be inlined at SITE, or no_index.  */

uint32_t
copier::requested_callee (const position &site) const
{
  if (!site.is_inlinable || site.targets.size () != 1
      || (site.is_indirect && m_target.has_fault (fault::call_targets_crash)))
    return no_index;
  auto found = m_by_name.find (site.targets[0].name);
  return found == m_by_name.end () ? no_index : found->second;
}

/* Give each inlinable call in CALLER a copy of its callee, if that has an entry in
   SIZES.  */

void
copier::request_in (function_profile &caller, const std::vector<size_t> &sizes)
{
  for_each_instance (caller.body, [&] (instance &body) {
    size_t before = body.callees.size ();
    for (position &site : body.positions)
      {
	uint32_t index = requested_callee (site);
	if (index == no_index || sizes[index] < 2
	    || sizes[index] > largest_request)
	  continue;
	const function_profile &callee = m_profile.functions[index];
	if (!callee.head || !can_afford (sizes[index]))
	  continue;
	instance &hint = body.callees.emplace_back (callee.body);
	hint.name = site.targets[0].name;
	hint.call_site = site.key;
	hint.is_hint = true;
	scale (hint,
	       std::min (1.0, double (site.targets[0].count) / callee.head));
	/* GCC 16 warns of a call that has both.  */
	site.targets.clear ();
      }
    if (body.callees.size () > before)
      sort_instance (body);
  });
}

/* GCC inlines a call, whatever its size limits say, if the profile has a hot
   instance for it.  Callees are dealt with first, so that an instance agrees with
   the body that GCC will have made for it.  */

void
copier::request_inlining ()
{
  std::vector<function_profile> &functions = m_profile.functions;
  std::vector<std::vector<uint32_t>> callees (functions.size ());
  /* 0 for a function that is not ready to be copied.  */
  std::vector<size_t> sizes = m_sizes;
  for (size_t i = 0; i < functions.size (); i++)
    if (m_is_busy[i])
      {
	sizes[i] = 0;
	for_each_instance (functions[i].body, [&] (const instance &body) {
	  for (const position &site : body.positions)
	    if (site.is_inlinable)
	      callees[i].push_back (requested_callee (site));
	});
      }
  std::vector<uint32_t> ranks = rank_nodes (
    callees.size (), 0,
    [&] (uint32_t i) { return std::span<const uint32_t> (callees[i]); },
    [] (uint32_t i) { return i; });
  for (uint32_t i : std::views::reverse (nodes_by_rank (ranks)))
    if (m_is_busy[i])
      {
	request_in (functions[i], sizes);
	sizes[i] = functions[i].body.size ();
      }
}

/* Return the hottest instance in SOURCE of each name that no function of
   SOURCE has, in no particular order.  */

static std::vector<candidate>
hottest_instances (const profile &source)
{
  std::vector<std::vector<candidate>> found (thread_count ());
  found[0].resize (identifier::limit ());
  parallel_for (source.functions.size (), [&] (unsigned worker, size_t i) {
    found[worker].resize (identifier::limit ());
    for_each_instance (source.functions[i].body, [&] (const instance &body) {
      found[worker][body.name.number ()].consider (
	{ body.entry_count (), i, &body });
    });
  });

  std::vector<candidate> best = std::move (found[0]);
  for (const std::vector<candidate> &some : found)
    for (size_t i = 0; i < some.size (); i++)
      best[i].consider (some[i]);
  for (const function_profile &function : source.functions)
    best[function.body.name.number ()] = {};
  std::erase_if (best, [] (const candidate &c) { return !c.body; });
  return best;
}

/* An instance is not inlined again if it is from another unit, or if DWARF has no
   mangled name for it.  Give each function that ran only inlined a profile of its
   own: that of its hottest instance.  */

void
copier::add_own_profiles ()
{
  std::vector<candidate> hottest = hottest_instances (m_profile);
  struct named_candidate
  {
    identifier name;
    candidate choice;
  };
  std::vector<named_candidate> named (hottest.size ());
  parallel_for (hottest.size (), [&] (unsigned, size_t i) {
    /* GCC would use a plain name such as "operator()" for every lambda.  */
    if (!std::string_view (hottest[i].body->name.c_str ())
	   .starts_with ("operator"))
      named[i] = { base_variant (hottest[i].body->name), hottest[i] };
  });
  std::erase_if (named, [&] (const auto &n) {
    return n.name.empty () || m_by_name.contains (n.name);
  });
  combine_by (named, &named_candidate::name, [] (auto &best, const auto &n) {
    best.choice.consider (n.choice);
  });
  std::erase_if (named, [&] (const auto &n) {
    return !m_budget || !can_afford (n.choice.body->size ());
  });

  profile copies;
  copies.functions.resize (named.size ());
  parallel_for (named.size (), [&] (unsigned, size_t i) {
    function_profile &copy = copies.functions[i];
    copy.body = *named[i].choice.body;
    copy.body.name = named[i].name;
    copy.body.call_site = 0;
    copy.body.is_hint = true;
    copy.head = copy.body.entry_count ();
  });
  merge_into (m_profile, std::move (copies));
}

void
add_copies (profile &result, const consumer &target)
{
  copier work (result, target);
  if (target.has_fault (fault::hot_call_not_inlined))
    work.request_inlining ();
  if (target.has_fault (fault::instance_dropped))
    work.add_own_profiles ();
}

} // namespace afdo
