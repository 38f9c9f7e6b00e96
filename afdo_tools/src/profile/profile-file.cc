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

profile_source::profile_source (const input_file &file)
  : m_error (file.error ())
{
  if (!m_error.empty ())
    return;
  bytes data = file.contents ();
  if (!is_profile (data))
    m_error = unknown_format (file.name (), data,
			      _ ("not a profile; make one with 'afdo create'"));
  else if (!is_gcov_data (data))
    {
      profile parsed;
      unsigned version;
      m_error = profile_from_text (file.name (), data, parsed, version);
      if (m_error.empty ())
	m_encoded = encode_profile (parsed, version);
    }
  if (!m_error.empty ())
    return;
  m_reader = std::make_unique<gcov_reader> (
    m_encoded.empty () ? data : as_bytes (m_encoded));
  if (!m_reader->error ().empty ())
    m_error = format ("%s: %s", file.name (), m_reader->error ().c_str ());
}

dialect
profile_source::likely_dialect () const
{
  return dialect::of_version (m_reader->version (),
			      dialect (m_reader->has_discriminators () ? 15
								       : 12));
}

stored_profile
read_profile (const input_file &file)
{
  profile_source source (file);
  if (!source.error ().empty ())
    fatal ("%s", source.error ().c_str ());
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
