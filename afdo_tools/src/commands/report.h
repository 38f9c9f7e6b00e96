/* Telling the user how a conversion went.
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

#ifndef AFDO_COMMANDS_REPORT_H
#define AFDO_COMMANDS_REPORT_H

#include "attribute/binary-profile.h"
#include "recording/recording.h"

#include <map>

namespace afdo {

/* Accounts for the samples of a recording as binaries are profiled.  */

class conversion_report
{
public:
  explicit conversion_report (const recording &input);

  /* Take note of RESULT, the profile that SAMPLED gave for FILE.  If NAME_IT,
     the report will say that it was profiled.  */
  void add (const binary &file, const binary_counts &sampled,
	    const binary_profile &result, bool name_it);

  void print () const;

private:
  std::string describe_input () const;
  std::string describe_drops () const;

  const recording &m_input;
  /* The samples in each other binary, in ours, and in our profiles.  */
  std::map<std::string, double> m_elsewhere;
  double m_selected = 0;
  double m_used = 0;
  evidence_kind m_evidence = evidence_kind::plain_samples;
  fit_totals m_fit;
  std::vector<std::string> m_profiled, m_warnings;
};

} // namespace afdo

#endif
