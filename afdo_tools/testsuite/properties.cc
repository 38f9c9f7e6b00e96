/* Seeded tests of the laws that the codecs, merging and inference obey.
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

/* Prints a PASS or FAIL line for each law.  */

#include "counts/counts-text.h"
#include "flow/instruction.h"
#include "flow/network.h"
#include "live/kernel-sampler.h"
#include "support/diagnostic.h"
#include "lower/lower.h"
#include "profile/gcov-reader.h"
#include "profile/gcov-writer.h"
#include "profile/packed.h"
#include "profile/overlap.h"
#include "profile/profile-text.h"
#include "recording/process-map.h"
#include "support/symbol-name.h"
#include "support/text.h"

#include <cmath>
#include <random>

#ifdef HAVE_ZYDIS
#include <Zydis/Zydis.h>
#endif

using namespace afdo;

static std::mt19937_64 generator;

static uint64_t
below (uint64_t limit)
{
  return generator () % limit;
}

/* Return a count of any size, often one that is about to overflow.  */

static uint64_t
any_count ()
{
  return max_count >> (below (4) ? below (64) : 0);
}

static identifier
any_name ()
{
  static const char *const names[]
    = { "f",	     "f.isra.0", "f.omp_fn.1", "_ZN1aC4Ev", "main",
	"_ZN1a1bEv", "abc",	 "abcd",       "two words", "#x",
	"\"\"",	     "a\\b",	 "end",	       "\xff\x01",  "caf\xc3\xa9" };
  return identifier (names[below (std::size (names))]);
}

static const release &
any_release ()
{
  return find_release (oldest_gcc + below (newest_gcc + 1 - oldest_gcc));
}

static position_key
any_key ()
{
  return make_key (below (8) - 2, below (3) ? 0 : below (2) ? 1 : UINT16_MAX);
}

static instance
any_instance (unsigned depth)
{
  instance body;
  body.name = any_name ();

  body.call_site = depth ? any_key () : 0;
  for (uint64_t n = below (6); n; n--)
    {
      position &p = body.positions.emplace_back (any_key (), any_count ());
      p.is_indirect = !below (4);
      p.is_inlinable = !below (2);
      while (!below (3))
	p.targets.push_back ({ any_name (), any_count () });
      if (!below (8))
	p = position::unknown (p.key);
    }
  for (uint64_t n = depth < 3 ? below (3) : 0; n; n--)
    body.callees.push_back (any_instance (depth + 1));
  sort_instance (body);
  return body;
}

static profile
any_profile ()
{
  profile result;
  result.origin = { any_release ().gcc, {}, {}, below (3) };
  result.origin.samples[below (sample_kinds)] = any_count ();
  while (below (2))
    result.origin.binaries.insert (
      { any_name (), below (2) ? any_name () : identifier () });
  while (!below (3))
    result.unknown.insert (any_name ());
  for (uint64_t n = below (8); n; n--)
    {
      result.functions.push_back ({ any_instance (0), any_count (), below (3),
				    below (2) ? any_name () : identifier (),
				    !below (2), uint32_t (below (2)),
				    any_release ().discriminators });
      if (!below (4))
	result.functions.back ().aliases = { any_name () };
    }
  sort_functions (result);
  return result;
}

static byte_sink
appending_to (std::string &text)
{
  return [&] (const std::string &piece) { text += piece; };
}

static std::string
text_of (const profile &source)
{
  std::string text;
  profile_to_text (source, appending_to (text));
  return text;
}

/* Return the file that holds SOURCE for any release, with hints or not.  */

static std::string
any_file_of (profile source)
{
  std::string data;
  encode_profile (source, consumer (any_release (), below (2)),
		  appending_to (data));
  return data;
}

/* Return SUM with the measurement in the file DATA added.  */

static profile
with_file (profile sum, const std::string &data)
{
  or_fatal (find_measurement (bytes_of (data)).and_then (packed_profile::open))
    .add_to (sum, 1);
  return sum;
}

static profile
sum_of (profile a, profile b)
{
  merge_into (a, std::move (b));
  return a;
}

/* Report whether LAW, called NAME, holds for many seeds.  */

template <typename Law>
static void
check (const char *name, Law law)
{
  for (unsigned seed = 0; seed < 300; seed++)
    {
      generator.seed (seed);
      if (!law ())
	{
	  printf ("FAIL: %s, with seed %u\n", name, seed);
	  return;
	}
    }
  printf ("PASS: %s\n", name);
}

