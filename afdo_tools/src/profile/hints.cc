/* Telling GCC what it would otherwise get wrong.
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

#include "profile/hints.h"
#include "support/parallel.h"
#include "support/symbol-name.h"
#include "support/text.h"

namespace afdo {

/* In a function whose counts are all below this, a zero may well be chance.  */
static const uint64_t least_telling = 8;

/* The most discriminators that an inlined call is announced under.  */
static const unsigned most_guesses = 8;

void
add_alias_hints (const compiled_function &function, dialect target,
		 std::vector<function_profile> &extras)
{
  /* GCC 16 optimizes for size a function that is absent, even one that ran only
     as its identical twin.  Given just a head count, it scales its guesses.  */
  if (target.is_forgiving ())
    for (identifier alias : function.aliases)
      {
	extras.emplace_back ();
	extras.back ().body.name = alias;
	extras.back ().body.is_hint = true;
	extras.back ().head = std::max<uint64_t> (function.counts.head, 1);
	extras.back ().first_run = function.counts.first_run;
      }
}

namespace {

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

/* GCC 11 to 15 drop the counts of an instance that they do not inline again, as
   happens with those from other units and those that DWARF has no mangled name
   for.  Give each function that ran only inlined a profile of its own in
   RESULT: that of its hottest instance.  */

static void
add_own_profiles (profile &result)
{
  std::vector<candidate> hottest = hottest_instances (result);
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
  std::vector<bool> taken (identifier::limit ());
  taken[identifier ().number ()] = true;
  for (const function_profile &function : result.functions)
    taken[function.body.name.number ()] = true;
  std::erase_if (named,
		 [&] (const auto &n) { return taken[n.name.number ()]; });
  combine_by (named, &named_candidate::name, [] (auto &best, const auto &n) {
    best.choice.consider (n.choice);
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
  merge_into (result, std::move (copies));
}

/* GCC 13 to 15 decide to inline a call by its discriminator, which they leave
   out of DWARF, and once it is inlined look its counts up under discriminator
   0.  So move each instance in BODY there, and put a token one under each
   discriminator that the call could have.  Each call on a line adds one.  */

static void
guess_call_discriminators (instance &body)
{
  if (body.callees.empty ())
    return;
  for (instance &callee : body.callees)
    callee.call_site -= discriminator_of (callee.call_site);
  sort_instance (body, combine::keep_larger);
  for (size_t first = 0, end = 0, count = body.callees.size (); first < count;
       first = end)
    {
      position_key line = body.callees[first].call_site;
      auto on_line = [&] (position_key key) {
	return key - discriminator_of (key) == line;
      };
      while (end < count && body.callees[end].call_site == line)
	end++;
      unsigned highest = 0, taken = 0;
      for (size_t at = lower_index (body.positions, line, &position::key);
	   at < body.positions.size () && on_line (body.positions[at].key);
	   at++)
	{
	  highest = discriminator_of (body.positions[at].key);
	  /* An instance at an indirect call would have GCC promote that.  */
	  if (!body.positions[at].targets.empty () && highest <= most_guesses)
	    taken |= 1U << highest;
	}
      size_t guesses = std::min<size_t> (end - first + highest, most_guesses);
      for (unsigned d = 1; d <= guesses; d++)
	for (size_t i = first; i < end && !(taken >> d & 1); i++)
	  body.callees.push_back ({ body.callees[i].name,
				    line + d,
				    true,
				    { { 0, least_hot_count, {} } },
				    {} });
    }
  sort_instance (body);
}

/* Adjust the counts of FUNCTION for what TARGET makes of the smallest.  */

static void
mend_small_counts (function_profile &function, dialect target)
{
  if (!target.is_forgiving ())
    {
      /* What has been seen to run is not to be optimized for size; and GCC 12
	 scales the whole function to its head count, even if that is 0.  */
      function.head = std::max (function.head, least_hot_count);
      for_each_instance (function.body, [] (instance &body) {
	for (position &p : body.positions)
	  p.count += p.count == 1;
      });
      return;
    }
  /* GCC 16 takes a zero to mean unknown, and guesses.  Say "cold" with a 1.  */
  uint64_t largest = 0;
  for_each_instance (function.body, [&] (instance &body) {
    for (const position &p : body.positions)
      largest = std::max (largest, p.count);
  });
  if (largest >= least_telling)
    for_each_instance (function.body, [] (instance &body) {
      for (position &p : body.positions)
	p.count += p.count == 0;
    });
}

void
add_hints (profile &result, dialect target)
{
  if (!target.is_forgiving ())
    add_own_profiles (result);
  parallel_for (result.functions.size (), [&] (unsigned, size_t i) {
    function_profile &function = result.functions[i];

    mend_small_counts (function, target);
    if (target.has_discriminators () && !target.is_forgiving ())
      for_each_instance (function.body, guess_call_discriminators);
  });
}

/* Remove the hints in BODY, except requests for inlining if KEEP_REQUESTS.  */

static void
strip (instance &body, bool keep_requests)
{
  std::erase_if (body.callees, [&] (instance &callee) {
    bool is_request = callee.is_hint && callee.total () > least_hot_count;
    if (!callee.is_hint || (is_request && keep_requests))
      {
	strip (callee, keep_requests);
	return false;
      }
    /* A request took the place of a call target.  */
    position *site = body.find_position (callee.call_site);
    if (is_request && site && site->targets.empty ())
      site->targets.push_back ({ callee.name, body.calls_to (callee), true });
    return true;
  });
}

static void
strip (profile &source, bool keep_requests)
{
  std::erase_if (source.functions,
		 [] (const function_profile &f) { return f.body.is_hint; });
  for (function_profile &function : source.functions)
    strip (function.body, keep_requests);
}

void
strip_hints (profile &source)
{
  strip (source, false);
}

void
strip_release_hints (profile &source)
{
  strip (source, true);
}

} // namespace afdo
