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

/* Sampled counts are noisy, some are plain wrong, and many blocks have none.  So
   take each as a vote, and find the flow through the CFG that departs least from
   them all.  A departure costs its square while it is small and only its size
   once it is large, so that a wrong count is outvoted and not averaged in.  The
   guessed probabilities have a weak vote on each edge, which decides where the
   counts do not.

   That is a circulation of least convex cost.  It is found by capacity scaling,
   as in chapter 14 of Ahuja, Magnanti and Orlin's "Network Flows", in integers so
   that every host gets the same result.  mcf.cc will not do: it has linear costs,
   and needs a count for every edge.  */

#define INCLUDE_ALGORITHM
#define INCLUDE_VECTOR
#include "config.h"
#include "system.h"
#include "coretypes.h"
#include "backend.h"
#include "cfganal.h"
#include "cfgloop.h"
#include "sreal.h"
#include "afdo-flow.h"

namespace {

/* The weight of the votes of one block, which its counts share.  The figures here
   gave the least error in branch probabilities on six programs.  */
const int64_t count_weight = 1 << 16;

/* A count of 0 or 1 weighs this many times less.  It is often that of a cold copy
   of a statement, whose other copies lost their locations.  */
const int zero_discount = 8;

/* The weights of the guess for an edge, and of the knowledge that it is hardly
   ever taken.  */
const int64_t guess_weight = count_weight / 32, never_weight = count_weight;

/* A count pulls with half its weight once it is missed by one part in so many.  */
const int count_precision = 64;

/* Flows have this many bits below those of a sampled count, unless the largest
   would then have more than FLOW_BITS, which leaves room to apply a probability.  */
const int fraction_bits = 4, flow_bits = 32;

/* A wish, of WEIGHT, that an arc should have the flow TARGET.  */

struct vote
{
  int64_t target;
  int64_t weight;
  /* The departure at which it pulls with half its weight.  */
  int64_t tolerance;

  /* Return what one more unit costs at the flow X.  */
  int64_t slope (int64_t x) const
  {
    return weight * (x - target) / (abs_hwi (x - target) + tolerance + 1);
  }
};

struct arc
{
  int from, to;
  int64_t flow;
  vote guess;
  std::vector<vote> counts;

  /* Return the cost of a unit in moving from the flow X to X + STEP.  */
  int64_t cost (int64_t x, int64_t step) const
  {
    x += step / 2;
    int64_t sum = guess.slope (x);
    for (const vote &v : counts)
      sum += v.slope (x);
    return sum;
  }
};

class network
{
public:
  explicit network (int nodes) : m_nodes (nodes) {}

  /* Add an arc, and return its index.  */
  int add_arc (int from, int to);

  /* Find the circulation of least cost.  No target is above MOST.  */
  void solve (int64_t most);

  std::vector<arc> arcs;

private:
  /* A move is twice the index of an arc, plus 1 if it is backwards.  */
  struct node
  {
    std::vector<int> moves;
    /* The steps that flow in and not out.  */
    int excess;
    int64_t potential;
    /* For the search that last reached it.  */
    unsigned search;
    int64_t distance;
    int reached_by;
  };

  int source (int move) const
  {
    return move & 1 ? arcs[move / 2].to : arcs[move / 2].from;
  }
  int dest (int move) const { return source (move ^ 1); }
  bool possible_p (int move) const
  {
    return !(move & 1) || arcs[move / 2].flow;
  }
  int64_t reduced_cost (int move) const
  {
    return m_costs[move] + m_nodes[source (move)].potential
	   - m_nodes[dest (move)].potential;
  }
  void price (int index);
  void push (int move);
  void route_from (int start);

