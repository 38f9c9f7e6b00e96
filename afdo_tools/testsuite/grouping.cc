/* Unit tests of the grouping of modules.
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

/* Prints a PASS or FAIL line for each.  This uses only what is in libgcc.  */

#include "afdo-groups.h"

#include <algorithm>
#include <cstdio>
#include <numeric>
#include <string>

using namespace afdo;

static void
check (const char *what, bool holds)
{
  printf ("%s: %s\n", holds ? "PASS" : "FAIL", what);
}

/* Return a graph with EDGES and FUNCTIONS functions, each in its own
   module.  */

static dynamic_call_graph
separate (uint32_t functions, const std::vector<call_edge> &edges)
{
  dynamic_call_graph graph
    = { functions, std::vector<uint32_t> (functions), edges };
  std::ranges::iota (graph.module_of, 0);
  return graph;
}

/* Return GROUPS as in "A: B500 C250; B*:", where a star marks an export.  */

static std::string
describe (const std::vector<module_group> &groups)
{
  std::string text;
  for (size_t i = 0; i < groups.size (); i++)
    {
      text += (i ? "; " : "") + std::string (1, 'A' + i)
	      + (groups[i].exported ? "*:" : ":");
      for (const module_import &entry : groups[i].imports)
	text += " " + std::string (1, 'A' + entry.module)
		+ std::to_string (entry.weight);
    }
  return text;
}

enum
{
  A,
  B,
  C,
  D,
  E
};

static void
check_example ()
{
  dynamic_call_graph graph
    = separate (5,
		{ { A, B, 50 }, { D, B, 50 }, { B, C, 1000 }, { B, E, 800 } });
  check ("the example",
	 describe (group_modules (graph, 1, 0.5, 9))
	   == "A: B500 C250 E200; B*: C1000 E800; C*:; D: B500 C250 E200; E*:");
  check ("cold edges", describe (group_modules (graph, 801, 1, 9))
			 == "A:; B: C1000; C*:; D:; E:");
  check ("a scale of 0", describe (group_modules (graph, 1, 0, 9))
			   == "A: B50; B*: C1000 E800; C*:; D: B50; E*:");
  check ("a cap on size", describe (group_modules (graph, 1, 0.5, 2))
			    == "A: B500; B*: C1000; C*:; D: B500; E:");
  graph.module_of[B] = A;
  check ("an edge within a module",
	 describe (group_modules (graph, 1, 0.5, 9))
	   == "A*: C1500 E1200; B:; C*:; D: A500 C250 E200; E*:");
  graph = separate (4, { { A, B, 30 }, { D, B, 10 }, { B, C, 1000 } });
  check ("a share is of cold calls too",
	 describe (group_modules (graph, 20, 1, 9))
	   == "A: B780 C750; B*: C1000; C*:; D:");
}

static void
check_cutoff ()
{
  std::vector<call_edge> edges
    = { { A, B, 5 }, { A, C, 50 }, { A, D, 15 }, { A, E, 30 } };
  check ("the cutoff", hot_cutoff (edges, 80, 0) == 30
			 && hot_cutoff (edges, 81, 0) == 15
			 && hot_cutoff (edges, 100, 0) == 5);
  check ("a share of the edges",
	 hot_cutoff (edges, 10, 75) == 15 && hot_cutoff (edges, 100, 1) == 5);
  check ("nothing is hot",
	 hot_cutoff (edges, 0, 0) > 50 && hot_cutoff ({}, 80, 0) > 0);
}

static void
check_cycles ()
{
  dynamic_call_graph graph = separate (4, { { D, B, 10 },
					    { A, B, 10 },
					    { B, C, 10 },
					    { C, A, 10 },
					    { C, C, 10 } });
  /* The cycle is entered at B, so A inherits nothing.  Half the calls to C are
     its own.  */
  const char *wanted = "A*: B10; B*: C25 A10; C*: A20 B10; D: B33 C13 A5";
  bool same = true;

  for (size_t i = 0; i < graph.edges.size (); i++)
    {
      std::ranges::rotate (graph.edges, graph.edges.begin () + 1);
      same &= describe (group_modules (graph, 1, 1, 9)) == wanted;
    }
  check ("a cycle, with its edges in any order", same);

  const uint32_t length = 1000000;
  dynamic_call_graph chain = { 2, { A }, {} };
  for (uint32_t i = 1; i < length; i++)
    {
      chain.module_of.push_back (i % 2);
      chain.edges.push_back ({ i - 1, i, 1 });
    }
  check ("a deep chain, whose weights stop growing",
	 describe (group_modules (chain, 1, 1, 9))
	   == "A*: B9223372036854775807; B*: A9223372036854775807");
}

static void
check_random ()
{
  std::vector<module_group> groups = random_groups (20, 7, 4);
  bool sound = true;
  size_t largest = 0;
  for (uint32_t i = 0; i < groups.size (); i++)
    {
      largest = std::max (largest, groups[i].imports.size () + 1);
      const module_import *last = nullptr;
      for (const module_import &entry : groups[i].imports)
	{
	  sound &= entry.module != i && groups[entry.module].exported
		   && (!last || last->module < entry.module);
	  last = &entry;
	}
    }
  check ("random groups",
	 sound && largest == 4 && describe (random_groups (1, 7, 4)) == "A:");
  check ("follow the seed",
	 describe (groups) == describe (random_groups (20, 7, 4))
	   && describe (groups) != describe (random_groups (20, 8, 4)));
}

int
main ()
{
  check_example ();
  check_cutoff ();
  check_cycles ();
  check_random ();
  return 0;
}
