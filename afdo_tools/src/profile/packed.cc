/* The compact encoding of a measurement.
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

/* The manual lays it out.  Every number is a ULEB128.  Functions come in blocks
   that number the names for themselves, so that threads can write them apart and
   in one pass.  */

#include "profile/packed.h"
#include "support/parallel.h"
#include "profile/gcov-reader.h"

namespace afdo {

static const uint64_t packed_version = 1;

static const size_t functions_per_block = 256;

/* The bits below a position's number of targets.  */
enum : uint8_t
{
  unknown_bit = 1,
  indirect_bit = 2,
  inlinable_bit = 4,
  flag_bits = 3
};

/* Return KEY with its halves exchanged, which is usually a small number.  */

static uint32_t
exchange_halves (uint32_t key)
{
  return std::rotl (key, 16);
}

namespace {

/* Builds a part of the encoding, numbering the names as it meets them.  */

class packer
{
public:
  void number (uint64_t value)
  {
    for (; value >= 0x80; value >>= 7)
      m_data += char (value | 0x80);
    m_data += char (value);
  }
  void name (identifier text)
  {
    uint32_t &index = m_indexes[text];
    if (!index)
      {
	m_names.push_back (text);
	index = m_names.size ();
      }
    number (index - 1);
  }
  template <typename Names>
  void names (const Names &list)
  {
    number (list.size ());
    for (identifier text : list)
      name (text);
  }
  void append (const std::string &data) { m_data += data; }
  void put (const function_profile &);

  struct part
  {
    std::string data;
    std::vector<identifier> names;
  };

  /* Return what has been built, and start again.  */
  part take ()
  {
    for (identifier text : m_names)
      m_indexes[text] = 0;
    return { std::exchange (m_data, {}), std::exchange (m_names, {}) };
  }

private:
  void put (const instance &);

  std::string m_data;
  std::vector<identifier> m_names;
  /* The place of each of those, counting from 1.  */
  identifier_table<uint32_t> m_indexes;
};

} // namespace

void
packer::put (const instance &body)
{
  prefetch_callees (body);
  number (body.positions.size ());
  number (body.callees.size ());
  for (const position &p : body.positions)
    {
      number (exchange_halves (p.key));
      number (p.count);
      number (p.targets.size () << flag_bits | p.is_unknown * unknown_bit
	      | p.is_indirect * indirect_bit | p.is_inlinable * inlinable_bit);
      for (const call_target &target : p.targets)
	{
	  name (target.name);
	  number (target.count);
	}
    }
  for (const instance &callee : body.callees)
    {
      number (exchange_halves (callee.call_site));
      name (callee.name);
      put (callee);
    }
}

void
packer::put (const function_profile &function)
{
  name (function.body.name);
  number (function.head);
  number (function.first_run);
  names (std::span (&function.file, !function.file.empty ()));
  number (uint64_t (function.line) << 1 | function.has_namesake);
  number (unsigned (function.discriminators));
  names (function.aliases);
  put (function.body);
}

std::string
pack_profile (const profile &source, unsigned gcc)
{
  auto blocks = std::views::chunk (source.functions, functions_per_block);
  std::vector<packer::part> parts (blocks.size ());
  std::vector<packer> packers (thread_count ());
  parallel_for (parts.size (), [&] (unsigned worker, size_t i) {
    packer own = std::move (packers[worker]);
    own.number (blocks[i].size ());
    for (const function_profile &function : blocks[i])
      own.put (function);
    parts[i] = own.take ();
    packers[worker] = std::move (own);
  });

  packer &out = packers[0];
  out.number (gcc);
  out.number (source.origin.gcc);
  out.number (source.origin.runs);
  for (uint64_t samples : source.origin.samples)
    out.number (samples);
  out.number (source.origin.binaries.size ());
  for (const profiled_binary &file : source.origin.binaries)
    {
      out.name (file.name);
      out.names (std::span (&file.build_id, !file.build_id.empty ()));
    }
  out.names (source.unknown);
  for (packer::part &part : parts)
    {
      out.names (part.names);
      out.append (std::exchange (part.data, {}));
    }
  packer::part rest = out.take ();

  out.number (packed_version);
  out.number (rest.names.size ());
  out.number (parts.size ());
  std::string result = out.take ().data;
  for (identifier name : rest.names)
    result.append (name.c_str ()).push_back ('\0');
  return result += rest.data;
}

/* Read the length of a list.  */

inline size_t
packed_profile::length ()
{
  uint64_t items = m_in.uleb ();
  if (items > m_in.left ())
    m_in.fail ();
  return m_in.failed () ? 0 : items;
}

/* Read a count, and weight it.  */

inline uint64_t
packed_profile::count ()
{
  uint64_t value = std::min (m_in.uleb (), max_count);
  return m_weight == 1 ? value : scaled (value, m_weight);
}

inline identifier
packed_profile::name (const std::vector<identifier> &table)
{
  uint64_t index = m_in.uleb ();
  if (index < table.size () && !table[index].empty ())
    return table[index];
  m_in.fail ();
  return {};
}

/* Read all that lies between the version and the blocks.  */

void
packed_profile::read_preamble ()
{
  m_names.resize (length ());
  m_blocks = length ();
  for (identifier &text : m_names)
    text = identifier (m_in.c_string ());
  m_written_for = m_in.uleb ();
  m_origin.gcc = m_in.uleb ();
  m_origin.runs = count ();
  for (uint64_t &samples : m_origin.samples)
    samples = count ();
  for (size_t left = length (); left; left--)
    m_origin.binaries.insert (
      { name (m_names), length () ? name (m_names) : identifier () });
  for (size_t left = length (); left; left--)
    m_unknown.insert (name (m_names));
}

/* Read the names of a block, and return how many functions it has.  */

size_t
packed_profile::start_block ()
{
  m_block_names.resize (length ());
  for (identifier &text : m_block_names)
    text = name (m_names);
  return length ();
}

/* Read all of a function but its counts by position.  */

function_profile
packed_profile::read_heading ()
{
  function_profile function;
  function.body.name = name (m_block_names);
  function.head = count ();
  function.first_run = m_in.uleb ();
  if (length ())
    function.file = name (m_block_names);
  uint64_t place = m_in.uleb ();
  function.line = place >> 1;
  function.has_namesake = place & 1;
  function.discriminators = find_release (m_in.uleb ()).discriminators;
  for (size_t left = length (); left; left--)
    function.aliases.push_back (name (m_block_names));
  return function;
}

/* Step over an instance that is DEPTH levels down.  */

void
packed_profile::check_instance (unsigned depth)
{
  size_t positions = length (), callees = length ();
  for (; positions && !m_in.failed (); positions--)
    {
      m_in.uleb ();
      uint64_t own = count (), flags = m_in.uleb ();
      add_count (m_total, own);
      if (flags & unknown_bit && (own || flags != unknown_bit))
	m_in.fail ();
      for (uint64_t left = flags >> flag_bits; left && !m_in.failed (); left--)
	{
	  name (m_block_names);
	  m_in.uleb ();
	}
    }
  if (depth > deepest_instance)
    m_in.fail ();
  for (; callees && !m_in.failed (); callees--)
    {
      m_in.uleb ();
      name (m_block_names);
      check_instance (depth + 1);
    }
}

or_error<packed_profile>
packed_profile::open (bytes data)
{
  packed_profile result (data);
  if (result.m_in.uleb () != packed_version)
    return std::unexpected (_ ("a newer afdo wrote it; use that"));
  result.read_preamble ();
  cursor blocks = result.m_in;
  for (size_t i = 0; i < result.m_blocks; i++)
    for (size_t left = result.start_block (); left && !result.m_in.failed ();
	 left--)
      {
	result.m_functions++;
	result.read_heading ();
	result.check_instance (0);
      }
  if (result.m_in.failed () || result.m_in.left ())
    return damaged_profile ();
  result.m_in = blocks;
  return result;
}

namespace {

/* Goes along a list in step with items that are to be added to it.  */

template <typename T>
class list_walk
{
public:
  /* Walk LIST, to which EXPECTED items are to be added.  */
  list_walk (std::vector<T> &list, size_t expected)
    : m_list (list), m_sorted (list.size ())
  {
    if (list.empty ())
      list.reserve (expected);
  }

