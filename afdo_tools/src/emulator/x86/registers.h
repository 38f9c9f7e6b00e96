/* Finding the values of a thread's registers.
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

#ifndef AFDO_EMULATOR_X86_REGISTERS_H
#define AFDO_EMULATOR_X86_REGISTERS_H

#include "emulator/x86/machine.h"

namespace afdo::x86 {

/* The sample_regs_user of the samples that load_sampled_registers takes.  */
extern const uint64_t sampled_register_mask;

/* Set the registers of M from FIELD, the PERF_SAMPLE_REGS_USER of a sample.
   Return false if it is not of a 64-bit thread.  */
bool load_sampled_registers (machine &m, bytes field);

/* Return the base of FS in thread TID, whose memory is that of M.  A sample
   lacks it.  */
scalar find_thread_pointer (machine &m, pid_t tid);

/* Set the registers of M from thread TID, which is stopped under ptrace.  Return
   false if it is not a 64-bit thread.  */
bool load_traced_registers (machine &m, pid_t tid);

/* As emulator::restart_system_call.  */
bool restart_traced_call (pid_t tid);

} // namespace afdo::x86

#endif
