/* Reading a profile in any of its forms.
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
#include "profile/gcov-reader.h"
#include "profile/profile-text.h"
#include "profile/recover.h"
#include "support/diagnostic.h"
#include "support/line-reader.h"

namespace afdo {

bool
is_profile (bytes data)
{
  return is_gcov_data (data) || is_profile_text (data);
}

/* Return RESULT, with the name of FILE before any error.  */

template <typename T>
static or_error<T>
naming (const input_file &file, or_error<T> &&result)
{
  return std::move (result).transform_error ([&] (const std::string &error) {
    return format ("%s: %s", file.name (), error.c_str ());
  });
}

or_error<profile_source>
profile_source::open (const input_file &file)
{
  bytes data = file.contents ();
  profile_source result;
  auto of_tree = [&] (profile tree) {
    result.m_tree = std::move (tree);
    return std::move (result);
  };
  if (is_profile_text (data))
    return profile_from_text (file.name (), data).transform (of_tree);
  if (!is_gcov_data (data))
    return std::unexpected (
      unknown_format (file.name (), data,
		      _ ("not a profile; make one with 'afdo create'")));
  return naming (file, find_measurement (data).and_then ([&] (bytes packed) {
    if (packed.empty ())
      return read_gcov (data).transform ([&] (profile tree) {
	recover_measurement (tree);
	return of_tree (std::move (tree));
      });
    return packed_profile::open (packed).transform (
      [&] (packed_profile checked) {
	result.m_packed = std::move (checked);
	return std::move (result);
      });
  }));
}

void
profile_source::add_to (profile &sum, long double weight) &&
{
  if (m_packed)
    return m_packed->add_to (sum, weight);
  if (weight != 1)
    for (function_profile &function : m_tree.functions)
      scale (function, weight);
  merge_into (sum, std::move (m_tree));
}

stored_profile
read_profile (const input_file &file)
{
  profile_source source = or_fatal (profile_source::open (file));
  stored_profile result = { {}, source.written_for () };
  std::move (source).add_to (result.contents);
  return result;
}

stored_profile
read_lowered_profile (const input_file &file)
{
  profile_source source = or_fatal (profile_source::open (file));
  if (!is_gcov_data (file.contents ()))
    fatal (_ ("%s: GCC does not read the text form; convert it with 'afdo "
	      "merge'"),
	   file.name ());
  stored_profile result
    = { or_fatal (naming (file, read_gcov (file.contents ()))),
	source.written_for () };
  result.contents.origin = source.origin ();
  return result;
}

} // namespace afdo
