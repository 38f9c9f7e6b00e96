/* Reading profiles in GCC's encoding.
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

#include "profile/gcov-reader.h"
#include "support/text.h"

namespace afdo {

bool
is_gcov_data (bytes data)
{
  uint32_t magic = cursor (data).u32 ();
  return magic == gcov_magic || magic == std::byteswap (gcov_magic);
}

inline uint64_t
gcov_reader::counter ()
{
  uint64_t low = m_in.u32 ();
  return low | uint64_t (m_in.u32 ()) << 32;
}

/* Read a count, and weight it.  */

inline uint64_t
gcov_reader::count ()
{
  uint64_t value = std::min (counter (), max_count);
  return m_weight == 1 ? value : scaled (value, m_weight);
}

/* Read the length of a list whose items take at least ITEM_SIZE bytes.  */

inline uint32_t
gcov_reader::length (size_t item_size)
{
  uint32_t items = m_in.u32 ();
  if (uint64_t (items) * item_size > m_in.left ())
    m_in.fail ();
  return m_in.failed () ? 0 : items;
}

identifier
gcov_reader::string ()
{
  bytes data = m_in.take (m_in.u32 (), m_version == 1 ? 4 : 1);
  cursor text (data);
  identifier result (text.c_string ());
  if (text.failed () && !data.empty ())
    m_in.fail ();
  return result;
}

inline const gcov_reader::name_entry &
gcov_reader::name (uint64_t index)
{
  static const name_entry none = {};
  if (index < m_names.size () && !m_names[index].name.empty ())
    return m_names[index];
  m_in.fail ();
  return none;
}

/* Step over TAG and the length after it, which writers need not fill in.  */

void
gcov_reader::expect (uint32_t tag)
{
  if (m_in.u32 () != tag)
    m_in.fail ();
  m_in.u32 ();
}

void
gcov_reader::read_names ()
{
  expect (names_tag);
  std::vector<identifier> files (m_version >= 3 ? length (4) : 0);
  for (identifier &file : files)
    file = string ();
  m_names.resize (length (4));
  for (name_entry &entry : m_names)
    {
      entry.name = string ();
      uint32_t file = m_version >= 3 ? m_in.u32 () : no_index;
      if (file < files.size ())
	entry.file = files[file];
    }
}

inline gcov_reader::heading
gcov_reader::read_heading ()
{
  heading result = { &name (m_in.u32 ()), length (16), length (16), false };
  cursor ahead = m_in;
  if (result.positions && ahead.u32 () == hint_key && !ahead.u32 ()
      && !ahead.u64 ())
    {
      m_in = ahead;
      result.positions--;
      result.is_hint = true;
    }
  return result;
}

/* Step over the rest of the instance with START, which is DEPTH levels
   down.  */

void
gcov_reader::check_instance (const heading &start, unsigned depth)
{
  for (uint32_t i = 0; i < start.positions; i++)
    {
      m_has_discriminators |= discriminator_of (m_in.u32 ()) != 0;
      uint32_t targets = length (20);
      counter ();
      for (; targets; targets--)
	{
	  m_in.u32 ();
	  name (counter ());
	  counter ();
	}
    }
  if (depth > deepest_instance)
    m_in.fail ();
  for (uint32_t i = 0; i < start.callees && !m_in.failed (); i++)
    {
      m_in.u32 ();
      check_instance (read_heading (), depth + 1);
    }
}

gcov_reader::gcov_reader (bytes data)
  : m_in (data, cursor (data).u32 () != gcov_magic)
{
}

or_error<void>
gcov_reader::check ()
{
  m_in.u32 ();
  m_version = m_in.u32 ();
  m_in.u32 ();
  if (!m_in.failed () && (m_version < 1 || m_version > newest_gcov_version))
    return std::unexpected (
      format (_ ("version %#x is not one that GCC 11 to 16 read from "
		 "-fauto-profile; make the profile again with 'afdo "
		 "create'"),
	      m_version));
  if (m_version >= 3)
    {
      if (m_in.u32 () != summary_tag)
	m_in.fail ();
      m_in.take (5, 8);
      m_in.take (counter (), 20);
    }
  read_names ();
  expect (functions_tag);
  cursor functions = m_in;
  for (uint32_t left = length (20); left && !m_in.failed (); left--)
    {
      m_in.take (m_version >= 3 ? 2 : 1, 8);
      check_instance (read_heading (), 0);
    }
  if (m_in.failed ())
    return std::unexpected (
      _ ("the profile is cut short or damaged; make it again"));
  m_in = functions;
  return {};
}

