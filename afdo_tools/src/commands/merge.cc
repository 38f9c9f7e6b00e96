/* afdo merge: adding profiles up.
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

#include "commands/commands.h"
#include "commands/shared-options.h"
#include "profile/filter.h"
#include "profile/profile-sum.h"
#include "profile/profile-text.h"
#include "support/line-reader.h"
#include "support/output-file.h"
#include "support/parallel.h"
#include "support/timer.h"

namespace afdo {

namespace {

struct merge_input
{
  merge_input (const std::string &path, long double weight)
    : path (path), weight (weight)
  {
    if (!is_regular_file (path))
      held = input_file::open (path);
  }

  /* Call USE with the checked profile, or else set ERROR.  */
  void read (const std::function<void (profile_source)> &use)
  {
    auto check = [&] (const or_error<input_file> &file) {
      return file ? profile_source::open (*file).transform (use).error_or ("")
		  : file.error ();
    };
    error = held ? check (*held) : check (input_file::open (path));
  }

  std::string path;
  long double weight;
  /* A pipe can be read only once.  Files are not kept open, as there may be
     more than we can map.  */
  std::optional<or_error<input_file>> held;
  /* These are known once it has been read.  */
  std::string error;
  uint64_t total = 0;
  unsigned written_for = 0;
};

} // namespace

/* Return the input that OPERAND, of the form [WEIGHT,]FILE, stands for.  */

static merge_input
open_input (const std::string &operand, const option_table &options)
{
  size_t comma = operand.find (',');
  auto weight = parse_real (operand.substr (0, comma));
  if (comma == operand.npos || is_regular_file (operand) || !weight)
    return { operand, 1 };
  if (*weight <= 0)
    options.reject (
      format (_ ("the weight in '%s' must be above 0"), operand.c_str ()));
  const char *path = operand.c_str () + comma + 1;
  return { path + strspn (path, " \t"), *weight };
}

/* Weight INPUTS so that each, before its own weight, has the largest's
   total.  */

static void
normalize (std::vector<merge_input> &inputs)
{
  parallel_for (
    inputs.size (),
    [&] (unsigned, size_t i) {
      inputs[i].read ([&] (const profile_source &source) {
	inputs[i].total = source.total ();
      });
    },
    _ ("weighing profiles"));
  uint64_t largest = 0;
  for (const merge_input &input : inputs)
    largest = std::max (largest, input.total);
  for (merge_input &input : inputs)
    if (input.total)
      input.weight *= static_cast<long double> (largest) / input.total;
}

/* Return the weighted sum of INPUTS, noting in each whether it is bad.  If
   ARE_SCALED, their weights put them on one scale.  */

static profile
add_up (std::vector<merge_input> &inputs, bool are_scaled)
{
  phase_timer timer (_ ("read and add profiles"));
  std::vector<profile_sum> sums (thread_count ());
  parallel_for (
    inputs.size (),
    [&] (unsigned worker, size_t i) {
      inputs[i].read ([&] (profile_source source) {
	inputs[i].written_for = source.written_for ().gcc;
	sums[worker].add (std::move (source), inputs[i].weight, are_scaled);
      });
    },
    _ ("merging profiles"));
  profile_sum all;
  for (profile_sum &sum : sums)
    all.add (std::move (sum));
  return std::move (all).finish ();
}

/* Write the text form of SOURCE to PATH, and return the report of that.  */

static std::string
write_text (const std::string &path, const profile &source)
{
  output_file file (path);
  profile_to_text (source,
		   [&] (const std::string &piece) { file.write (piece); });
  file.commit ();
  return format (_ ("wrote %s for any GCC: %zu functions"), path.c_str (),
		 source.functions.size ());
}

void
merge_command (const invocation &call)
{
  option_table options (call, _ ("[WEIGHT,]PROFILE..."),
			_ ("Add profiles up, or convert one for another GCC "
			   "or to another form."));
  std::string output = default_profile;
  std::vector<std::string> lists, keep, drop;
  bool equal_mass = false, as_text = false, skip_bad = false;
  double factor = 1, least_share = 0;
  uint64_t least = 0;
  consumer_choice choice;
  options.add ("output", 'o', "FILE", _ ("write the sum here [fbdata.afdo]"),
	       output);
  options.also ("output-file");
  options.add ("list", 'f', "FILE",
	       _ ("read [WEIGHT,]PROFILE from each line of FILE"), lists);
  options.add ("normalize", 0,
	       _ ("give the inputs equal totals, before weights"), equal_mass);
  options.also ("normalise");
  options.add ("scale", 0, "X", _ ("multiply the sum by X"), factor, 1e-18,
	       1e18);
  options.add ("prune", 0, "N",
	       _ ("drop functions and inlined calls totalling under N"), least,
	       0, max_count);
  options.add ("sample-threshold-frac", 0, "SHARE", nullptr, least_share, 0, 1);
  options.add ("keep", 0, "PATTERN",
	       _ ("keep only the functions that match; repeatable"), keep);
  options.add ("drop", 0, "PATTERN",
	       _ ("drop the functions that match; repeatable"), drop);
  choice.add_options (options);
  options.add ("text", 0, _ ("write the text form"), as_text);
  options.add ("skip-bad", 0,
	       _ ("warn of inputs that cannot be read, and go on"), skip_bad);

  std::vector<std::string> operands = options.parse ();
  for (const std::string &list : lists)
    for (const std::string &line : read_lines (input_file (list).contents ()))
      operands.push_back (line);
  if (operands.empty ())
    options.reject (_ ("no profiles to merge"));
  check_output (output, lists);
  std::vector<merge_input> inputs;
  inputs.reserve (operands.size ());
  for (const std::string &operand : operands)
    inputs.push_back (open_input (operand, options));

  if (equal_mass)
    normalize (inputs);
  profile &result = never_freed (add_up (inputs, equal_mass));
  size_t merged = 0;
  for (const merge_input &input : inputs)
    if (input.error.empty ())
      merged++;
    else if (skip_bad && !same_file (input.path, output))
      warning (_ ("%s; skipped"), input.error.c_str ());
    else
      fatal ("%s", input.error.c_str ());
  if (!merged)
    fatal (_ ("none of the inputs is a usable profile"));

  consumer target = choice.resolve (std::ranges::max (
    inputs | std::views::transform (&merge_input::written_for)));
  auto is_unwanted = [&] (identifier name) {
    return (!keep.empty () && !name_matches (name, keep))
	   || name_matches (name, drop);
  };
  std::erase_if (result.functions, [&] (const function_profile &f) {
    return is_unwanted (f.body.name);
  });
  std::erase_if (result.unknown, is_unwanted);
  if (factor != 1)
    for (function_profile &function : result.functions)
      scale (function, factor);
  if (least_share > 0)
    least = std::max (least, round_count (least_share * result.total ()));
  if (least)
    prune (result, least);

  std::string report = as_text ? write_text (output, result)
			       : write_profile (output, result, target);
  inform (_ ("%s from %zu profiles"), report.c_str (), merged);
  finish ();
}

} // namespace afdo
