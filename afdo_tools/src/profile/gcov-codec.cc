/* The encoding in which GCC reads profiles.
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

/* The reader in gcc/auto-profile.cc defines the format; docs/formats.md lays it
   out.  Words are in the host's byte order and nothing is aligned.  */

#include "profile/gcov-codec.h"
#include "profile/gcov-tags.h"
#include "profile/summary.h"
#include "support/cursor.h"
#include "support/text.h"

#include <unordered_map>

namespace afdo {

/* GCC skips the kind of a call target.  This is what create_gcov writes.  */
static const uint32_t target_kind = 7;

/* A position that GCC never looks up.  With a count of 0 it marks a hint.  */
static const position_key hint_key = 0x8000ffff;

namespace {

class encoder
{
public:
  explicit encoder (unsigned version) : m_version (version) {}
  std::string encode (const profile &);

private:
  void word (uint32_t value) { put (m_out, value); }
  void counter (uint64_t value)
  {
    put (m_out, std::array<uint32_t, 2>{
		  { uint32_t (value), uint32_t (value >> 32) } });
  }
  void string (identifier);
  template <typename Body>
  void section (uint32_t tag, Body body);
  void write_summary (const profile_summary &);
  void write_names (const profile &);
  void write_instance (const instance &);

  unsigned m_version;
  std::string m_out;
  std::unordered_map<identifier, uint32_t> m_indexes;
};

class decoder
{
public:
  decoder (bytes data, bool swap) : m_in (data, swap) {}
  std::string decode (profile &, unsigned &version);

private:
  struct name_entry
  {
    identifier name;
    identifier file;
  };

  uint64_t counter ()
  {
    uint64_t low = m_in.u32 ();
    return low | uint64_t (m_in.u32 ()) << 32;
  }
  uint64_t count () { return std::min (counter (), max_count); }
  uint32_t length (size_t item_size);
  identifier string ();
  const name_entry &name (uint64_t index);
  void expect (uint32_t tag);
  void read_names ();
  identifier read_instance (instance &, unsigned depth);

