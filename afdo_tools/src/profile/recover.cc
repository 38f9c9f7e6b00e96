/* The measurement in a profile that has only what GCC reads.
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

/* Such files come from create_gcov and from afdo 1.0.  The latter marked the
   instances that it added, but not the counts that it changed.  */

#include "profile/recover.h"

namespace afdo {

/* A hint with no more than this total only announced a discriminator.  */
static const uint64_t token_total = 2;

void
guess_origin (profile &source, unsigned version)
{
  bool has_discriminators = false;
  for (const function_profile &function : source.functions)
    for_each_instance (function.body, [&] (const instance &body) {
      for (const position &p : body.positions)
	has_discriminators |= discriminator_of (p.key) != 0;
    });
  source.origin.gcc
    = release_reading (version, has_discriminators ? newest_gcc : oldest_gcc)
	.gcc;
  for (function_profile &function : source.functions)
    {
      function.discriminators = source.origin.discriminators ();
      function.has_namesake = !function.file.empty ();
    }
}

/* Remove the hints in BODY.  A request for inlining took the place of a call
   target, and may have lost its discriminator.  */

static void
remove_hints (instance &body)
{
  std::erase_if (body.callees, [&] (instance &callee) {
    if (!callee.is_hint)
      {
	remove_hints (callee);
	return false;
      }
    size_t at = lower_index (body.positions, callee.call_site, &position::key);
    position *site
      = at < body.positions.size () ? &body.positions[at] : nullptr;
    if (site && site->targets.empty () && callee.total () > token_total
	&& line_offset_of (site->key) == line_offset_of (callee.call_site))
      {
	site->targets.push_back ({ callee.name, body.calls_to (callee) });
	site->is_inlinable = true;
      }
    return true;
  });
}

void
recover_measurement (profile &source)
{
  std::erase_if (source.functions, [&] (function_profile &f) {
    if (f.body.is_hint && f.body.is_empty ())
      source.unknown.insert (f.body.name);
    remove_hints (f.body);
    return f.body.is_hint;
  });
  sort_functions (source);
}

} // namespace afdo
