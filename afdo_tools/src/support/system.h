/* What every source file of afdo includes first.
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

#ifndef AFDO_SUPPORT_SYSTEM_H
#define AFDO_SUPPORT_SYSTEM_H

#include "config.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cerrno>
#include <cinttypes>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <expected>
#include <functional>
#include <memory>
#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "libiberty.h"

#ifdef ENABLE_NLS
#include <libintl.h>
#define _(msgid) gettext (msgid)
#else
#define _(msgid) (msgid)
#endif
#define N_(msgid) msgid

namespace afdo {

/* An index that refers to nothing.  */
constexpr uint32_t no_index = UINT32_MAX;

using bytes = std::span<const uint8_t>;

/* A T, or the message that says why there is none.  */
template <typename T>
using or_error = std::expected<T, std::string>;

/* Return as much of the SIZE items at OFFSET as ITEMS has.  Unlike subspan,
   this is safe with numbers that come from an input.  */

template <std::ranges::contiguous_range Items>
std::span<const std::ranges::range_value_t<Items>>
slice (const Items &items, uint64_t offset, uint64_t size = UINT64_MAX)
{
  offset = std::min<uint64_t> (offset, items.size ());
  return { items.data () + offset, std::min (size, items.size () - offset) };
}

/* Return a view of the bytes of TEXT.  */

inline bytes
bytes_of (std::string_view text)
{
  return { reinterpret_cast<const uint8_t *> (text.data ()), text.size () };
}

/* Sort ITEMS by the projection KEY, keeping the order of equal ones.  */

template <typename T, typename Key>
void
stable_sort_by (std::vector<T> &items, Key key)
{
  auto next = std::ranges::is_sorted_until (items, {}, key);
  /* stable_sort allocates, which costs more than inserting a few.  */
  if (items.end () - next > 8)
    std::ranges::stable_sort (items, {}, key);
  else
    for (; next != items.end (); ++next)
      std::rotate (std::ranges::upper_bound (items.begin (), next,
					     std::invoke (key, *next), {}, key),
		   next, next + 1);
}

/* Sort ITEMS by KEY and leave the first item with each key.
   ABSORB (EARLIER, LATER) folds one item into another, and must be
   associative.  Items are folded in pairs, then pairs of pairs, so that the
   time is not quadratic where an item grows with what it absorbs.  */

template <typename T, typename Key, typename Absorb>
void
combine_by (std::vector<T> &items, Key key, Absorb absorb)
{
  stable_sort_by (items, key);
  size_t kept = 0;
  for (size_t first = 0, end = 0; first < items.size (); first = end)
    {
      while (end < items.size ()
	     && std::invoke (key, items[end])
		  == std::invoke (key, items[first]))
	end++;
      for (size_t step = 1; step < end - first; step *= 2)
	for (size_t i = first; i + step < end; i += 2 * step)
	  absorb (items[i], items[i + step]);
      if (kept++ != first)
	items[kept - 1] = std::move (items[first]);
    }
  items.erase (items.begin () + kept, items.end ());
}

/* Return ITEMS in order of the number below BUCKETS that BUCKET gives for each,
   and otherwise as they were.  Set STARTS to where each bucket starts, and then
   to the end.  */

template <typename T, typename Bucket>
std::vector<T>
counting_sort (const std::vector<T> &items, size_t buckets,
	       std::vector<uint32_t> &starts, Bucket bucket)
{
  starts.assign (buckets + 2, 0);
  for (const T &item : items)
    starts[bucket (item) + 2]++;
  for (size_t i = 2; i < starts.size (); i++)
    starts[i] += starts[i - 1];
  std::vector<T> result (items.size ());
  for (const T &item : items)
    result[starts[bucket (item) + 1]++] = item;
  starts.pop_back ();
  return result;
}

/* Return how many of ITEMS satisfy BEFORE, given that those come first.  */

template <typename Items, typename Predicate>
size_t
partition_index (const Items &items, Predicate before)
{
  return std::ranges::partition_point (items, before) - items.begin ();
}

/* Return how many of ITEMS, which are sorted by KEY, are below VALUE; and how
   many are not above it.  */

size_t
lower_index (const auto &items, const auto &value, auto key)
{
  return std::ranges::lower_bound (items, value, {}, key) - items.begin ();
}

size_t
upper_index (const auto &items, const auto &value, auto key)
{
  return std::ranges::upper_bound (items, value, {}, key) - items.begin ();
}

/* Return VALUE in a place that lasts until we exit.  Freeing a large structure
   piece by piece takes time.  */

template <typename T>
T &
never_freed (T value)
{
  static std::vector<T *> &kept = *new std::vector<T *>;
  kept.push_back (new T (std::move (value)));
  return *kept.back ();
}

/* The largest count.  GCC keeps counts in a signed 64-bit type.  */
constexpr uint64_t max_count = INT64_MAX;

/* Add AMOUNT to COUNT, stopping at the largest count.  */

inline void
add_count (uint64_t &count, uint64_t amount)
{
  if (__builtin_add_overflow (count, amount, &count) || count > max_count)
    count = max_count;
}

/* Return the count nearest to VALUE.  */

template <typename Real>
uint64_t
round_count (Real value)
{
  if (!(value > 0))
    return 0;
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is positive.
  return value < Real (max_count) ? int64_t (value + 0.5) : max_count;
}

/* Return the earlier of the times A and B, where 0 means unknown.  */

inline uint64_t
earlier (uint64_t a, uint64_t b)
{
  return std::min (a - 1, b - 1) + 1;
}

} // namespace afdo

#endif
