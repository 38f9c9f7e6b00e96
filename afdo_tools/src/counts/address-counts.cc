/* What samples say about the addresses of each binary.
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

#include "counts/address-counts.h"
#include "support/parallel.h"
#include "support/text.h"

namespace afdo {

static std::pair<uint64_t, uint64_t>
addresses_of (const address_count &c)
{
  return { c.from, c.to };
}

static const auto comes_before
  = [] (const address_count &a, const address_count &b) {
      return addresses_of (a) < addresses_of (b);
    };

bool
address_counts::is_empty () const
{
  return std::ranges::all_of (*this, std::ranges::empty);
}

void
address_counts::append (address_counts &&other)
{
  for (size_t kind = 0; kind < size (); kind++)
    {
      std::vector<address_count> &list = at (kind);
      std::vector<address_count> more = std::move (other[kind]);
      if (list.empty ())
	{
	  list = std::move (more);
	  continue;
	}
      auto middle = list.insert (list.end (), more.begin (), more.end ());
      if (std::is_sorted (list.begin (), middle, comes_before)
	  && std::is_sorted (middle, list.end (), comes_before))
	std::ranges::inplace_merge (list, middle, comes_before);
    }
}

/* Sort LIST.  It is first dealt into buckets of nearby addresses, which leaves
   few comparisons to make.  */

static void
sort_counts (std::vector<address_count> &list)
{
  if (std::ranges::is_sorted (list, comes_before))
    return;
  uint64_t low = outside, high = 0;
  for (const address_count &c : list)
    if (c.from != outside)
      {
	low = std::min (low, c.from);
	high = std::max (high, c.from);
      }
  unsigned shift = 0;
  while ((high - low) >> shift > list.size ())
    shift++;
  std::vector<uint32_t> starts;
  list = counting_sort (list, list.size () + 1, starts,
			[&] (const address_count &c) {
			  return std::min<uint64_t> ((c.from - low) >> shift,
						     list.size ());
			});
  for (size_t i = 0; i + 1 < starts.size (); i++)
    if (starts[i + 1] - starts[i] > 1)
      std::sort (list.begin () + starts[i], list.begin () + starts[i + 1],
		 comes_before);
}

static void
normalize (std::vector<address_count> &list)
{
  sort_counts (list);
  combine_by (
    list, [] (const address_count &c) { return addresses_of (c); },
    [] (address_count &sum, const address_count &c) {
      add_count (sum.count, c.count);
      sum.first_time = earlier (sum.first_time, c.first_time);
    });
}

void
address_counts::normalize ()
{
  for (std::vector<address_count> &list : *this)
    afdo::normalize (list);
}

std::span<const address_count>
address_counts::between (count_kind kind, uint64_t start, uint64_t end) const
{
  std::span<const address_count> list = at (kind);
  list = slice (list, lower_index (list, start, &address_count::from));
  return slice (list, 0, lower_index (list, end, &address_count::from));
}

uint64_t
address_counts::total (count_kind kind) const
{
  uint64_t sum = 0;
  for (const address_count &c : at (kind))
    add_count (sum, c.count);
  return sum;
}

double
address_counts::unseen_share (count_kind kind) const
{
  double singles
    = std::ranges::count_if (at (kind), [] (const address_count &c) {
	return c.count == 1;
      });
  return singles / std::max<uint64_t> (total (kind), 1);
}

std::string
module_counts::build () const
{
  return build_id.empty () && checksum ? format ("%016" PRIx64, checksum)
				       : build_id;
}

const char *
module_counts::kernel_symbol () const
{
  return path.starts_with (kernel_path) ? path.c_str () + strlen (kernel_path)
					: nullptr;
}

void
normalize (std::vector<module_counts> &modules)
{
  combine_by (
    modules,
    [] (const module_counts &m) {
      return std::tie (m.path, m.build_id, m.map_offset, m.map_size, m.checksum,
		       m.is_replaced, m.is_linked, m.basis);
    },
    [] (module_counts &sum, module_counts &m) {
      sum.counts.append (std::move (m.counts));
    });
  parallel_for (modules.size () * count_kinds, [&] (unsigned, size_t i) {
    normalize (modules[i / count_kinds].counts[i % count_kinds]);
  });
}

} // namespace afdo