static void
check_codecs ()
{
  check ("a file for any release gives the measurement back", [] {
    profile source = any_profile ();
    return text_of (with_file ({}, any_file_of (source))) == text_of (source);
  });
  check ("the gcov encoding round-trips", [] {
    profile source = any_profile ();
    const release &gcc = any_release ();
    std::string first, second, third;
    encode_profile (source, consumer (gcc), appending_to (first));
    encode_gcov (source, {}, gcc.version, "", appending_to (second));
    encode_gcov (or_fatal (read_gcov (bytes_of (first))), {}, gcc.version, "",
		 appending_to (third));
    return second == third;
  });
  check ("GCC is given each name once", [] {
    profile lowered
      = or_fatal (read_gcov (bytes_of (any_file_of (any_profile ()))));
    std::set<identifier> names;
    return std::ranges::all_of (lowered.functions,
				[&] (const function_profile &f) {
				  return names.insert (f.body.name).second;
				});
  });
  check ("the text form round-trips", [] {
    profile source = any_profile ();
    auto copy = profile_from_text ("text", bytes_of (text_of (source)));
    return copy && pack_profile (*copy, 0) == pack_profile (source, 0);
  });
  check ("a profile that is cut anywhere is refused", [] {
    std::string data = any_file_of (any_profile ());
    data.resize (below (data.size ()));
    auto packed = find_measurement (bytes_of (data));
    return !packed || (packed->empty () && !read_gcov (bytes_of (data)));
  });
  check ("address counts round-trip", [] {
    std::vector<module_counts> modules (1);
    modules[0].path = any_name ().c_str ();
    modules[0].counts[taken_branch]
      = { { below (2) ? outside : below (99), generator () >> 1, any_count (),
	    below (3) } };
    modules[0].counts[sampled_address]
      = { { below (99), 0, any_count (), generator () } };
    std::string text = counts_to_text (modules);
    std::vector<module_counts> copy
      = counts_from_text ("text", bytes_of (text));
    return copy[0].path == modules[0].path && counts_to_text (copy) == text;
  });
}

static void
check_algebra ()
{
  check ("merging commutes", [] {
    profile a = any_profile (), b = any_profile ();
    return text_of (sum_of (a, b)) == text_of (sum_of (b, a));
  });
  check ("merging associates", [] {
    profile a = any_profile (), b = any_profile (), c = any_profile ();
    return text_of (sum_of (sum_of (a, b), c))
	   == text_of (sum_of (a, sum_of (b, c)));
  });
  check ("adding while reading is merging", [] {
    profile a = any_profile (), b = any_profile ();
    return text_of (with_file (a, any_file_of (b))) == text_of (sum_of (a, b));
  });
  check ("the empty profile changes nothing", [] {
    profile a = any_profile ();
    return text_of (sum_of (profile (), a)) == text_of (a);
  });
  check ("a weight of 2 is adding twice, and totals saturate", [] {
    profile a = any_profile (), doubled = a;
    for (function_profile &function : doubled.functions)
      scale (function, 2);
    doubled.origin += a.origin;
    return text_of (doubled) == text_of (sum_of (a, a))
	   && doubled.total () == std::min (2 * a.total (), max_count);
  });
  check ("overlap is symmetric, and 1 with itself", [] {
    profile a = any_profile (), b = any_profile ();
    auto compare = [] (const profile &x, const profile &y) {
      return compare_profiles (profile (x), profile (y)).overlap;
    };
    double overlap = compare (a, b);
    return overlap >= 0 && overlap <= 1 && overlap == compare (b, a)
	   && compare (a, a) == 1;
  });
}

static void
check_sorting ()
{
  check ("many repeats are combined in order, in few steps each", [] {
    /* A key, and the places of the items that have been absorbed.  */
    std::vector<std::pair<uint64_t, std::vector<size_t>>> items (below (2000));
    size_t count = items.size (), moved = 0, left = 0;
    for (size_t i = 0; i < count; i++)
      items[i] = { below (3), { i } };
    combine_by (
      items, [] (const auto &item) { return item.first; },
      [&] (auto &to, const auto &from) {
	to.second.append_range (from.second);
	moved += to.second.size ();
      });
    for (const auto &item : items)
      if (std::ranges::is_sorted (item.second))
	left += item.second.size ();
    return items.size () <= 3 && left == count && moved <= 11 * count;
  });
  check ("address counts are sorted however they are spread", [] {
    address_counts counts;
    std::vector<address_count> &list = counts[taken_branch];
    uint64_t size = below (300), start = any_count (), width = 1 + any_count ();
    while (list.size () < size)
      list.push_back (
	{ below (9) ? start + below (width) : outside, below (3), 1, 0 });
    counts.normalize ();
    return counts.total (taken_branch) == size
	   && std::ranges::adjacent_find (list, [] (const auto &a,
						    const auto &b) {
		return std::tie (a.from, a.to) >= std::tie (b.from, b.to);
	      }) == list.end ();
  });
}

