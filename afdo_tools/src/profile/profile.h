/* Execution counts by source position.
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

#ifndef AFDO_PROFILE_PROFILE_H
#define AFDO_PROFILE_PROFILE_H

#include "profile/origin.h"

namespace afdo {

/* A place in a function: the number of lines past its declaration in the upper
   16 bits, wrapping if negative, and a discriminator in the lower 16.  */
using position_key = uint32_t;

inline position_key
make_key (uint32_t line_offset, uint32_t discriminator)
{
  return line_offset << 16 | (discriminator & 0xffff);
}
inline int
line_offset_of (position_key key)
{
  return int16_t (key >> 16);
}
inline unsigned
discriminator_of (position_key key)
{
  return key & 0xffff;
}

/* Return KEY as "LINE" or "LINE.DISCRIMINATOR".  */
std::string key_to_string (position_key key);

struct call_target
{
  identifier name;
  uint64_t count;
};

/* The target that stands for all those in other binaries.  */
identifier foreign_target ();

struct position
{
  position (position_key key, uint64_t count,
	    std::vector<call_target> targets = {})
    : key (key), count (count), targets (std::move (targets))
  {
  }

  /* Return a position whose code exists, but could not be counted.  */
  static position unknown (position_key key)
  {
    position result (key, 0);
    result.is_unknown = true;
    return result;
  }

  position_key key;
  bool is_unknown = false;
  /* True if the targets are those of a call through a pointer.  */
  bool is_indirect = false;
  /* True if the one target is called often enough to repay its size.  */
  bool is_inlinable = false;
  uint64_t count;
  /* By name.  */
  std::vector<call_target> targets;
};

/* The counts of a function's body, or of a copy that was inlined.  */

struct instance
{
  identifier name;
  /* Where its caller calls it, if it was inlined.  */
  position_key call_site = 0;
  /* True if it was copied or made up to steer GCC.  Only a lowered profile has
     these.  */
  bool is_hint = false;
  /* By key.  */
  std::vector<position> positions;
  /* By call site, then by name.  */
  std::vector<instance> callees;

  bool is_empty () const { return positions.empty () && callees.empty (); }

  /* Return the position with KEY, or null.  */
  const position *find_position (position_key key) const;
  position *find_position (position_key key)
  {
    return const_cast<position *> (
      static_cast<const instance *> (this)->find_position (key));
  }

  /* Return the sum of all counts, those of callees included.  */
  uint64_t total () const;

  /* Return the number of positions, targets and instances that it holds.  */
  size_t size () const;

  /* Return the count of the first statement, which stands for how often the
     instance was entered.  */
  uint64_t entry_count () const;

  /* Return how often CALLEE, which is inlined here, was entered.  */
  uint64_t calls_to (const instance &callee) const;
};

struct function_profile
{
  instance body;
  /* How often it was called.  */
  uint64_t head = 0;
  /* Its rank in the order of first running, or 0.  */
  uint64_t first_run = 0;
  /* The base name of its source file, if that is known.  */
  identifier file{};
  /* True if another function of its binary has its name.  Only then is the LINE
     of its declaration kept, since any edit would change that.  */
  bool has_namesake = false;
  uint32_t line = 0;
  numbering discriminators = numbering::whole_lines;
  /* The other names of its code, in order.  */
  std::vector<identifier> aliases{};
};

/* What was measured, whichever compiler is to read it.  */

struct profile
{
  profile_origin origin;
  /* By sort_key.  */
  std::vector<function_profile> functions;
  /* Functions that are not known to be cold, though they have no counts: they are
     newer than the measurement, or that was too short.  */
  std::set<identifier> unknown;

  uint64_t total () const;
};

/* Each of these returns what lists of its argument are sorted by.  */

inline position_key
sort_key (const position &p)
{
  return p.key;
}

inline identifier
sort_key (const call_target &t)
{
  return t.name;
}

inline std::pair<position_key, identifier>
sort_key (const instance &i)
{
  return { i.call_site, i.name };
}

inline std::tuple<identifier, identifier, uint32_t, numbering>
sort_key (const function_profile &f)
{
  return { f.body.name, f.file, f.line, f.discriminators };
}

/* Move the items of FROM into TO, calling ABSORB for those whose key is there
   already.  Both are in order.  */

template <typename T, typename Absorb>
void
merge_lists (std::vector<T> &to, std::vector<T> &from, Absorb absorb)
{
  if (to.empty ())
    return to.swap (from);
  size_t size = to.size (), at = 0;
  for (T &item : from)
    {
      while (at < size && sort_key (to[at]) < sort_key (item))
	at++;
      if (at < size && sort_key (to[at]) == sort_key (item))
	absorb (to[at], item);
      else
	to.push_back (std::move (item));
    }
  if (to.size () > size)
    std::inplace_merge (to.begin (), to.begin () + size, to.end (),
			[] (const T &a, const T &b) {
			  return sort_key (a) < sort_key (b);
			});
}

/* Instances nested more deeply than this are refused.  */
constexpr unsigned deepest_instance = 1000;

/* How two counts of one position make one.  */
enum class combine
{
  add,
  keep_larger
};

/* Combine the counts of FROM into TO by RULE.  Both must be in order.  A
   hint gives way to what was measured.  */
void merge_into (instance &to, instance &&from, combine rule = combine::add);
void merge_into (function_profile &to, function_profile &&from);
void merge_into (profile &to, profile &&from);

/* Combine all but the targets of FROM into TO by RULE.  */

inline void
merge_count (position &to, const position &from, combine rule)
{
  if (rule == combine::add)
    add_count (to.count, from.count);
  else
    to.count = std::max (to.count, from.count);
  to.is_unknown &= from.is_unknown;
  to.is_indirect |= from.is_indirect;
  to.is_inlinable |= from.is_inlinable;
}

/* Put the positions, targets and callees of BODY itself in order, combining
   repeats by RULE.  */
void sort_instance (instance &body, combine rule = combine::add);

/* Put the functions of RESULT in order and add up repeats.  Each must be in
   order inside.  */
void sort_functions (profile &result);

/* Give each line of FUNCTION the largest count among its discriminators.  Return
   true if it had any.  */
bool fold_discriminators (function_profile &function);

/* Add up the records of RESULT that different sources had for one function: with
   and without its file, or with different discriminators.  Put them in order.  */
void reconcile (profile &result);

/* Return COUNT times FACTOR.  One that is not 0 stays at least 1.  */

inline uint64_t
scaled (uint64_t count, long double factor)
{
  return count ? std::max<uint64_t> (1, round_count (count * factor)) : 0;
}

/* Multiply all counts by FACTOR.  */
void scale (instance &body, long double factor);
void scale (function_profile &function, long double factor);

/* Start to fetch what the callees of BODY point to.  A walk over a profile
   would otherwise spend most of its time waiting for memory.  */

inline void
prefetch_callees (const instance &body)
{
  for (const instance &callee : body.callees)
    {
      __builtin_prefetch (callee.positions.data ());
      __builtin_prefetch (callee.callees.data ());
    }
}

/* Call VISIT for BODY and each instance inside it, callees first.  */

template <typename Instance, typename Visitor>
void
for_each_instance (Instance &body, const Visitor &visit)
{
  prefetch_callees (body);
  for (Instance &callee : body.callees)
    for_each_instance (callee, visit);
  visit (body);
}

} // namespace afdo

#endif
