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

#include "emulator/x86/inference.h"

namespace afdo::x86 {

/* The targets that are kept for an indirect branch.  */
static const size_t most_targets = 16;

/* The instructions that are looked at on each way out of a branch.  */
static const size_t longest_path = 96;

/* How close to a return a tick must be to count for the call, in
   instructions.  */
static const uint64_t farthest_callee_tick = 64;

/* A branch that is computed less than once in this many times may be so only in
   a special case, such as the first time round a loop.  */
static const uint32_t seldom_computed = 8;

void
branch_inference::note_tick (site &at)
{
  at.ticks++;
  m_ticks++;
}

void
branch_inference::note_return (site &at, uint64_t distance)
{
  at.is_returned_to = true;
  if (distance > farthest_callee_tick)
    return;
  at.callee_ticks++;
  at.callee_distance += distance;
}

void
branch_inference::note_target (site &at, pid_t pid, uint64_t target)
{
  branch_history &history = history_of (at);
  if (std::exchange (history.pid, pid) != pid)
    history.targets.clear ();
  if (history.targets.size () < most_targets)
    history.targets.push_back (target);
  else
    history.targets[at.taken++ % most_targets] = target;
}

std::optional<uint64_t>
branch_inference::infer_target (site &at, pid_t pid)
{
  const branch_history &history = history_of (at);
  if (history.pid != pid)
    return {};
  return history.targets[m_random () % history.targets.size ()];
}

/* Return the likeliest path from ADDRESS, stepping over calls, until it leaves
   the function or comes back to ORIGIN.  */

std::vector<branch_inference::step>
branch_inference::look_ahead (const site &origin, uint64_t address)
{
  std::vector<step> path;
  bool is_near = true;
  for (const site *at = m_code.at (address);
       at && at != &origin && path.size () < longest_path;
       at = m_code.at (address))
    {
      const operation &op = at->op;
      if (std::ranges::contains (path, at, &step::at))
	break;
      /* A tick lands after the instruction that it waited for.  */
      double cycles = path.empty ()
			? 1
			: std::max<double> (path.back ().at->timing.latency, 1);
      double ticks = at->ticks;
      /* These show that the code runs, but not how often.  Trusting them would
	 have the vDSO's loop round rdtscp nearly always try again.  */
      if (cycles == erratic_latency)
	ticks = std::min (ticks, 1.0);
      path.push_back ({ at, ticks, cycles, is_near });
      is_near &= op.unit != unit::jump && op.unit != unit::branch;
      address += op.length;
      uint64_t target = address + op.operands[0].value;
      if (op.unit == unit::call)
	{
	  /* Only the ticks that start traces are seen to return.  They lie
	     evenly over twice their mean distance.  */
	  const site *back = m_code.at (address);
	  if (back && back->callee_ticks)
	    {
	      path.back ().ticks
		+= double (back->callee_ticks) * m_ticks / m_traces;
	      path.back ().exposure
		+= 2.0 * back->callee_distance / back->callee_ticks;
	    }
	}
      else if (op.unit == unit::jump
	       && op.operands[0].kind == operand::immediate)
	address = target;
      else if (op.unit == unit::jump || op.unit == unit::ret
	       || op.unit == unit::trap)
	break;
      else if (op.unit == unit::branch)
	{

	  auto head = std::ranges::find (path, m_code.at (target), &step::at);
	  if (head == path.end () && at->taken > at->untaken)
	    address = target;
	  /* The ticks in a loop are of all the times round it.  */
	  for (step &s : std::ranges::subrange (head, path.end ()))
	    s.exposure *= 1 + at->taken / (at->untaken + 1.0);
	}
    }
  return path;
}

/* Return the chance that the branch AT, at ADDRESS, is taken, going by the ticks
   that landed beyond it.  Their density in the code that only one way reaches is
   that way's count.  If one way has no such code, as in an "if" with no "else",
   the density where the two have met is the count of both.  */

std::optional<float>
branch_inference::chance_by_ticks (const site &at, uint64_t address)
{
  address += at.op.length;
  const std::vector<step> paths[]
    = { look_ahead (at, address),
	look_ahead (at, address + at.op.operands[0].value) };
  step own[2] = {}, shared = {};
  for (int way : { 0, 1 })
    for (const step &s : paths[way])
      {
	step &sum = std::ranges::contains (paths[!way], s.at, &step::at)
		      ? shared
		      : own[way];
	sum.is_near |= s.is_near && s.ticks;
	sum.ticks += s.ticks;
	sum.exposure += s.exposure;
      }
  auto density
    = [] (const step &s) { return s.ticks ? s.ticks / s.exposure : 0; };
  /* Further on, a way may join code that is reached from elsewhere.  */
  double counts[]
    = { own[0].is_near * density (own[0]), own[1].is_near * density (own[1]) };
  for (int way : { 0, 1 })
    if (!own[way].exposure)
      counts[way] = std::max (0.0, density (shared) - counts[!way]);
  if (counts[0] + counts[1] == 0)
    return {};
  return counts[1] / (counts[0] + counts[1]);
}

std::optional<bool>
branch_inference::infer_branch (site &at, uint64_t address, bool is_stale)
{
  branch_history &history = history_of (at);
  double computed = double (at.taken) + at.untaken;
  history.inferred += !is_stale;
  std::optional<float> chance;
  if (!computed || computed * seldom_computed < history.inferred)
    {
      /* Look again when there are an eighth more ticks.  */
      if (m_ticks > history.chance_ticks + history.chance_ticks / 8)
	{
	  history.chance = chance_by_ticks (at, address);
	  history.chance_ticks = m_ticks;
	}
      chance = history.chance;
    }
  if (!chance && computed)
    chance = at.taken / computed;
  return chance.transform (
    [&] (float p) { return std::bernoulli_distribution (p) (m_random); });
}

} // namespace afdo::x86