  std::vector<node> m_nodes;
  /* The flow that is moved at a time, and the cost of each move.  */
  int64_t m_step = 0;
  std::vector<int64_t> m_costs;
  unsigned m_searches = 0;
};

int
network::add_arc (int from, int to)
{
  int index = arcs.size ();
  arcs.push_back ({ from, to, 0, {}, {} });
  m_nodes[from].moves.push_back (2 * index);
  m_nodes[to].moves.push_back (2 * index + 1);
  return index;
}

/* Work out the costs of the two moves along the arc INDEX.  */

void
network::price (int index)
{
  const arc &a = arcs[index];
  m_costs[2 * index] = a.cost (a.flow, m_step);
  m_costs[2 * index + 1] = a.flow ? -a.cost (a.flow - m_step, m_step) : 0;
}

void
network::push (int move)
{
  arcs[move / 2].flow += move & 1 ? -m_step : m_step;
  m_nodes[source (move)].excess--;
  m_nodes[dest (move)].excess++;
  price (move / 2);
}

/* Move a step from START to the nearest node that lacks one, and change the
   potentials so that no reduced cost is negative.  */

void
network::route_from (int start)
{
  /* A heap of negated distances and their nodes.  */
  std::vector<std::pair<int64_t, int>> heap;
  std::vector<int> settled;
  m_searches++;
  auto reach = [&] (int n, int64_t distance, int move) {
    node &to = m_nodes[n];
    if (to.search == m_searches && to.distance <= distance)
      return;
    to.search = m_searches;
    to.distance = distance;
    to.reached_by = move;
    heap.emplace_back (-distance, n);
    std::push_heap (heap.begin (), heap.end ());
  };

  int at = start;
  for (reach (start, 0, -1); m_nodes[at].excess >= 0;)
    {
      /* The moves that made the excess can always be undone.  */
      gcc_assert (!heap.empty ());
      std::pop_heap (heap.begin (), heap.end ());
      std::pair<int64_t, int> next = heap.back ();
      heap.pop_back ();
      if (-next.first != m_nodes[next.second].distance)
	continue;
      at = next.second;
      settled.push_back (at);
      for (int move : m_nodes[at].moves)
	if (possible_p (move))
	  {
	    /* A negative one would have us loop for ever.  */
	    gcc_assert (reduced_cost (move) >= 0);
	    reach (dest (move), m_nodes[at].distance + reduced_cost (move),
		   move);
	  }
    }

  for (int n : settled)
    m_nodes[n].potential += m_nodes[n].distance - m_nodes[at].distance;
  for (; at != start; at = source (m_nodes[at].reached_by))
    push (m_nodes[at].reached_by);
}

void
network::solve (int64_t most)
{
  m_costs.resize (2 * arcs.size ());
  /* With the first step, no flow at all is best.  */
  for (m_step = (int64_t) 2 << ceil_log2 (most); m_step > 1; m_step /= 2)
    {
      for (unsigned move = 0; move < m_costs.size (); move++)
	{
	  if (move % 2 == 0)
	    price (move / 2);
	  if (possible_p (move) && reduced_cost (move) < 0)
	    push (move);
	}
      for (unsigned n = 0; n < m_nodes.size (); n++)
	while (m_nodes[n].excess > 0)
	  route_from (n);
    }
}

/* The network of the current function.  Each block is an arc, with the index of
   the block, and so is each edge.  */

class flow_fitter
{
public:
  explicit flow_fitter (const vec<afdo_observation> &);
  void fit ();
  void annotate (gcov_type scale);

private:
  arc &arc_of (basic_block bb) { return m_network.arcs[bb->index]; }
  arc &arc_of (edge e)
  {
    return m_network.arcs[m_first_pred[e->dest->index] + e->dest_idx];
  }
  int64_t first_estimate (basic_block);
  void guess_successors (basic_block, int64_t flow);

