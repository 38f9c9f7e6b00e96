/* Carrying out an x86-64 instruction that is not a branch.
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

#ifndef AFDO_EMULATOR_X86_EXECUTE_H
#define AFDO_EMULATOR_X86_EXECUTE_H

#include "emulator/x86/code-cache.h"

namespace afdo::x86 {

/* Carry out the instruction AT on M, with a stub from STUBS if it needs one.
   Return false if we have no model of it; what it writes is then unknown.  */

inline bool
execute (machine &m, site &at, stub_maker &stubs)
{
  const operation &op = at.op;
  if (at.first_try (m, op)) [[likely]]
    return true;
  if (!at.stub)
    at.stub = stubs.stub_for (op);
  if (*at.stub && execute_native (m, op, *at.stub))
    return true;
  if (op.unit == unit::vector
      && (execute_vector (m, op) || execute_gather (m, op)))
    return true;
  m.forget_results (op);
  return *at.stub;
}

} // namespace afdo::x86

#endif
