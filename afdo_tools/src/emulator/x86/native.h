/* Having the processor carry out an instruction for us.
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

#ifndef AFDO_EMULATOR_X86_NATIVE_H
#define AFDO_EMULATOR_X86_NATIVE_H

#include "emulator/x86/machine.h"

#include <unordered_map>

namespace afdo::x86 {

struct native_frame;

/* Runs one instruction on the values in a frame.  */
using native_stub = void (*) (native_frame *);

/* Makes and owns stubs.  */

class stub_maker
{
public:
  stub_maker ();
  stub_maker (const stub_maker &) = delete;
  stub_maker &operator= (const stub_maker &) = delete;
  ~stub_maker ();

  /* Return the stub for OP, or null if it is not a pure computation that this
     processor has, or we may not make code.  */
  native_stub stub_for (const operation &op);

private:
  uint8_t *m_code;
  size_t m_used = 0;
  /* The stubs, by their code.  */
  std::unordered_map<std::string, native_stub> m_stubs;
};

/* Carry out OP on M by means of STUB, and return true, if all that it reads is
   known.  */
bool execute_native (machine &m, const operation &op, native_stub stub);

} // namespace afdo::x86

#endif
