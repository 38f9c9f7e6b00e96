/* Options that several commands have.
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

#ifndef AFDO_COMMANDS_SHARED_OPTIONS_H
#define AFDO_COMMANDS_SHARED_OPTIONS_H

#include "binary/select-counts.h"
#include "commands/options.h"
#include "profile/profile.h"
#include "recording/sample-counter.h"

namespace afdo {

/* The profile that GCC reads if it is not given a name.  */
constexpr char default_profile[] = "fbdata.afdo";

/* The compiler that the user asked for.  */

class consumer_choice
{
public:
  void add_options (option_table &options);

  bool is_given () const { return m_gcc || m_version; }

  /* Return the compiler asked for, with the release NATURAL settling what is left
     open.  */
  consumer resolve (unsigned natural) const;

private:
  uint64_t m_gcc = 0;
  uint64_t m_version = 0;
  bool m_no_hints = false;
  std::vector<fault> m_fixed;
};

/* Write SOURCE to PATH for TARGET, which uses it up.  Say what TARGET could not be
   told, and return the report of the rest.  */
std::string write_profile (const std::string &path, profile &source,
			   const consumer &target);

/* Add to OPTIONS those that set SEARCH.  */
void add_debug_options (option_table &options, debug_search &search);

/* Add to OPTIONS those that set FILTER.  */
void add_filter_options (option_table &options, sample_filter &filter);

/* Add to OPTIONS the one that sets MATCHER.  */
void add_recorded_as_option (option_table &options, path_matcher &matcher);

/* Add --pid, which is also -LETTER unless that is 0, to append to PIDS.  */
void add_pid_option (option_table &options, char letter, const char *help,
		     std::vector<uint32_t> &pids);

} // namespace afdo

#endif
