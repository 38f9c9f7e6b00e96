/* Choosing the best way to sample on this machine.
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

#ifndef AFDO_LIVE_SOURCES_H
#define AFDO_LIVE_SOURCES_H

#include "live/sampler.h"

namespace afdo {

/* The sources of samples, the best first.  */
enum class source_kind
{
  best,
  hardware,
  spe,
  software,
  timer
};

/* Start sampling TARGET from the source WANTED, and say which is used.  Slow it
   by no more than the share OVERHEAD, unless that is 0.  It is a fatal error if
   no source works.  */
std::unique_ptr<sampler> open_source (source_kind wanted, sample_target target,
				      double overhead);

} // namespace afdo

#endif
