/* Reading the CPU profiles of pprof.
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

/* The format is the protocol buffer in pprof's proto/profile.proto.  We need
   only integers and strings from it, which a cursor reads.  */

#include "recording/pprof.h"
#include "support/text.h"

#include <map>
#include <zlib.h>

namespace afdo {

namespace {

enum wire_type
{
  wire_integer = 0,
  wire_8_bytes = 1,
  wire_bytes = 2,
  wire_4_bytes = 5
};

/* The numbers of the fields that we use, in each kind of message.  */

enum profile_field
{
  profile_sample_type = 1,
  profile_sample,
  profile_mapping,
  profile_location,
  profile_string = 6,
  profile_period_type = 11,
  profile_period
};

enum value_type_field
{
  type_name = 1,
  type_unit
};

enum sample_field
{
  sample_locations = 1,
  sample_values
};

enum mapping_field
{
  mapping_id = 1,
  mapping_start,
  mapping_limit,
  mapping_offset,
  mapping_path,
  mapping_build_id
};

enum location_field
{
  location_id = 1,
  location_mapping,
  location_address
};

struct field
{
  uint64_t number;
  uint64_t type;
  uint64_t value;
  bytes data;
};

/* The integers among the first fields of a message, by number.  */
using scalar_fields = std::array<uint64_t, mapping_build_id + 1>;

/* An address as a module's counts have it.  */

struct place
{
  uint32_t module = no_index;
  uint64_t address = 0;
};

class pprof_reader
{
public:
  explicit pprof_reader (bytes data) : m_data (data) {}

  /* Fill in RESULT.  Return what is wrong, or "".  */
  std::string read (recording &result);

private:
  template <typename Visit>
  void for_each_field (bytes message, Visit visit);
  scalar_fields scalars_of (bytes message);
  std::string text (uint64_t index);
  std::string choose_value ();
  void add_location (const scalar_fields &, recording &);
  void add_sample (bytes message, recording &);

