/* What can be recognized of a program's source.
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

#ifndef AFDO_MATCH_OUTLINE_H
#define AFDO_MATCH_OUTLINE_H

/* Names do not identify functions: statics, lambdas and overloads share them,
   and one function can be known by a plain name where it is inlined and by a
   mangled one where it is not.  So each source function gets a "tag", which is
   unique in its outline, and while a profile is being matched its instances and
   call targets are named by tags.  A function that the outline lacks keeps its
   symbol, which is never a tag.  */

#include "profile/assemble.h"

#include <unordered_map>
#include <unordered_set>

namespace afdo {

/* A set of small numbers or hashes, each reduced to one of 64 bits.  */
using bit_set = uint64_t;

inline bit_set
hashed_bit (uint32_t value)
{
  return bit_set (1) << (value * 0x9e3779b1 >> 26);
}

/* This is several times as fast as the library's, which is what the builtin
   calls on the x86-64 that distributions build for.  */

inline int
members (bit_set set)
{
  set -= set >> 1 & 0x5555555555555555;
  set = (set & 0x3333333333333333) + (set >> 2 & 0x3333333333333333);
  return ((set + (set >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56;
}

/* Return the share of the members of A and B that both have.  */

inline float
resemblance (bit_set a, bit_set b)
{
  return a == b ? 1 : float (members (a & b)) / members (a | b);
}

/* How likely a profile is to have a position.  */

enum presence_kind : uint8_t
{
  /* There is only the function's opening or closing brace.  */
  brace,
  /* There are only statements with no code, whose blocks may be in doubt.  */
  optional,
  expected
};

/* What is at one position, in any copy of its function.  */

struct key_shape
{
  position_key key;
  presence_kind presence;
  /* True if it is likely to run at least as often as the rest of its line.  */
  bool is_busiest;
  bit_set columns;
  /* The operations of its instructions.  */
  bit_set code;

  void operator+= (const key_shape &more)
  {
    presence = std::max (presence, more.presence);
    is_busiest |= more.is_busiest;
    columns |= more.columns;
    code |= more.code;
  }
};

/* Likewise for a whole line, which is LINE past the declaration.  */

struct line_shape
{
  int line;
  presence_kind presence;
  bit_set columns;
  bit_set code;
  bit_set discriminators;
  /* The unqualified names of what it calls.  */
  bit_set callees;
  bool calls_indirectly;
};

/* A call, inlined or not.  CALLEE is empty if it is indirect.  */

struct call_shape
{
  position_key key;
  identifier callee;
};

inline position_key
sort_key (const key_shape &shape)
{
  return shape.key;
}

inline std::pair<position_key, identifier>
sort_key (const call_shape &call)
{
  return { call.key, call.callee };
}

/* Return those of ITEMS that are on LINE.  They are in order of key, which is
   their member KEY.  */

template <typename T>
std::span<const T>
on_line (const std::vector<T> &items, int line, position_key T::*key = &T::key)
{
  position_key start = make_key (line, 0);
  std::span<const T> rest
    = slice (items, partition_index (items, [&] (const T &item) {
	       return item.*key < start;
	     }));
  return slice (rest, 0, partition_index (rest, [&] (const T &item) {
		  return item.*key >> 16 == start >> 16;
		}));
}

/* What is at the positions of a function.  */

struct source_shape
{
  /* Both by key, once sort has run.  */
  std::vector<key_shape> keys;
  std::vector<call_shape> calls;

  /* Put them in order, combining repeats.  */
  void sort ();

  /* Add in OTHER, which is in order, as this is.  */
  void absorb (source_shape &&other);
};

struct source_function : source_shape
{
  identifier tag;
  /* Its name where it is inlined, and its symbol if it has code of its own.  */
  identifier name;
  identifier symbol;
  /* All the names that it can be found by.  */
  std::vector<identifier> names;
  /* Stands for its name and place.  The instantiations of a template can have
     one name if they have internal linkage, and then they share this.  */
  identifier origin;
  /* The base name of its source file, if that is known.  */
  identifier file;
  /* True if all that we know of it is in a profile, which has no columns or
     code and lacks some of what did not run.  */
  bool from_profile = false;
  bool is_inlined = false;

  /* The rest is set by outline::finish.  */
  std::string unqualified;
  /* By line.  */
  std::vector<line_shape> lines;

  /* Return the shape of LINE, or null.  */
  const line_shape *find_line (int line) const;
};

/* A function's own code in a binary, with that of its clones.  */

struct function_body
{
  /* The calls that are inlined in it, and as targets those that are not.  There
     are no other positions, and no counts.  */
  instance tree;
  /* All but the counts.  */
  compiled_function facts;
  double instructions_per_position = 0;
  /* False if it was built with no optimization, and so shows no inlining.  */
  bool optimized = false;
};

class outline
{
public:
  /* Return the function with TAG, adding it if it is new.  It stays in
     place.  */
  source_function &add (identifier tag);

  /* Let FUNCTION be found by NAME.  */
  void add_name (identifier name, source_function &function);

  /* Put the keys and calls of the functions added since the last call in order,
     and work out the rest from them.  */
  void finish ();

  /* Return the function with TAG, or null.  */
  const source_function *find (identifier tag) const;

  /* Return the function that CALLEE is the tag or the unshared name of, or
     null.  */
  const source_function *resolve (identifier callee) const;

  /* Return the code of the function with TAG, or null.  */
  const function_body *body_of (identifier tag) const;

  /* Return the functions that have NAME.  */
  std::span<const source_function *const> named (identifier name) const;

  /* Return true if the tags A and B are for one function, as far as its inlined
     copies show.  */
  bool same_origin (identifier a, identifier b) const;

  /* Return true if the function with TAG has NAME.  */
  bool has_name (identifier tag, identifier name) const;

  /* In the order in which they were added.  */
  const std::vector<std::unique_ptr<source_function>> &functions () const
  {
    return m_functions;
  }

  /* By tag.  */
  std::unordered_map<identifier, function_body> bodies;
  /* The names of all the binary's functions, outlined or not.  */
  std::unordered_set<identifier> symbols;
  /* The release of GCC that compiled the most of them, or 0.  */
  unsigned gcc = 0;

private:
  std::vector<std::unique_ptr<source_function>> m_functions;
  size_t m_finished = 0;
  identifier_table<source_function *> m_by_tag;
  identifier_table<std::vector<const source_function *>> m_by_name;
};

/* Return the one name that the variants and clones of NAME have.  */
identifier canonical_name (identifier name);

} // namespace afdo

#endif