  network m_network;
  std::vector<int> m_first_pred;
  /* A flow is a count times 2 to this power.  */
  int m_shift;
  /* The largest target of any vote.  */
  int64_t m_most = 1;
};

/* Return true if E is not expected to be taken at all.  */

bool
never_taken_p (edge e)
{
  return (e->flags & EDGE_EH)
	 || e->probability == profile_probability::never ();
}

flow_fitter::flow_fitter (const vec<afdo_observation> &observations)
  : m_network (2 * last_basic_block_for_fn (cfun)),
    m_first_pred (last_basic_block_for_fn (cfun))
{
  for (int i = 0; i < last_basic_block_for_fn (cfun); i++)
    m_network.add_arc (2 * i, 2 * i + 1);
  m_network.add_arc (2 * EXIT_BLOCK + 1, 2 * ENTRY_BLOCK);
  basic_block bb;
  FOR_ALL_BB_FN (bb, cfun)
    {
      m_first_pred[bb->index] = m_network.arcs.size ();
      for (edge e : bb->preds)
	m_network.add_arc (2 * e->src->index + 1, 2 * bb->index);
    }

  gcov_type largest = 1;
  for (const afdo_observation &o : observations)
    largest = MAX (largest, o.count);
  m_shift = MIN (fraction_bits, flow_bits - ceil_log2 (largest));
  for (const afdo_observation &o : observations)
    {
      int64_t target = m_shift > 0 ? o.count << m_shift : o.count >> -m_shift;
      int64_t weight = count_weight / (o.count > 1 ? 1 : zero_discount);
      (o.e ? arc_of (o.e) : arc_of (o.bb))
	.counts.push_back ({ target, weight, target / count_precision });
      m_most = MAX (m_most, target);
    }
  for (arc &a : m_network.arcs)
    for (vote &v : a.counts)
      v.weight /= a.counts.size ();
}

/* Return a rough flow for BB, given guesses for the edges that lead to it.  */

int64_t
flow_fitter::first_estimate (basic_block bb)
{
  int64_t flow = 0;
  for (const vote &v : arc_of (bb).counts)
    flow = MAX (flow, v.target);
  if (!arc_of (bb).counts.empty ())
    return flow;
  if (bb == ENTRY_BLOCK_PTR_FOR_FN (cfun))
    {
      /* Go by the first block that has a count.  */
      basic_block other;
      FOR_EACH_BB_FN (other, cfun)
	if (!arc_of (other).counts.empty () && other->count.nonzero_p ()
	    && bb->count.nonzero_p ())
	  return MIN ((bb->count.to_sreal_scale (other->count)
		       * first_estimate (other))
			.to_int (),
		      m_most);
      return 0;
    }

  profile_count entering = profile_count::zero ();
  for (edge e : bb->preds)
    if (!(e->flags & EDGE_DFS_BACK))
      {
	flow += arc_of (e).guess.target;
	entering += e->count ();
      }
  /* Allow for the iterations of a loop.  */
  if (entering.nonzero_p () && bb->count.nonzero_p ())
    flow = (bb->count.to_sreal_scale (entering) * flow).to_int ();
  return MIN (flow, (int64_t) 1 << flow_bits);
}

/* Share FLOW among the successors of BB, by their guessed probabilities.  */

void
flow_fitter::guess_successors (basic_block bb, int64_t flow)
{
  m_most = MAX (m_most, flow);
  for (edge e : bb->succs)
    if (EDGE_COUNT (bb->succs) == 1)
      arc_of (e).guess = { flow, 0, 0 };
    else if (never_taken_p (e) || (e->flags & EDGE_FAKE))
      arc_of (e).guess = { 0, never_weight, 0 };
    else
      {
	int64_t share = e->probability.apply (flow);
	arc_of (e).guess = { share, guess_weight, share };
      }
}

void
flow_fitter::fit ()
{
  std::vector<int> order (n_basic_blocks_for_fn (cfun));
  order.resize (
    pre_and_rev_post_order_compute_fn (cfun, NULL, order.data (), true));
  for (int index : order)
    {
      basic_block bb = BASIC_BLOCK_FOR_FN (cfun, index);
      guess_successors (bb, first_estimate (bb));
    }
  m_network.solve (m_most);
}

/* Set the counts and probabilities from the flow.  A sampled count of 1 becomes
   SCALE.  */

void
flow_fitter::annotate (gcov_type scale)
{
  sreal unit = sreal (scale, -m_shift);
  basic_block bb;
  FOR_ALL_BB_FN (bb, cfun)
    {
      int64_t flow = arc_of (bb).flow;
      /* Samples cannot show that a block never runs, but the compiler may know.  */
      if (flow || !(bb->count == profile_count::zero ()))
	bb->count
	  = profile_count::from_gcov_type (
	      MIN ((unit * flow).to_int (), (int64_t) profile_count::max_count))
	      .afdo ();

      flow = 0;
      for (edge e : bb->succs)
	flow += e->flags & EDGE_FAKE ? 0 : arc_of (e).flow;
      for (edge e : bb->succs)
	{
	  int64_t share = e->flags & EDGE_FAKE ? 0 : arc_of (e).flow;
	  bool confirmed
	    = share ? share == flow
			&& e->probability == profile_probability::always ()
		    : e->probability == profile_probability::never ();
	  if (flow && !confirmed)
	    e->probability
	      = profile_probability::probability_in_gcov_type (share, flow)
		  .afdo ();
	}
    }
}

} // anonymous namespace

/* Give the current function the consistent profile that best fits OBSERVATIONS,
   with their counts multiplied by SCALE.  It must have a guessed one.  */

void
afdo_fit_flow (const vec<afdo_observation> &observations, gcov_type scale)
{
  /* Whatever enters must be able to leave.  */
  add_noreturn_fake_exit_edges ();
  connect_infinite_loops_to_exit ();
  mark_dfs_back_edges ();

  flow_fitter fitter (observations);
  fitter.fit ();
  fitter.annotate (scale);
  remove_fake_exit_edges ();
}