  bytes m_data;
  bool m_is_damaged = false;
  std::vector<bytes> m_strings;
  std::vector<scalar_fields> m_types;
  scalar_fields m_period_type = {};
  uint64_t m_period = 0;
  /* Which value of a sample to count, and how much of it is one sample.  */
  size_t m_value = 0;
  double m_unit = 1;
  std::unordered_map<uint64_t, scalar_fields> m_mappings;
  /* By the id of a mapping, and whether addresses are of link time.  */
  std::map<std::pair<uint64_t, bool>, uint32_t> m_modules;
  std::unordered_map<uint64_t, place> m_locations;
};

} // namespace

/* The most that a file may hold once it is decompressed.  */
static const size_t most_bytes = 1 << 30;

/* Read the next field from IN, which fails if there is none.  */

static field
read_field (cursor &in)
{
  uint64_t tag = in.uleb ();
  field result = { tag >> 3, tag & 7, 0, {} };
  if (result.type == wire_integer)
    result.value = in.uleb ();
  else if (result.type == wire_bytes)
    result.data = in.take (in.uleb ());
  else if (result.type == wire_8_bytes || result.type == wire_4_bytes)
    in.take (result.type == wire_8_bytes ? 8 : 4);
  else
    in.fail ();
  return result;
}

static bool
is_gzip (bytes data)
{
  return data.size () >= 2 && data[0] == 0x1f && data[1] == 0x8b;
}

/* Set OUT to the contents of the gzip file DATA.  Return false if that is
   damaged, or has more than about MOST bytes.  */

static bool
gunzip (bytes data, size_t most, std::string &out)
{
  const size_t step = 1 << 16;
  z_stream stream = {};
  stream.next_in = const_cast<uint8_t *> (data.data ());
  stream.avail_in = std::min (data.size (), most_bytes);
  /* Adding 16 asks for gzip's header.  */
  int status = inflateInit2 (&stream, MAX_WBITS + 16);
  while (status == Z_OK && out.size () <= most)
    {
      out.resize (out.size () + step);
      stream.next_out = reinterpret_cast<uint8_t *> (&out[out.size () - step]);
      stream.avail_out = step;
      status = inflate (&stream, Z_NO_FLUSH);
      out.resize (out.size () - stream.avail_out);
    }
  inflateEnd (&stream);
  return status == Z_STREAM_END && !stream.avail_in;
}

bool
is_pprof (bytes data)
{
  std::string start;
  if (is_gzip (data))
    gunzip (data, 0, start);
  /* The format has no mark, but its first string is empty.  That may be far into a
     gzipped file, for which a run of fitting fields must do.  */
  const size_t enough_fields = 16;
  cursor in (is_gzip (data) ? bytes_of (start) : data);
  for (size_t count = 1; in.left (); count++)
    {
      field f = read_field (in);
      bool has_bytes
	= f.number <= profile_string || f.number == profile_period_type;
      if (in.failed () || !f.number || (has_bytes && f.type != wire_bytes)
	  || (f.type != wire_bytes && f.type != wire_integer))
	return false;
      if (f.number == profile_string)
	return f.data.empty ();
      if (count == enough_fields && is_gzip (data))
	return true;
    }
  return false;
}

/* Call VISIT for each field of MESSAGE.  */

template <typename Visit>
void
pprof_reader::for_each_field (bytes message, Visit visit)
{
  cursor in (message);
  while (in.left ())
    visit (read_field (in));
  m_is_damaged |= in.failed ();
}

scalar_fields
pprof_reader::scalars_of (bytes message)
{
  scalar_fields values = {};
  for_each_field (message, [&] (const field &f) {
    if (f.number < values.size ())
      values[f.number] = f.value;
  });
  return values;
}

std::string
pprof_reader::text (uint64_t index)
{
  m_is_damaged |= index >= m_strings.size ();
  return index < m_strings.size ()
	   ? std::string (std::from_range, m_strings[index])
	   : "";
}

/* Choose the value that measures execution.  Return what is wrong, or "".  */

std::string
pprof_reader::choose_value ()
{
  std::string per = text (m_period_type[type_name]), names;
  for (const char *wanted : { "samples", "cpu" })
    for (m_value = 0; m_value < m_types.size (); m_value++)
      if (text (m_types[m_value][type_name]) == wanted && per != "wall"
	  && per != "wallclock")
	{
	  /* A hundred samples a second is what most profilers take.  */
	  if (text (m_types[m_value][type_unit]) == "nanoseconds")
	    m_unit = m_period > 1 && m_period <= 1000000000 ? m_period : 1e7;
	  return "";
	}
  for (const scalar_fields &type : m_types)
    names += (names.empty () ? "" : ", ") + text (type[type_name]);
  return format (_ ("its values (%s) do not measure processor time; export a "
		    "CPU profile"),
		 names.c_str ());
}

void
pprof_reader::add_location (const scalar_fields &location, recording &result)
{
  auto found = m_mappings.find (location[location_mapping]);
  uint64_t address = location[location_address];
  if (found == m_mappings.end () || !address)
    return;
  const scalar_fields &mapped = found->second;
  uint64_t start = mapped[mapping_start], limit = mapped[mapping_limit];
  /* An agent that has already undone the loading leaves the mapping's range out,
     or leaves it as it was, around other addresses.  */
  bool is_linked = (!start && !mapped[mapping_offset]) || address < start
		   || address >= limit;

  module_counts module;
  module.path = text (mapped[mapping_path]);
  module.build_id = text (mapped[mapping_build_id]);
  if (module.path.ends_with (deleted_mark))
    {
      module.path.resize (module.path.size () - deleted_mark.size ());
      module.is_replaced = module.build_id.empty ();
    }
  if (module.path.empty () && !module.build_id.empty ())
    module.path = "/" + module.build_id;
  if (is_anonymous (module.path))
    return;
  module.is_linked = is_linked;
  if (!is_linked)
    {
      module.map_offset = mapped[mapping_offset];
      module.map_size = limit - start;
      address += module.map_offset - start;
    }
  auto [known, is_new] = m_modules.emplace (std::pair (found->first, is_linked),
					    result.modules.size ());
  if (is_new)
    result.modules.push_back (std::move (module));
  m_locations[location[location_id]] = { known->second, address };
}

void
pprof_reader::add_sample (bytes message, recording &result)
{
  std::vector<uint64_t> chain, values;
  for_each_field (message, [&] (const field &f) {
    if (f.number != sample_locations && f.number != sample_values)
      return;
    std::vector<uint64_t> &list = f.number == sample_values ? values : chain;
    if (f.type == wire_integer)
      list.push_back (f.value);
    for (cursor packed (f.data); packed.left ();)
      list.push_back (packed.uleb ());
  });
  /* A difference of two profiles has negative values.  */
  m_is_damaged |= m_value >= values.size () || values[m_value] > max_count;
  if (m_is_damaged || !values[m_value])
    return;
  uint64_t count
    = std::max<uint64_t> (round_count (values[m_value] / m_unit), 1);
  add_count (result.totals.samples, count);

  auto locate = [&] (size_t depth) {
    auto found = depth < chain.size () ? m_locations.find (chain[depth])
				       : m_locations.end ();
    return found == m_locations.end () ? place () : found->second;
  };
  place callee = locate (0);
  if (callee.module == no_index)
    add_count (result.totals.dropped[no_file], count);
  else
    result.modules[callee.module].counts[sampled_address].push_back (
      { callee.address, 0, count, 0 });
  for (size_t depth = 1; depth < chain_depth; depth++)
    {
      place caller = locate (depth);
      if (caller.module == callee.module && caller.module != no_index)
	result.modules[caller.module].counts[active_call].push_back (
	  { caller.address, callee.address, count, 0 });
      callee = caller;
    }
}

std::string
pprof_reader::read (recording &result)
{
  const char *damaged = _ ("the file is cut short or damaged; export it again");

  /* The fields may come in any order, so take each kind after those that it
     refers to.  */
  for_each_field (m_data, [&] (const field &f) {
    if (f.number == profile_string)
      m_strings.push_back (f.data);
    else if (f.number == profile_sample_type)
      m_types.push_back (scalars_of (f.data));
    else if (f.number == profile_period_type)
      m_period_type = scalars_of (f.data);
    else if (f.number == profile_period)
      m_period = f.value;
    else if (f.number == profile_mapping)
      {
	scalar_fields mapped = scalars_of (f.data);
	m_mappings[mapped[mapping_id]] = mapped;
      }
  });
  if (std::string problem = choose_value (); m_is_damaged || !problem.empty ())
    return m_is_damaged ? damaged : problem;
  for_each_field (m_data, [&] (const field &f) {
    if (f.number == profile_location)
      add_location (scalars_of (f.data), result);
  });
  for_each_field (m_data, [&] (const field &f) {
    if (f.number == profile_sample)
      add_sample (f.data, result);
  });
  if (m_is_damaged)
    return damaged;
  if (result.totals.samples && m_locations.empty ())
    return _ ("it has names of functions but no addresses in binaries; export "
	      "it without symbolizing");

  std::erase_if (result.modules,
		 [] (const module_counts &m) { return m.counts.is_empty (); });
  normalize (result.modules);
  result.events.push_back (
    { "cpu", event_use::timer, result.totals.samples, true });
  return "";
}

or_error<recording>
read_pprof (const char *name, bytes data)
{
  std::string plain;
  recording result;
  std::string problem;
  if (is_gzip (data) && !gunzip (data, most_bytes, plain))
    problem
      = plain.size () > most_bytes
	  ? _ ("it holds over 1 GiB; export shorter periods, and give them all")
	  : _ ("the file is cut short or damaged; export it again");
  else
    problem
      = pprof_reader (is_gzip (data) ? bytes_of (plain) : data).read (result);
  if (!problem.empty ())
    return std::unexpected (format ("%s: %s", name, problem.c_str ()));
  return result;
}

} // namespace afdo
