/* Placing line table rows in blocks and inline frames.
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

#ifndef AFDO_ATTRIBUTE_LOCATE_H
#define AFDO_ATTRIBUTE_LOCATE_H

#include "flow/flow-graph.h"
#include "profile/profile.h"

namespace afdo {

/* Evidence that a source position is in a block.  */

struct occurrence
{
  enum kind_type : uint8_t
  {
    /* An instruction has the position.  Optimization may have moved it from
       a block that ran more or less often.  */
    code,
    /* A statement starts here.  */
    marker,
    /* A statement starts somewhere near.  Its marker is where paths join, and may
       be for the one that falls through or for all; or the scheduler has lifted
       it above a branch.  COUNT is the part that is sure.  */
    doubtful_marker
  };

  uint32_t frame;
  position_key key;
  uint32_t block;
  /* The row of the line table that it comes from.  */
  uint32_t row;
  /* Which copy of a loop this is, and how many iterations of the source's
     loop it stands for.  Only GCC 16 says, and only for code.  */
  uint16_t copy;
  uint8_t multiplicity;
  kind_type kind;
  /* True if it is where the function is entered, rather than a statement.  */
  bool opening;
  /* True for code that calls or branches, which cannot be speculated.  */
  bool is_pinned;
  double count;
};

/* A call, placed in the source.  */

struct located_call
{
  uint32_t frame;
  position_key key;
  const call_count *call;
};

struct located_function
{
  /* In the order of the line table.  */
  std::vector<occurrence> occurrences;
  std::vector<located_call> calls;
  /* For each frame, where its parent calls it.  */
  std::vector<position_key> call_sites;
};

/* Place the rows of FUNCTION, and the calls in GRAPH, which is its graph.  */
located_function locate_rows (const function_info &function,
			      const flow_graph &graph);

} // namespace afdo

#endif
