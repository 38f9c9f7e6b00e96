/* Choosing the way of a branch that cannot be computed.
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

#ifndef AFDO_EMULATOR_X86_INFERENCE_H
#define AFDO_EMULATOR_X86_INFERENCE_H

#include "emulator/x86/code-cache.h"

#include <random>

namespace afdo::x86 {

/* Learns from the traces and ticks, and draws the ways of branches by what it
   has learnt.  It never chooses a way for which there is no evidence.  */

class branch_inference
{
public:
  explicit branch_inference (code_cache &code) : m_code (code) {}

  /* Note that a tick landed on AT, and that a trace starts at the last one.  */
  void note_tick (site &at);
  void note_trace () { m_traces++; }

  /* Note that a return was computed to go to AT.  DISTANCE is the instructions
     since the tick, if that was in the function which it leaves.  */
  void note_return (site &at, uint64_t distance);

  /* Note that the indirect branch AT was computed to go to TARGET in PID.  */
  void note_target (site &at, pid_t pid, uint64_t target);

  /* Return whether the conditional branch AT, whose address is ADDRESS, is taken
     this time.  IS_STALE if nothing in memory is known.  */
  std::optional<bool> infer_branch (site &at, uint64_t address, bool is_stale);

  /* Return where the indirect branch AT goes this time in PID.  */
  std::optional<uint64_t> infer_target (site &at, pid_t pid);

private:
  /* An instruction on the likeliest path from a branch.  */
  struct step
  {
    const site *at;
    /* The ticks there, and the cycles that they are spread over.  */
    double ticks, exposure;
    /* Whether no jump or branch comes before it.  */
    bool is_near;
  };

  static branch_history &history_of (site &at)
  {
    if (!at.history)
      at.history = std::make_unique<branch_history> ();
    return *at.history;
  }

  std::vector<step> look_ahead (const site &origin, uint64_t address);
  std::optional<float> chance_by_ticks (const site &, uint64_t address);

  code_cache &m_code;
  uint64_t m_ticks = 0, m_traces = 0;
  std::minstd_rand m_random;
};

} // namespace afdo::x86

#endif
