/* Fitting a flow to sampled counts.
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

#ifndef GCC_AFDO_FLOW_H
#define GCC_AFDO_FLOW_H

/* A count that the profile gives to the edge E, or else to the block BB.  */

struct afdo_observation
{
  basic_block bb;
  edge e;
  gcov_type count;
};

extern void afdo_fit_flow (const vec<afdo_observation> &, gcov_type);

#endif /* GCC_AFDO_FLOW_H */
