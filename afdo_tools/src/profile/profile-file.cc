/* Reading a profile in either of its forms.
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

#include "profile/profile-file.h"
#include "profile/gcov-writer.h"
#include "profile/hints.h"
#include "profile/profile-text.h"
#include "support/diagnostic.h"
#include "support/line-reader.h"

namespace afdo {

bool
is_profile (bytes data)
{
  return is_gcov_data (data) || is_profile_text (data);
}

or_error<profile_source>
profile_source::open (const input_file &file)
{
  bytes data = file.contents ();
  if (!is_profile (data))
    return std::unexpected (
      unknown_format (file.name (), data,
		      _ ("not a profile; make one with 'afdo create'")));
  auto encoded = std::make_unique<std::string> ();
  if (!is_gcov_data (data))
    {
      auto parsed = profile_from_text (file.name (), data);
      if (!parsed)
	return std::unexpected (parsed.error ());
      *encoded = encode_profile (parsed->contents, parsed->version);
      data = bytes_of (*encoded);
    }
  auto reader = gcov_reader::open (data);
  if (!reader)
    return std::unexpected (
      format ("%s: %s", file.name (), reader.error ().c_str ()));
  return profile_source (std::move (encoded), *std::move (reader));
}

dialect
profile_source::likely_dialect () const
{
  return dialect::of_version (m_reader.version (),
			      dialect (m_reader.has_discriminators () ? 15
								      : 12));
}

void
profile_sum::add (profile_source &source, long double weight)
{
  /* A pass over this many times the input's functions costs about as much as
     building its tree.  */
  const size_t most_passed = 16;
  if (m_parts.empty ()
      || m_parts.back ().functions.size () > most_passed * source.functions ())
    m_parts.emplace_back ();
  source.add_to (m_parts.back (), weight);
  while (m_parts.size () > 1
	 && m_parts.end ()[-2].functions.size ()
	      <= 2 * m_parts.back ().functions.size ())
    {
      merge_into (m_parts.end ()[-2], std::move (m_parts.back ()));
      m_parts.pop_back ();
    }
}

void
profile_sum::move_into (profile &result)
{
  for (profile &part : std::exchange (m_parts, {}))
    merge_into (result, std::move (part));
}

stored_profile
read_profile (const input_file &file)
{
  profile_source source = or_fatal (profile_source::open (file));
  stored_profile result = { {}, source.likely_dialect () };
  source.add_to (result.contents);
  return result;
}

stored_profile
read_measured_profile (const input_file &file)
{
  stored_profile result = read_profile (file);
  strip_hints (result.contents);
  return result;
}

} // namespace afdo