  cursor m_in;
  unsigned m_version = 0;
  std::vector<name_entry> m_names;
};

} // namespace

void
encoder::string (identifier text)
{
  /* Version 1 pads to whole words, and counts those.  */
  size_t length = strlen (text.c_str ());
  size_t size = m_version == 1 ? (length + 4) & ~size_t (3) : length + 1;
  word (m_version == 1 ? size / 4 : size);
  m_out.append (text.c_str (), length).append (size - length, '\0');
}

/* Write TAG, the length of what BODY writes, and that.  */

template <typename Body>
void
encoder::section (uint32_t tag, Body body)
{
  word (tag);
  word (0);
  size_t start = m_out.size ();
  body ();
  uint32_t length = (m_out.size () - start) / (m_version == 1 ? 4 : 1);
  memcpy (&m_out[start - sizeof length], &length, sizeof length);
}

void
encoder::write_summary (const profile_summary &summary)
{
  word (summary_tag);
  for (uint64_t value :
       { summary.total, summary.largest, summary.largest_head, summary.counts,
	 summary.functions, uint64_t (summary.rows.size ()) })
    counter (value);
  for (const summary_row &row : summary.rows)
    {
      word (row.cutoff);
      counter (row.min_count);
      counter (row.counts);
    }
}

void
encoder::write_names (const profile &source)
{
  /* GCC reserves name 0.  The others are numbered as they are met.  */
  std::vector<identifier> names, files;
  auto note = [&] (identifier name) {
    if (m_indexes.find (name) != m_indexes.end ())
      return;
    m_indexes.emplace (name, names.size ());
    names.push_back (name);
  };
  note (identifier ());
  std::unordered_map<identifier, identifier> file_of;
  for (const function_profile &function : source.functions)
    {
      for_each_instance (function.body, [&] (const instance &body) {
	note (body.name);
	for (const position &p : body.positions)
	  for (const call_target &target : p.targets)
	    note (target.name);
      });
      if (!function.file.empty ())
	files.push_back (file_of[function.body.name] = function.file);
    }
  std::sort (files.begin (), files.end ());
  files.erase (std::unique (files.begin (), files.end ()), files.end ());

  if (m_version >= 3)
    {
      word (files.size ());
      for (identifier file : files)
	string (file);
    }
  word (names.size ());
  for (identifier name : names)
    {
      string (name);
      auto file = file_of.find (name);
      if (m_version >= 3)
	word (file == file_of.end ()
		? no_index
		: std::lower_bound (files.begin (), files.end (), file->second)
		    - files.begin ());
    }
}

void
encoder::write_instance (const instance &body)
{
  word (m_indexes[body.name]);
  word (body.positions.size () + body.is_hint);
  word (body.callees.size ());
  if (body.is_hint)
    {
      word (hint_key);
      word (0);
      counter (0);
    }
  for (const position &p : body.positions)
    {
      word (p.key);
      word (p.targets.size ());
      counter (p.count);
      for (const call_target &target : p.targets)
	{
	  word (target_kind);
	  counter (m_indexes[target.name]);
	  counter (target.count);
	}
    }
  for (const instance &callee : body.callees)
    {
      word (callee.call_site);
      write_instance (callee);
    }
}

std::string
encoder::encode (const profile &source)
{
  word (gcov_magic);
  word (m_version);
  word (0);
  if (m_version >= 3)
    write_summary (profile_summary (source));
  section (names_tag, [&] { write_names (source); });
  section (functions_tag, [&] {
    word (source.functions.size ());
    for (const function_profile &function : source.functions)
      {
	counter (function.head);
	if (m_version >= 3)
	  counter (function.first_run);
	write_instance (function.body);
      }
  });
  /* GCC crashes if any module is listed.  */
  section (modules_tag, [&] { word (0); });
  /* GCC stops here, but create_gcov's tools go on to read a working set.  */
  section (working_set_tag, [&] { m_out.append (size_t (128) * 12, '\0'); });
  return std::move (m_out);
}

std::string
encode_profile (const profile &source, unsigned version)
{
  return encoder (version).encode (source);
}

/* Read the length of a list whose items take at least ITEM_SIZE bytes.  */

uint32_t
decoder::length (size_t item_size)
{
  uint32_t items = m_in.u32 ();
  if (items > m_in.left () / item_size)
    m_in.fail ();
  return m_in.failed () ? 0 : items;
}

identifier
decoder::string ()
{
  bytes data = m_in.take (m_in.u32 (), m_version == 1 ? 4 : 1);
  cursor text (data);
  identifier result (text.c_string ());
  if (text.failed () && !data.empty ())
    m_in.fail ();
  return result;
}

const decoder::name_entry &
decoder::name (uint64_t index)
{
  static const name_entry none = {};
  if (index < m_names.size () && !m_names[index].name.empty ())
    return m_names[index];
  m_in.fail ();
  return none;
}

/* Step over TAG and the length after it, which writers need not fill in.  */

void
decoder::expect (uint32_t tag)
{
  if (m_in.u32 () != tag)
    m_in.fail ();
  m_in.u32 ();
}

void
decoder::read_names ()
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

/* Read BODY, which is DEPTH levels down, and return its file.  */

identifier
decoder::read_instance (instance &body, unsigned depth)
{
  const name_entry &entry = name (m_in.u32 ());
  body.name = entry.name;
  body.positions.resize (length (16));
  uint32_t callees = length (16);
  for (position &p : body.positions)
    {
      p.key = m_in.u32 ();
      p.targets.resize (length (20));
      p.count = count ();
      for (call_target &target : p.targets)
	{
	  m_in.u32 ();
	  target.name = name (counter ()).name;
	  target.count = count ();
	}
    }
  body.is_hint = !body.positions.empty () && body.positions[0].key == hint_key
		 && !body.positions[0].count;
  if (body.is_hint)
    body.positions.erase (body.positions.begin ());
  if (depth > deepest_instance)
    m_in.fail ();
  body.callees.reserve (std::min (callees, 64U));
  for (; callees && !m_in.failed (); callees--)
    {
      body.callees.emplace_back ();
      body.callees.back ().call_site = m_in.u32 ();
      read_instance (body.callees.back (), depth + 1);
    }
  sort_instance (body);
  return entry.file;
}

std::string
decoder::decode (profile &result, unsigned &version)
{
  m_in.u32 ();
  version = m_version = m_in.u32 ();
  m_in.u32 ();
  if (!m_in.failed () && (version < 1 || version > newest_gcov_version))
    return format (
      _ (
	"version %#x is not one that GCC 11 to 16 read from -fauto-profile; make the profile again with 'afdo create'"),
      version);
  if (version >= 3)
    {
      if (m_in.u32 () != summary_tag)
	m_in.fail ();
      m_in.take (5, 8);
      m_in.take (counter (), 20);
    }
  read_names ();
  expect (functions_tag);
  for (uint32_t functions = length (20); functions && !m_in.failed ();
       functions--)
    {
      function_profile function;
      function.head = count ();
      if (version >= 3)
	function.first_run = counter ();
      function.file = read_instance (function.body, 0);
      result.functions.push_back (std::move (function));
    }
  if (m_in.failed ())
    return _ ("the profile is cut short or damaged; make it again");
  sort_functions (result);
  return "";
}

bool
is_gcov_data (bytes data)
{
  uint32_t magic = cursor (data).u32 ();
  return magic == gcov_magic || magic == __builtin_bswap32 (gcov_magic);
}

std::string
decode_profile (bytes data, profile &result, unsigned &version)
{
  return decoder (data, cursor (data).u32 () != gcov_magic)
    .decode (result, version);
}

} // namespace afdo
