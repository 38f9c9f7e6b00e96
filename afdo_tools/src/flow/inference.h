/* Estimating execution counts from sparse evidence.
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

#ifndef AFDO_FLOW_INFERENCE_H
#define AFDO_FLOW_INFERENCE_H

#include "flow/flow-graph.h"

namespace afdo {

/* Something was seen SAMPLES times, where one execution would be seen on
   average EXPOSURE times.  With no exposure there is no evidence.  */

struct observation
{
  double samples;
  double exposure;
  /* The squared relative error of EXPOSURE.  */
  double dispersion;
};

struct flow_evidence
{
  /* One for each block, and one for each edge or none at all.  */
  std::vector<observation> blocks;
  std::vector<observation> edges;
  /* The number of samples that the prior belief about a branch is worth.  */
  double prior_strength = 0.15;
};

/* Give the blocks and edges of GRAPH, and its entry, the counts that conserve
   flow and best explain EVIDENCE.  */
void infer_counts (flow_graph &graph, const flow_evidence &evidence);

} // namespace afdo

#endif
