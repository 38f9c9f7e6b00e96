/* Writing profiles as GCC reads them.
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

/* The reader in gcc/auto-profile.cc defines the format; the manual lays it
   out.  Words are in the host's byte order and nothing is aligned.  */

#include "profile/gcov-writer.h"
#include "profile/summary.h"
#include "support/cursor.h"
#include "support/parallel.h"
#include "support/text.h"

#include <unordered_map>

namespace afdo {

/* GCC skips the kind of a call target.  This is what create_gcov writes.  */
static const uint32_t target_kind = 7;

/* The functions are shared among threads in this many batches.  */
static const size_t batches = 32;

namespace {

/* For the number of each name, its place in the file.  */
using name_indexes = std::vector<uint32_t>;

/* Writes a profile, or some of its functions.  */

class encoder
{
public:
  encoder (unsigned version, name_indexes &indexes)
    : m_version (version), m_indexes (indexes)
  {
  }
  std::string encode (const profile &);

private:
  void word (uint32_t value) { put (m_out, value); }
  void counter (uint64_t value)
  {
    put (m_out, std::array<uint32_t, 2>{
		  { uint32_t (value), uint32_t (value >> 32) } });
  }
  void position_start (position_key key, uint32_t targets, uint64_t count)
  {
    put (m_out, std::array<uint32_t, 4>{
		  { key, targets, uint32_t (count), uint32_t (count >> 32) } });
  }
  void string (identifier);
  template <typename Body>
  void section (uint32_t tag, Body body);
  void write_summary (const profile_summary &);
  void write_names (const profile &);
  void write_instance (const instance &);
  void write_functions (const profile &);

  unsigned m_version;
  name_indexes &m_indexes;
  std::string m_out;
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

/* Return the functions of SOURCE that make up batch I.  */

static span<function_profile>
batch (const profile &source, size_t i)
{
  size_t size = source.functions.size () / batches + 1;
  return span<function_profile> (source.functions).slice (i * size, size);
}

namespace {

/* Names in the order in which they were first met.  */

struct name_list
{
  void note (identifier name)
  {
    if (!seen[name.number ()])
      names.push_back (name);
    seen[name.number ()] = true;
  }

  std::vector<identifier> names;
  std::vector<bool> seen = std::vector<bool> (identifier::limit ());
};

} // namespace

void
encoder::write_names (const profile &source)
{
  std::vector<name_list> met (batches);
  parallel_for (batches, [&] (unsigned, size_t i) {
    for (const function_profile &function : batch (source, i))
      for_each_instance (function.body, [&] (const instance &body) {
	met[i].note (body.name);
	for (const position &p : body.positions)
	  for (const call_target &target : p.targets)
	    met[i].note (target.name);
      });
  });
  /* GCC reserves name 0.  */
  name_list all;
  all.note (identifier ());
  for (const name_list &some : met)
    for (identifier name : some.names)
      all.note (name);
  const std::vector<identifier> &names = all.names;
  for (uint32_t i = 0; i < names.size (); i++)
    m_indexes[names[i].number ()] = i;

  std::vector<identifier> files;
  std::unordered_map<identifier, identifier> file_of;
  for (const function_profile &function : source.functions)
    if (!function.file.empty ())
      files.push_back (file_of[function.body.name] = function.file);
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
  word (m_indexes[body.name.number ()]);
  word (body.positions.size () + body.is_hint);
  word (body.callees.size ());
  if (body.is_hint)
    position_start (hint_key, 0, 0);
  for (const position &p : body.positions)
    {
      position_start (p.key, p.targets.size (), p.count);
      for (const call_target &target : p.targets)
	{
	  word (target_kind);
	  counter (m_indexes[target.name.number ()]);
	  counter (target.count);
	}
    }
  for (const instance &callee : body.callees)
    {
      word (callee.call_site);
      write_instance (callee);
    }
}

void
encoder::write_functions (const profile &source)
{
  std::vector<encoder> parts (batches, encoder (m_version, m_indexes));
  parallel_for (batches, [&] (unsigned, size_t i) {
    for (const function_profile &function : batch (source, i))
      {
	parts[i].counter (function.head);
	if (m_version >= 3)
	  parts[i].counter (function.first_run);
	parts[i].write_instance (function.body);
      }
  });
  size_t size = m_out.size () + 4096;
  for (const encoder &part : parts)
    size += part.m_out.size ();
  m_out.reserve (size);
  word (source.functions.size ());
  for (const encoder &part : parts)
    m_out += part.m_out;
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
  section (functions_tag, [&] { write_functions (source); });
  /* GCC crashes if any module is listed.  */
  section (modules_tag, [&] { word (0); });
  /* GCC stops here, but create_gcov's tools go on to read a working set.  */
  section (working_set_tag, [&] { m_out.append (size_t (128) * 12, '\0'); });
  return std::move (m_out);
}

std::string
encode_profile (const profile &source, unsigned version)
{
  name_indexes indexes (identifier::limit ());
  return encoder (version, indexes).encode (source);
}

} // namespace afdo