  /* Return the item that has the key of WANTED.  If there is none, append WANTED
     and return null.  */
  T *find (T &wanted)
  {
    while (m_at < m_sorted && sort_key (m_list[m_at]) < sort_key (wanted))
      m_at++;
    if (m_at < m_sorted && sort_key (m_list[m_at]) == sort_key (wanted))
      return &m_list[m_at++];
    m_list.push_back (std::move (wanted));
    return nullptr;
  }

  bool has_grown () const { return m_list.size () > m_sorted; }

private:
  std::vector<T> &m_list;
  size_t m_sorted, m_at = 0;
};

} // namespace

/* Add the next instance to BODY.  */

void
packed_profile::add_instance (instance &body)
{
  size_t position_count = length (), callee_count = length ();
  list_walk positions (body.positions, position_count);
  list_walk callees (body.callees, callee_count);
  bool has_grown = false;
  for (; position_count; position_count--)
    {
      position next = { exchange_halves (m_in.uleb ()), count () };
      uint64_t flags = m_in.uleb ();
      next.is_unknown = flags & unknown_bit;
      next.is_indirect = flags & indirect_bit;
      next.is_inlinable = flags & inlinable_bit;
      position *sum = positions.find (next);
      if (sum)
	merge_count (*sum, next, combine::add);
      uint64_t target_count = flags >> flag_bits;
      if (!target_count)
	continue;
      list_walk targets ((sum ? *sum : body.positions.back ()).targets,
			 target_count);
      for (; target_count; target_count--)
	{
	  call_target target = { name (m_block_names), count () };
	  if (call_target *known = targets.find (target))
	    add_count (known->count, target.count);
	}
      has_grown |= targets.has_grown ();
    }
  for (; callee_count; callee_count--)
    {
      instance next;
      next.call_site = exchange_halves (m_in.uleb ());
      next.name = name (m_block_names);
      instance *sum = callees.find (next);
      add_instance (sum ? *sum : body.callees.back ());
    }
  if (has_grown || positions.has_grown () || callees.has_grown ())
    sort_instance (body);
}

void
packed_profile::add_to (profile &sum, long double weight)
{
  cursor blocks = m_in;
  m_weight = weight;
  sum.origin += m_origin;
  sum.unknown.insert_range (m_unknown);
  list_walk functions (sum.functions, m_functions);
  for (size_t i = 0; i < m_blocks; i++)
    for (size_t left = start_block (); left; left--)
      {
	function_profile next = read_heading ();
	function_profile *known = functions.find (next);
	if (known)
	  merge_into (*known, std::move (next));
	add_instance ((known ? *known : sum.functions.back ()).body);
      }
  if (functions.has_grown ())
    sort_functions (sum);
  m_in = blocks;
}

} // namespace afdo
