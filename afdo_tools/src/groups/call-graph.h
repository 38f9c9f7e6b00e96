/* The dynamic call graph of a binary.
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

#ifndef AFDO_GROUPS_CALL_GRAPH_H
#define AFDO_GROUPS_CALL_GRAPH_H

#include "afdo-groups.h"
#include "binary/select-counts.h"
#include "debuginfo/function-info.h"

namespace afdo {

struct graph_function
{
  /* Its symbol.  */
  identifier name;
  /* The bytes of its code, without any cold part.  */
  uint64_t size;
  uint64_t samples;
  /* How much it ran, in a unit that depends on the kind of samples.  */
  double heat;
  /* All the symbols at its entry point, any of which its section may be named
     after.  */
  std::span<const symbol> symbols;
};

struct graph_module
{
  /* The source as the compiler was given it, or its PATH if several modules
     would have that name.  */
  identifier name;
  identifier path;
  unit_info unit;
};

struct call_graph
{
  /* Its edges are by caller, and then by callee.  */
  dynamic_call_graph calls;
  /* Those that ran or were called, by address.  */
  std::vector<graph_function> functions;
  /* All that have code, by name.  */
  std::vector<graph_module> modules;
};

/* Return the call graph of FILE, which must outlive it, given its counts in
   SAMPLED.  */
call_graph build_call_graph (const binary &file, const binary_counts &sampled);

/* A call graph, with all that has been worked out from it.  */

struct grouped_program
{
  call_graph graph;
  /* The least count of a hot edge.  */
  uint64_t cutoff;
  /* One for each module.  */
  std::vector<module_group> groups;
};

} // namespace afdo

#endif