or_error<gcov_reader>
gcov_reader::open (bytes data)
{
  gcov_reader reader (data);
  return reader.check ().transform ([&] { return std::move (reader); });
}

/* Return the item of LIST that has the key of WANTED, looking from AT among the
   first SORTED.  If it is not there, append WANTED and set IS_NEW.  */

template <typename T>
static T &
find_or_append (std::vector<T> &list, size_t sorted, size_t &at, T wanted,
		bool &is_new)
{
  while (at < sorted && sort_key (list[at]) < sort_key (wanted))
    at++;
  is_new = at == sorted || sort_key (list[at]) != sort_key (wanted);
  if (is_new)
    list.push_back (std::move (wanted));
  return is_new ? list.back () : list[at++];
}

/* Prepare BODY, which IS_NEW or not, to have the instance with START added.
   Return false, having stepped over that, if it is a hint that must give
   way.  */

bool
gcov_reader::admit (instance &body, const heading &start, bool is_new)
{
  if (!is_new && start.is_hint && !body.is_hint)
    {
      check_instance (start, 0);
      return false;
    }
  if (is_new || start.is_hint != body.is_hint)
    {
      body = { body.name, body.call_site, start.is_hint, {}, {} };
      body.positions.reserve (start.positions);
      body.callees.reserve (start.callees);
    }
  return true;
}

/* Add to BODY the rest of the instance with START.  */

void
gcov_reader::add_instance (instance &body, const heading &start)
{
  bool is_new, grown = false;
  for (size_t i = 0, at = 0, sorted = body.positions.size ();
       i < start.positions; i++)
    {
      position &p = find_or_append (body.positions, sorted, at,
				    { m_in.u32 (), 0, {} }, is_new);
      grown |= is_new;
      uint32_t targets = m_in.u32 ();
      add_count (p.count, count ());
      for (size_t next = 0, known = p.targets.size (); targets; targets--)
	{
	  m_in.u32 ();
	  call_target &target
	    = find_or_append (p.targets, known, next,
			      { name (counter ()).name, 0 }, is_new);
	  add_count (target.count, count ());
	  grown |= is_new;
	}
    }
  for (size_t i = 0, at = 0, sorted = body.callees.size (); i < start.callees;
       i++)
    {
      position_key site = m_in.u32 ();
      heading inner = read_heading ();
      instance &callee
	= find_or_append (body.callees, sorted, at,
			  { inner.entry->name, site, false, {}, {} }, is_new);
      grown |= is_new;
      if (admit (callee, inner, is_new))
	add_instance (callee, inner);
    }
  if (grown)
    sort_instance (body);
}

void
gcov_reader::add_to (profile &sum, long double weight)
{
  cursor functions = m_in;
  m_weight = weight;
  bool is_new, grown = false;
  size_t at = 0, sorted = sum.functions.size ();
  for (uint32_t left = m_in.u32 (); left; left--)
    {
      uint64_t head = count (), first_run = m_version >= 3 ? counter () : 0;
      heading start = read_heading ();
      function_profile &function = find_or_append (
	sum.functions, sorted, at,
	{ { start.entry->name, 0, false, {}, {} }, 0, 0, start.entry->file },
	is_new);
      grown |= is_new;
      if (function.body.is_hint && !start.is_hint)
	function.head = function.first_run = 0;
      if (!admit (function.body, start, is_new))
	continue;
      add_count (function.head, head);
      function.first_run = earlier (function.first_run, first_run);
      add_instance (function.body, start);
    }
  if (grown)
    sort_functions (sum);
  m_in = functions;
}

} // namespace afdo
