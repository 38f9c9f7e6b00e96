/* From address counts to profiles on disk.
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

#ifndef AFDO_COMMANDS_CONVERSION_H
#define AFDO_COMMANDS_CONVERSION_H

#include "binary/find-binaries.h"
#include "binary/select-counts.h"
#include "commands/shared-options.h"
#include "profile/assemble.h"
#include "recording/recording.h"

namespace afdo {

/* The part of the work that "create" and "record" have in common.  */

class conversion
{
public:
  void add_options (option_table &options);

  /* Return true if an option asks for a profile.  */
  bool is_asked_for () const;

  /* Open the binaries that were named, and check that the profiles can be written without harm
     to them or to INPUTS.  This comes before the slow work.  */
  void prepare (std::vector<std::string> inputs);

  /* Write the profiles of the binaries, given INPUT, and say how that went.  */
  void run (recording &input);

  /* The binaries that were named, and how to choose some if none was.  */
  std::vector<std::string> binaries;
  binary_choice choice;
  std::string output;
  std::string output_directory;
  debug_search search;
  path_matcher recorded_as;
  /* Whether a binary with no samples gets an empty profile.  */
  bool allow_empty = false;
  /* Leave out functions with less than this share of all counts.  */
  double least_share = 0;

private:
  /* What goes into one profile.  */
  struct output_group
  {
    /* The first of its binaries.  */
    const binary *file;
    std::vector<compiled_function> functions{};
    std::set<identifier> unknown{};
    profile_origin origin{};
  };

  bool choose_binaries (const recording &);
  void take_replaced_binaries (const recording &);
  void check_outputs ();
  std::string output_for (const binary &) const;
  unsigned compiler_of (const output_group &) const;
  std::string write (output_group &) const;

  consumer_choice m_consumer;
  std::vector<std::string> m_inputs;
  std::vector<std::unique_ptr<binary>> m_binaries;
};

} // namespace afdo

#endif
