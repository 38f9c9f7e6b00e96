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
#include "profile/recover.h"
#include "support/cursor.h"
#include "support/text.h"

namespace afdo {

namespace {

class gcov_reader
{
public:
  explicit gcov_reader (bytes data)
    : m_in (data, cursor (data).u32 () != gcov_magic)
  {
    m_in.u32 ();
    version = m_in.u32 ();
    measurement_size = m_in.u32 ();
  }

  or_error<profile> read ();

  unsigned version;
  size_t measurement_size;

private:
  struct name_entry
  {
    identifier name;
    identifier file;
  };

  uint64_t counter ();
  uint64_t count () { return std::min (counter (), max_count); }
  uint32_t length (size_t item_size);
  identifier string ();
  name_entry name (uint64_t index);
  void expect (uint32_t tag);
  void read_names ();
  identifier read_instance (instance &, unsigned depth);

  cursor m_in;
  std::vector<name_entry> m_names;
};

} // namespace

bool
is_gcov_data (bytes data)
{
  uint32_t magic = cursor (data).u32 ();
  return magic == gcov_magic || magic == std::byteswap (gcov_magic);
}

std::unexpected<std::string>
damaged_profile ()
{
  return std::unexpected<std::string> (
    _ ("the profile is cut short or damaged; make it again"));
}

inline uint64_t
gcov_reader::counter ()
{
  uint64_t low = m_in.u32 ();
  return low | uint64_t (m_in.u32 ()) << 32;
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
  bytes data = m_in.take (m_in.u32 (), version == 1 ? 4 : 1);
  cursor text (data);
  identifier result (text.c_string ());
  if (text.failed () && !data.empty ())
    m_in.fail ();
  return result;
}

inline gcov_reader::name_entry
gcov_reader::name (uint64_t index)
{
  if (index < m_names.size () && !m_names[index].name.empty ())
    return m_names[index];
  m_in.fail ();
  return {};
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
  std::vector<identifier> files (version >= 3 ? length (4) : 0);
  for (identifier &file : files)
    file = identifier (lbasename (string ().c_str ()));
  m_names.resize (length (4));
  for (name_entry &entry : m_names)
    {
      entry.name = string ();
      uint32_t file = version >= 3 ? m_in.u32 () : no_index;
      if (file < files.size ())
	entry.file = files[file];
    }
}

/* Read BODY, which is DEPTH levels down, and return the file of its name.  */

identifier
gcov_reader::read_instance (instance &body, unsigned depth)
{
  name_entry entry = name (m_in.u32 ());
  body.name = entry.name;
  uint32_t positions = length (16), callees = length (16);
  body.positions.reserve (positions);
  for (uint32_t i = 0; i < positions && !m_in.failed (); i++)
    {
      position_key key = m_in.u32 ();
      uint32_t targets = length (20);
      position p (key, count ());
      for (; targets; targets--)
	{
	  m_in.u32 ();
	  p.targets.push_back ({ name (counter ()).name, count () });
	}
      if (!i && key == hint_key && !p.count && p.targets.empty ())
	body.is_hint = true;
      else
	body.positions.push_back (std::move (p));
    }
  if (depth > deepest_instance)
    m_in.fail ();
  for (; callees && !m_in.failed (); callees--)
    {
      body.callees.emplace_back ().call_site = m_in.u32 ();
      read_instance (body.callees.back (), depth + 1);
    }
  sort_instance (body);
  return entry.file;
}

or_error<profile>
gcov_reader::read ()
{
  if (!m_in.failed () && (version < 1 || version > newest_gcov_version))
    return std::unexpected (
      format (_ ("version %#x is not one that GCC 11 to 16 read from "
		 "-fauto-profile; make the profile again with 'afdo "
		 "create'"),
	      version));
  if (version >= 3)
    {
      if (m_in.u32 () != summary_tag)
	m_in.fail ();
      m_in.take (5, 8);
      m_in.take (counter (), 20);
    }
  read_names ();
  expect (functions_tag);
  profile result;
  for (uint32_t left = length (20); left && !m_in.failed (); left--)
    {
      function_profile &function = result.functions.emplace_back ();
      function.head = count ();
      function.first_run = version >= 3 ? counter () : 0;
      function.file = read_instance (function.body, 0);
    }
  if (m_in.failed ())
    return damaged_profile ();
  guess_origin (result, version);
  return result;
}

or_error<bytes>
find_measurement (bytes data)
{
  gcov_reader header (data);
  if (!header.measurement_size || header.version > newest_gcov_version)
    return bytes ();
  cursor in (slice (data, data.size () - header.measurement_size),
	     cursor (data).u32 () != gcov_magic);
  if (in.u32 () != measurement_tag || !in.left ())
    return damaged_profile ();
  return in.take (in.left ());
}

or_error<profile>
read_gcov (bytes data)
{
  return gcov_reader (data).read ();
}

} // namespace afdo
