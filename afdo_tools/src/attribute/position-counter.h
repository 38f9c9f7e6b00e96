/* How often each source position ran.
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

#ifndef AFDO_ATTRIBUTE_POSITION_COUNTER_H
#define AFDO_ATTRIBUTE_POSITION_COUNTER_H

#include "attribute/locate.h"

namespace afdo {

/* Works out a position's count from those of the blocks that it occurs in.

   Optimization both splits a statement into pieces, whose counts must not be
   added, and copies it, and then they must.  So count how often control
   arrives at the position: follow the flow forwards from each occurrence, and
   leave out of later ones the flow that has come from an earlier one.  Going
   round a loop, or passing the start of another statement, begins anew.  */

class position_counter
{
public:
  explicit position_counter (const flow_graph &graph);

  /* Append to POSITIONS those of one frame, in order, given its OCCURRENCES in the
     order of the line table.  Return how often it was entered, or -1 if that is
     not known.  */
  double count (std::span<const occurrence> occurrences,
		std::vector<position> &positions);

private:
  struct visit
  {
    position_key key;
    /* 0 for a marker, and one more than the copy for code.  */
    uint32_t group;
    uint32_t rank;
    /* False if it follows another statement of the frame in its block.  */
    bool leading;
    const occurrence *source;
    double count;
    /* True for code that shows how often its position ran.  */
    bool is_telling;
  };

  void gather (std::span<const occurrence>);
  double limit_to_entries (std::span<const occurrence>);
  double arrivals (std::span<const visit>);
  bool is_speculative (const visit &) const;

  position count_key (std::span<const visit>);
  int closing_line () const;

  const flow_graph &m_graph;
  /* The place of each block in rank_blocks's order; the rest go by that.  */
  std::vector<uint32_t> m_ranks;
  std::vector<uint32_t> m_blocks;
  std::vector<bool> m_starts_loop;
  /* The frame in hand's last marker in the block, if it has one.  */
  std::vector<const occurrence *> m_last_marker;
  /* Likewise for code that calls or branches.  */
  std::vector<const occurrence *> m_last_pinned;
  /* The flow into the block that has passed the position in hand.  */
  std::vector<double> m_passed;
  /* The flow into the block that does not close a loop.  */
  std::vector<double> m_forward_flow;
  std::vector<double> m_shares;
  std::vector<visit> m_visits;
};

} // namespace afdo

#endif
