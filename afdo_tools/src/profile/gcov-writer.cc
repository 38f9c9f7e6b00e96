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
#include "support/cursor.h"
#include "support/parallel.h"

#include <unordered_map>

namespace afdo {

/* GCC skips the kind of a call target.  This is what create_gcov writes.  */
static const uint32_t target_kind = 7;

/* The functions are shared among threads in this many batches.  */
static const size_t batches = 64;

namespace {

/* What a part of the file will need: its size, and the names in it in the
   order in which they are first met.  */

struct requirements
{
  void word (uint32_t) { size += sizeof (uint32_t); }
  void name (identifier text)
  {
    word (0);
    if (!seen[text.number ()])
      names.push_back (text);
    seen[text.number ()] = true;
  }

  size_t size = 0;
  std::vector<identifier> names;
  std::vector<bool> seen = std::vector<bool> (identifier::limit ());
};

/* Fills in a part of the file whose size is known.  */

struct filler
{
  void word (uint32_t value)
  {
    memcpy (next, &value, sizeof value);
    next += sizeof value;
  }
  void name (identifier text) { word (indexes[text.number ()]); }

  char *next;
  /* For the number of each name, its place in the file.  */
  const uint32_t *indexes;
};

/* Builds up a part of the file.  */

struct appender
{
  void word (size_t value) { put (data, uint32_t (value)); }

  /* Version 1 pads to whole words, and gives lengths in those.  */
  void length (size_t size) { word (version == 1 ? size / 4 : size); }
  void string (identifier text)
  {
    size_t used = strlen (text.c_str ());
    size_t size = version == 1 ? (used + 4) & ~size_t (3) : used + 1;
    length (size);
    data.append (text.c_str (), used).append (size - used, '\0');
  }

  /* Start a section that has TAG and SIZE bytes.  */
  void section (uint32_t tag, size_t size)
  {
    word (tag);
    length (size);
  }

  unsigned version;
  std::string data;
};

} // namespace

/* In what follows, OUT is of one of the types above.  */

template <typename Output>
static void
put_counter (Output &out, uint64_t value)
{
  out.word (uint32_t (value));
  out.word (uint32_t (value >> 32));
}

template <typename Output>
static inline void
put_position (Output &out, const position &p)
{
  out.word (p.key);
  out.word (p.targets.size ());
  put_counter (out, p.count);
  for (const call_target &target : p.targets)
    {
      out.word (target_kind);
      /* The name's index has the width of a counter.  */
      out.name (target.name);
      out.word (0);
      put_counter (out, target.count);
    }
}

template <typename Output>
static void
put_instance (Output &out, const instance &body)
{
  prefetch_callees (body);
  out.name (body.name);
  out.word (body.positions.size () + body.is_hint);
  out.word (body.callees.size ());
  if (body.is_hint)
    put_position (out, { hint_key, 0, {} });
  for (const position &p : body.positions)
    put_position (out, p);
  for (const instance &callee : body.callees)
    {
      out.word (callee.call_site);
      put_instance (out, callee);
    }
}

/* Put the functions of SOURCE that make up batch I, as VERSION has them.  */

template <typename Output>
static void
put_batch (Output &out, const profile &source, size_t i, unsigned version)
{
  size_t size = source.functions.size () / batches + 1;
  for (const function_profile &function :
       slice (source.functions, i * size, size))
    {
      put_counter (out, function.head);
      if (version >= 3)
	put_counter (out, function.first_run);
      put_instance (out, function.body);
    }
}

static void
put_summary (appender &out, const profile_summary &summary)
{
  out.word (summary_tag);
  for (uint64_t value :
       { summary.total, summary.largest, summary.largest_head, summary.counts,
	 summary.functions, uint64_t (summary.rows.size ()) })
    put_counter (out, value);
  for (const summary_row &row : summary.rows)
    {
      out.word (row.cutoff);
      put_counter (out, row.min_count);
      put_counter (out, row.counts);
    }
}

/* Return the table of NAMES, which are those in SOURCE, as VERSION has it.  */

static std::string
name_table (const std::vector<identifier> &names, const profile &source,
	    unsigned version)
{
  std::vector<identifier> files;
  std::unordered_map<identifier, identifier> file_of;
  for (const function_profile &function : source.functions)
    if (!function.file.empty ())
      files.push_back (file_of[function.body.name] = function.file);
  std::ranges::sort (files);
  files.erase (std::ranges::unique (files).begin (), files.end ());

  appender out = { version, {} };
  if (version >= 3)
    {
      out.word (files.size ());
      for (identifier file : files)
	out.string (file);
    }
  out.word (names.size ());
  for (identifier name : names)
    {
      out.string (name);
      auto file = file_of.find (name);
      if (version >= 3)
	out.word (file == file_of.end ()
		    ? no_index
		    : std::ranges::lower_bound (files, file->second)
			- files.begin ());
    }
  return std::move (out.data);
}

void
encode_gcov (const profile &source, const profile_summary &summary,
	     unsigned version, const std::string &measurement,
	     const byte_sink &emit)
{
  std::vector<requirements> parts (batches);
  parallel_for (batches, [&] (unsigned, size_t i) {
    requirements part;
    put_batch (part, source, i, version);
    parts[i] = std::move (part);
  });
  /* GCC reserves name 0.  */
  requirements all;
  all.name (identifier ());
  size_t size = 0;
  for (const requirements &part : parts)
    {
      size += part.size;
      for (identifier name : part.names)
	all.name (name);
    }
  std::vector<uint32_t> indexes (identifier::limit ());
  for (uint32_t i = 0; i < all.names.size (); i++)
    indexes[all.names[i].number ()] = i;

  appender out = { version, {} };
  auto flush = [&] { emit (std::exchange (out.data, "")); };
  out.word (gcov_magic);
  out.word (version);
  out.word (
    measurement.empty () ? 0 : sizeof measurement_tag + measurement.size ());
  if (version >= 3)
    put_summary (out, summary);
  std::string names = name_table (all.names, source, version);
  out.section (names_tag, names.size ());
  flush ();
  emit (names);

  out.section (functions_tag, sizeof (uint32_t) + size);
  out.word (source.functions.size ());
  flush ();
  std::vector<std::string> buffers (thread_count ());
  parallel_in_order (
    batches,
    [&] (unsigned worker, size_t i) {
      buffers[worker].resize (parts[i].size);
      filler part = { &buffers[worker][0], indexes.data () };
      put_batch (part, source, i, version);
    },
    [&] (unsigned worker, size_t) { emit (buffers[worker]); });

  /* GCC crashes if any module is listed.  */
  out.section (modules_tag, sizeof (uint32_t));
  out.word (0);
  /* GCC stops here, but create_gcov's tools go on to read a working set.  */
  const size_t working_set_size = size_t (128) * 12;
  out.section (working_set_tag, working_set_size);
  out.data.append (working_set_size, '\0');
  if (!measurement.empty ())
    out.word (measurement_tag);
  flush ();
  emit (measurement);
}

} // namespace afdo