#ifdef HAVE_ZYDIS

/* Return true if Zydis finds INSN at its address in CODE.  */

static bool
agrees_with_zydis (const instruction &insn, bytes code)
{
  ZydisDecoder decoder;
  ZydisDecoderInit (&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
  ZydisDecoderEnableMode (&decoder, ZYDIS_DECODER_MODE_MINIMAL, ZYAN_TRUE);
  ZydisDecodedInstruction found;
  code = slice (code, insn.address);
  if (!ZYAN_SUCCESS (ZydisDecoderDecodeInstruction (&decoder, nullptr,
						    code.data (), code.size (),
						    &found)))
    return insn.length == 1 && insn.kind == instruction::trap;
  const auto &constant = found.raw.imm[0];
  uint64_t table = found.raw.disp.value;
  return insn.length == found.length && insn.operation % 4096 == found.mnemonic
	 && (constant.is_relative
	       ? insn.target == insn.end () + constant.value.u
	       : !insn.target || insn.target == table
		   || insn.target == insn.end () + table);
}

#endif

static void
check_parts ()
{
#ifdef HAVE_ZYDIS
  check ("remembering x86 encodings does not change what is decoded", [] {
    /* Prefixes and escapes, to make the heads long and alike.  */
    const std::string common
      = "\x0f\x66\x67\x48\xf3\xc4\xc5\x62\x8f\x8d\x04\x05";
    std::string code;
    for (uint64_t n = below (2000); n; n--)
      code += below (2) ? common[below (common.size ())] : char (below (256));
    std::vector<instruction> decoded;
    x86_64_instructions.decode (bytes_of (code), 0, decoded);
    return std::ranges::all_of (decoded, [&] (const instruction &insn) {
      return agrees_with_zydis (insn, bytes_of (code));
    });
  });
#endif
  check ("the network solver conserves flow", [] {
    uint32_t nodes = 1 + below (40);
    std::vector<network::arc> arcs (below (120));
    for (network::arc &arc : arcs)
      arc = { uint32_t (below (nodes)), uint32_t (below (nodes)),
	      double (below (100)), 1.0 + below (1000) };
    network (nodes, arcs).solve (arcs);
    std::vector<double> excess (nodes);
    for (const network::arc &arc : arcs)
      {
	excess[arc.to] += arc.flow;
	excess[arc.from] -= arc.flow;
      }
    return std::ranges::all_of (excess,
				[] (double e) { return std::fabs (e) < 1e-6; });
  });
  check ("an address is in the newest mapping that covers it", [] {
    process_map maps;
    std::vector<mapping> made (below (700));
    for (uint32_t time = 0; time < made.size (); time++)
      {
	uint64_t start = below (2000);
	made[time] = { start, start + 1 + below (40), 0, time, false };
	maps.add ({ time, map_change::map, 1, 0, made[time] });
      }
    maps.settle ();
    auto newest = [&] (uint64_t time, uint64_t address) {
      for (size_t i = std::min<size_t> (time + 1, made.size ()); i--;)
	if (made[i].start <= address && address < made[i].end)
	  return made[i].module;
      return no_index;
    };
    for (int i = 0; i < 50; i++)
      {
	uint64_t time = below (700), address = below (2000);
	time_span valid = { 0, UINT64_MAX };
	mapping found = maps.find (1, time, address, valid);
	for (uint64_t other : { address, found.start, found.end - 1 })
	  if (found.module != newest (time, other))
	    return false;
      }
    return true;
  });
  check ("a ring buffer is read round its end", [] {
    uint64_t tail = below (100), size = below (9);
    std::string out;
    append_from_ring (out, bytes_of ("01234567"), tail, tail + size);
    return out == std::string ("0123456701234567").substr (tail % 8, size);
  });
  check ("constructors are named by their base variant", [] {
    auto variant = [] (const char *name) {
      return std::string (base_variant (identifier (name)).c_str ());
    };
    return variant ("_ZN2C4C4Ev") == "_ZN2C4C2Ev"
	   && variant ("_ZN1aIiED1Ev") == "_ZN1aIiED2Ev"
	   && variant ("_Z2C1v") == "_Z2C1v"
	   && variant ("_ZN1aD0Ev") == "_ZN1aD0Ev";
  });
}

int
main ()
{
  check_codecs ();
  check_algebra ();
  check_sorting ();
  check_parts ();
  return 0;
}
