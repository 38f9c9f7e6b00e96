/* Grouping modules by a program's dynamic call graph.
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

#ifndef GCC_AFDO_GROUPS_H
#define GCC_AFDO_GROUPS_H

/* A module is a compilation unit.  Its group is itself and the modules that it
   imports: those that hot calls lead to from it, and that are therefore worth
   compiling with it.  This needs only the C++ library, and keeps no state.  */

#include <cstddef>
#include <cstdint>
#include <vector>

namespace afdo {

/* The calls from one function to another.  */

struct call_edge
{
  uint32_t caller;
  uint32_t callee;
  uint64_t count;
};

/* Functions and modules are known by their indexes.  */

struct dynamic_call_graph
{
  uint32_t modules = 0;
  /* The module of each function.  */
  std::vector<uint32_t> module_of;
  /* In any order, with at most one for each caller and callee.  */
  std::vector<call_edge> edges;
};

/* Return the least count of a hot edge: the one at which the largest of EDGES
   add up to CALLS_PERCENT of all calls, and are at least EDGES_PERCENT of all
   edges.  If none need be hot, return a count that none has.  */
uint64_t hot_cutoff (const std::vector<call_edge> &edges, double calls_percent,
		     double edges_percent);

struct module_import
{
  uint32_t module;
  /* Weights can double with each call in a chain, so they stop at 2^63 - 1.  */
  uint64_t weight;
};

struct module_group
{
  /* The heaviest first, and then by module.  */
  std::vector<module_import> imports;
  /* True if another module imports this one.  */
  bool exported = false;
};

/* Return the group of each module of GRAPH, whose edges are hot from CUTOFF up.
   What is inherited across modules is multiplied by IMPORT_SCALE.  No group has
   more than MAX_SIZE modules, counting its own.  */
std::vector<module_group> group_modules (const dynamic_call_graph &graph,
					 uint64_t cutoff, double import_scale,
					 size_t max_size);

/* Return groups for MODULES modules that are chosen at random, and have from
   one to MAX_SIZE modules each.  One SEED gives the same groups on every
   host.  */
std::vector<module_group> random_groups (uint32_t modules, uint64_t seed,
					 size_t max_size);

} // namespace afdo

#endif
