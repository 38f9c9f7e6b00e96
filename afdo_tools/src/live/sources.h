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
  ptrace,
  timer
};

struct source_options
{
  source_kind kind = source_kind::best;
  /* Whether software branch stacks are to be those of the ptrace source.  */
  bool trace_start = false;
  /* The most that the target may be slowed, as a share; 0 for the default.  */
  double overhead = 0;
  /* The seconds that the recording will last at most, or 0.  */
  double duration = 0;
  /* Whether the user has already been told which source is used.  */
  bool is_announced = false;
};

/* Start sampling TARGET as WANTED, and say which source is used.  It is a fatal
   error if none works.  */
std::unique_ptr<sampler> open_source (const sample_target &target,
				      const source_options &wanted);

} // namespace afdo

#endif
