/* Estimating execution counts from sparse evidence.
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

/* The samples of a block are taken to follow a negative binomial law around
   its count times its exposure: chance dominates when they are few, and the
   error in the exposure when they are many.  Each branch also has a weak prior
   belief in the probabilities that its layout suggests, which decides what the
   samples leave open.  The likeliest counts that conserve flow are found by
   iteratively reweighted least squares, each step being a network problem.  */

#include "flow/inference.h"
#include "flow/network.h"

#include <cmath>
#include <numeric>

namespace afdo {

/* A flow may shrink to this fraction in one step, which keeps it positive.  */
static const double least_step = 0.15;

namespace {

/* What is known of the flow along one arc of the network.  */

struct arc_model
{
  observation seen;
  /* The arc of the block that branches to this one, or no_index; and the
     prior probability that it does.  */
  uint32_t source;
  double probability;
};

class flow_model
{
public:
  flow_model (flow_graph &graph, const flow_evidence &evidence);
  void fit ();
  void store () const;

private:
  std::vector<double> branch_priors () const;
  void make_arcs ();
  uint32_t add_arc (uint32_t from, uint32_t to);
  uint32_t node (uint32_t end);
  void guess (double rate);
  void linearize ();

  flow_graph &m_graph;
  const flow_evidence &m_evidence;
  /* Block B runs from end 2 * B to end 2 * B + 1; the last end is the rest of
     the program.  Ends that must have the same flow are joined as one node.  */
  std::vector<uint32_t> m_joined;
  /* The blocks' arcs come first.  */
  std::vector<network::arc> m_arcs;
  std::vector<arc_model> m_models;
  /* Those arcs that have a source.  */
  std::vector<uint32_t> m_branches;
  std::vector<double> m_flows;
  /* The arc of each block and edge, or no_index if it cannot run.  */
  std::vector<uint32_t> m_block_arcs, m_edge_arcs;
  uint32_t m_entry_arc = 0;
};

} // namespace

/* Return the probability of each edge before any samples are seen.  */

std::vector<double>
flow_model::branch_priors () const
{
  std::vector<uint32_t> ranks = rank_blocks (m_graph);
  const std::vector<basic_block> &blocks = m_graph.blocks;
  address_range hot = {};
  for (const address_range &range : m_graph.ranges)
    if (range.contains (blocks[m_graph.entry].range.start))
      hot = range;

  /* GCC lays code out so that the likelier way falls through, and moves what
     it expects never to run to the cold part.  */
  auto weight = [&] (const flow_edge &edge) {
    if (edge.to == no_index)
      return 0.3;
    if (hot.contains (blocks[edge.from].range.start)
	&& blocks[edge.to].first != blocks[edge.to].last
	&& !hot.contains (blocks[edge.to].range.start))
      return 0.001;
    if (ranks[edge.to] <= ranks[edge.from])
      return 2.0;
    return edge.falls_through ? 1.0 : 0.5;
  };
  std::vector<double> priors;
  priors.reserve (m_graph.edges.size ());
  for (uint32_t b = 0; b < blocks.size (); b++)
    {
      for (const flow_edge &edge : m_graph.edges_from (b))
	priors.push_back (weight (edge));
      auto first = priors.begin () + blocks[b].first_edge;
      double total = std::accumulate (first, priors.end (), 0.0);
      std::for_each (first, priors.end (), [&] (double &p) { p /= total; });
    }
  return priors;
}

uint32_t
flow_model::node (uint32_t end)
{
  while (m_joined[end] != end)
    end = m_joined[end] = m_joined[m_joined[end]];
  return end;
}

uint32_t
flow_model::add_arc (uint32_t from, uint32_t to)
{
  m_arcs.push_back ({ from, to, 0, 0 });
  m_models.push_back ({ {}, no_index, 1 });
  return m_arcs.size () - 1;
}

void
flow_model::make_arcs ()
{
  uint32_t count = m_graph.blocks.size (), rest = 2 * count;
  m_joined.resize (rest + 1);
  std::ranges::iota (m_joined, 0);
  auto join = [&] (uint32_t a, uint32_t b) { m_joined[node (a)] = node (b); };

  m_arcs.reserve (count + 1 + m_graph.edges.size ());
  m_models.reserve (m_arcs.capacity ());
  m_edge_arcs.assign (m_graph.edges.size (), no_index);
  std::vector<uint32_t> predecessors (count);
  predecessors[m_graph.entry]++;
  for (const flow_edge &edge : m_graph.edges)
    if (edge.to != no_index)
      predecessors[edge.to]++;
  m_block_arcs.assign (count, no_index);
  for (uint32_t b = 0; b < count; b++)
    if (predecessors[b] || !m_graph.is_padding (b))
      {
	m_block_arcs[b] = add_arc (2 * b, 2 * b + 1);
	m_models.back ().seen = m_evidence.blocks[b];
      }
    else if (const flow_edge *edge = m_graph.edge_after (b))
      predecessors[edge->to]--;
  m_entry_arc = add_arc (rest, 2 * m_graph.entry);

  std::vector<double> priors = branch_priors ();
  for (uint32_t b = 0; b < count; b++)
    {
      uint32_t own = m_block_arcs[b];
      if (own == no_index)
	continue;
      std::span<const flow_edge> out = m_graph.edges_from (b);
      if (out.empty ())
	join (2 * b + 1, rest);
      /* Only an exception can come to a block with no predecessor.  */
      if (!predecessors[b])
	{
	  join (2 * b, rest);
	  m_models[own].source = m_entry_arc;
	  m_models[own].probability = 1e-6;
	}
      for (const flow_edge &edge : out)
	{
	  /* An edge needs an arc of its own only if neither block's will
	     do.  */
	  size_t e = &edge - m_graph.edges.data ();
	  uint32_t to = edge.to == no_index ? rest : 2 * edge.to;
	  uint32_t arc = out.size () == 1 ? own
			 : to != rest && predecessors[edge.to] == 1
			   ? m_block_arcs[edge.to]
			   : add_arc (2 * b + 1, to);
	  if (arc < m_entry_arc)
	    join (2 * b + 1, to);
	  m_edge_arcs[e] = arc;
	  arc_model &model = m_models[arc];
	  if (out.size () > 1)
	    {
	      model.source = own;
	      model.probability = priors[e];
	    }
	  if (!m_evidence.edges.empty ())
	    {
	      model.seen.samples += m_evidence.edges[e].samples;
	      model.seen.exposure += m_evidence.edges[e].exposure;
	    }
	}
    }
}

flow_model::flow_model (flow_graph &graph, const flow_evidence &evidence)
  : m_graph (graph), m_evidence (evidence)
{
  make_arcs ();
  m_branches.reserve (m_models.size ());
  for (uint32_t i = 0; i < m_models.size (); i++)
    if (m_models[i].source != no_index)
      m_branches.push_back (i);
}

/* Start from each arc's own evidence, drawn towards RATE, the function's
   average count.  */

void
flow_model::guess (double rate)
{
  m_flows.resize (m_arcs.size ());
  for (size_t i = 0; i < m_arcs.size (); i++)
    {
      const arc_model &model = m_models[i];
      double expected
	= i > m_entry_arc    ? m_flows[model.source] * model.probability
	  : i == m_entry_arc ? m_flows[m_block_arcs[m_graph.entry]]
			     : rate * std::min (1.0, 10 * model.probability);
      m_flows[i]
	= (model.seen.samples + 0.5) / (model.seen.exposure + 0.5 / expected);
    }
}

/* Set each arc's measurement and variance to those that match the likelihood
   near the present flows.  */

void
flow_model::linearize ()
{
  /* First put in each arc the slope and curvature of the log-likelihood against
     relative change.  A little curvature holds an arc of which nothing is
     known.  */
  const double most_hold = 1e-3, hold = most_hold / m_flows[m_entry_arc];
  for (size_t i = 0; i < m_arcs.size (); i++)
    {
      const observation &seen = m_models[i].seen;
      double mean = m_flows[i] * seen.exposure;
      double trust = 1 / (1 + seen.dispersion * mean);
      m_arcs[i].flow = (seen.samples - mean) * trust;
      m_arcs[i].variance
	= mean * trust + std::min (m_flows[i] * hold, most_hold);
    }
  /* A prior is about shares only, so what it adds to one way out of a block it
     takes from the block.  */
  for (uint32_t i : m_branches)
    {
      const arc_model &model = m_models[i];
      double share = std::min (m_flows[i] / m_flows[model.source], 1.0);
      double weight = m_evidence.prior_strength * share;
      double slope = weight * std::log (float (model.probability / share));
      m_arcs[i].flow += slope;
      m_arcs[i].variance += weight;
      m_arcs[model.source].flow -= slope;
    }
  for (size_t i = 0; i < m_arcs.size (); i++)
    {
      double slope = m_arcs[i].flow, give = m_flows[i] / m_arcs[i].variance;
      m_arcs[i].flow = m_flows[i] + slope * give;
      m_arcs[i].variance = m_flows[i] * give;
    }
}

void
flow_model::fit ()
{
  observation total = {};
  for (const arc_model &model : m_models)
    {
      total.samples += model.seen.samples;
      total.exposure += model.seen.exposure;
    }
  if (total.samples == 0 || total.exposure == 0)
    {
      m_flows.assign (m_arcs.size (), 0);
      return;
    }
  guess (total.samples / total.exposure);

  std::vector<uint32_t> numbers (m_joined.size (), no_index);
  uint32_t nodes = 0;
  for (network::arc &arc : m_arcs)
    for (uint32_t *end : { &arc.from, &arc.to })
      {
	uint32_t &number = numbers[node (*end)];
	*end = number = number == no_index ? nodes++ : number;
      }
  network solver (nodes, m_arcs);

  /* The more samples there are, the further apart counts can be told.  */
  int steps = 1 + std::log2 (total.samples + 1);
  for (int step = 0; step < std::min (steps, 24) && solver.solvable (); step++)
    {
      linearize ();
      solver.solve (m_arcs);
      for (size_t i = 0; i < m_arcs.size (); i++)
	m_flows[i] = std::max (m_flows[i] * least_step, m_arcs[i].flow);
    }
}

void
flow_model::store () const
{
  auto flow = [&] (uint32_t arc) { return arc == no_index ? 0 : m_flows[arc]; };
  for (size_t b = 0; b < m_graph.blocks.size (); b++)
    m_graph.blocks[b].count = flow (m_block_arcs[b]);
  for (size_t e = 0; e < m_graph.edges.size (); e++)
    m_graph.edges[e].count = flow (m_edge_arcs[e]);
  m_graph.entries = m_flows[m_entry_arc];
}

void
infer_counts (flow_graph &graph, const flow_evidence &evidence)
{
  flow_model model (graph, evidence);
  model.fit ();
  model.store ();
}

} // namespace afdo
