/* Showing what is in a profile.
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

#ifndef AFDO_VIEW_PROFILE_VIEW_H
#define AFDO_VIEW_PROFILE_VIEW_H

#include "profile/profile-file.h"
#include "profile/summary.h"
#include "support/json.h"

#include <unordered_map>

namespace afdo {

/* A profile, and the functions of it that the user wants to see.  */

class profile_view
{
public:
  struct entry
  {
    const function_profile *function;
    uint64_t total;
  };

  /* Show the TOP hottest functions of FILE, called NAME, that match PATTERNS or
     have something inlined that does.  With no patterns, all match.  */
  profile_view (std::string name, const stored_profile &file,
		const std::vector<std::string> &patterns, size_t top);

  const std::string &name () const { return m_name; }
  const profile &contents () const { return m_file.contents; }

  /* The hottest first.  */
  const std::vector<entry> &functions () const { return m_functions; }

  /* Return NAME demangled, and safe to print.  */
  const std::string &readable (identifier name) const;

  void print_summary () const;
  void print_trees () const;
  void print_json () const;

  /* Add the keys of the summary to the object that is open in OUT.  */
  void write_summary (json_writer &out) const;

private:
  void print_origin () const;
  void print_tree (const instance &, unsigned depth) const;
  void write_origin (json_writer &) const;
  void write_instance (json_writer &, const instance &) const;

  std::string m_name;
  const stored_profile &m_file;
  profile_summary m_summary;
  uint64_t m_hot_threshold;
  std::vector<entry> m_functions;
  mutable std::unordered_map<identifier, std::string> m_readable;
};

} // namespace afdo

#endif
