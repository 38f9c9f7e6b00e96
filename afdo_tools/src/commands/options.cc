/* Command-line options.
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

#include "commands/options.h"
#include "support/parallel.h"
#include "support/timer.h"

#include <getopt.h>
#include <map>
#include <unistd.h>

namespace afdo {

static bool report_time;

void
print_version ()
{
  printf ("afdo (GCC) %s\n", PACKAGE_VERSION);
  fputs (_ ("Copyright (C) 2027 Free Software Foundation, Inc.\n"
	    "This is free software; see the source for copying conditions.  "
	    "There is NO\n"
	    "warranty; not even for MERCHANTABILITY or FITNESS FOR A "
	    "PARTICULAR PURPOSE.\n"),
	 stdout);
}

void
finish (int status)
{
  if (fflush (stdout) != 0 || ferror (stdout))
    fatal (_ ("standard output: cannot write: %s"), xstrerror (errno));
  if (report_time)
    print_time_report ();
  /* Not returning saves freeing a large profile piece by piece.  */
  exit (status);
}

option_table::option_table (const invocation &call, const char *operands,
			    const char *purpose)
  : m_call (call), m_operands (operands), m_purpose (purpose)
{
  add ("jobs", 'j', "N", _ ("use N threads"), [this] (const std::string &text) {
    uint64_t count = parse_integer (text).value_or (0);
    if (count < 1 || count > 256)
      reject (format (_ ("--jobs takes a whole number from 1 to 256, not '%s'"),
		      text.c_str ()));
    set_thread_count (count);
  });
  add ("quiet", 'q', nullptr, _ ("print only warnings and errors"),
       [] (const std::string &) { set_quiet (); });
  add ("time-report", 0, _ ("show where the time went"), report_time);
  add ("help", 'h', nullptr, _ ("print this help"),
       [this] (const std::string &) {
	 print_help ();
	 finish ();
       });
  add ("version", 0, nullptr, _ ("print the version"),
       [] (const std::string &) {
	 print_version ();
	 finish ();
       });
}

void
option_table::reject (const std::string &problem) const
{
  usage_error (_ ("%s; try '%s --help'"), problem.c_str (),
	       m_call.name.c_str ());
}

void
option_table::add (const char *name, char letter, const char *argument,
		   const char *help, handler action)
{
  m_entries.push_back ({ name, letter, argument, help, std::move (action),
			 false, false, m_entries.size () });
}

void
option_table::add (const char *name, char letter, const char *help, bool &value)
{
  add (name, letter, nullptr, help,
       [&value] (const std::string &) { value = true; });
}

void
option_table::add (const char *name, char letter, const char *argument,
		   const char *help, std::string &value)
{
  add (name, letter, argument, help,
       [&value] (const std::string &text) { value = text; });
}

void
option_table::add (const char *name, char letter, const char *argument,
		   const char *help, std::vector<std::string> &value)
{
  add (name, letter, argument, help,
       [&value] (const std::string &text) { value.push_back (text); });
  repeatable ();
}

void
option_table::add (const char *name, char letter, const char *argument,
		   const char *help, uint64_t &value, uint64_t least,
		   uint64_t most)
{
  add (name, letter, argument, help,
       [this, name, least, most, &value] (const std::string &text) {
	 auto number = parse_integer (text);
	 if (!number || *number < least || *number > most)
	   reject (format (_ ("--%s takes a whole number from %" PRIu64
			      " to %" PRIu64 ", not '%s'"),
			   name, least, most, text.c_str ()));
	 value = *number;
       });
}

void
option_table::add (const char *name, char letter, const char *argument,
		   const char *help, double &value, double least, double most)
{
  add (name, letter, argument, help,
       [this, name, least, most, &value] (const std::string &text) {
	 auto number = parse_real (text);
	 if (!number || *number < least || *number > most)
	   reject (format (_ ("--%s takes a number from %g to %g, not '%s'"),
			   name, least, most, text.c_str ()));
	 value = *number;
       });
}

void
option_table::also (const char *name)
{
  entry other = m_entries.back ();
  other.name = name;
  other.letter = 0;
  other.help = nullptr;
  m_entries.push_back (std::move (other));
}

void
option_table::add_google_flag (const char *name, bool &value)
{
  add (name, 0, nullptr, nullptr,
       [this, name, &value] (const std::string &text) {
	 value = text.empty () || strchr ("tTyY1", text[0]);
	 if (!value && !strchr ("fFnN0", text[0]))
	   reject (format (_ ("--%s takes true or false, not '%s'"), name,
			   text.c_str ()));
       });
  m_entries.back ().optional = true;
  add (format ("no%s", name).c_str (), 0, nullptr, nullptr,
       [&value] (const std::string &) { value = false; });
}

/* Accept those options of Google's tools that the command has no use for.
   They tune heuristics that we do not have, or affect only logging.  */

void
option_table::add_unused_google_options ()
{
  auto is_new = [&] (const char *name) {
    return std::ranges::none_of (m_entries, [&] (const entry &e) {
      return e.name == name;
    });
  };
  static bool unused;
  for (const char *name :
       { "gcov-version", "sample-threshold-frac", "dump-cutoff-percent",
	 "strip-dup-backedge-stride-limit", "suffix-elision-policy",
	 "cutoff-percent", "max-ggc-memory", "minloglevel", "stderrthreshold",
	 "v" })
    if (is_new (name))
      add (name, 0, "VALUE", nullptr, [] (const std::string &) {});
  for (const char *name :
       { "use-lbr", "debug-dump", "llc-misses", "demangle-symbol-names",
	 "use-discriminator-encoding", "use-discriminator-multiply-factor",
	 "logtostderr", "alsologtostderr" })
    if (is_new (name))
      add_google_flag (name, unused);
}

void
option_table::print_help () const
{
  printf (_ ("Usage: %s [OPTION]... %s\n%s\n\n"), m_call.name.c_str (),
	  m_operands, m_purpose);
  /* The options that all commands have go last.  */
  std::vector<entry> entries = m_entries;
  std::ranges::rotate (entries,
		       std::ranges::find (entries, "version", &entry::name)
			 + 1);
  for (const entry &e : entries)
    if (e.help)
      {
	std::string spelling
	  = (e.letter ? format ("-%c, --", e.letter) : "    --") + e.name;
	if (e.argument)
	  spelling += format ("=%s", e.argument);
	printf ("  %-26s %s\n", spelling.c_str (), e.help);
      }
}

std::vector<std::string>
option_table::parse (bool in_order)
{
  if (m_call.google)
    add_unused_google_options ();
  const int first_long = 256;
  /* "-" has operands returned as option 1, whatever POSIXLY_CORRECT says.  */
  std::string letters = in_order ? "+:" : "-:";
  std::vector<std::string> underscored;
  underscored.reserve (m_entries.size ());
  std::vector<option> longs;
  for (const entry &e : m_entries)
    {
      int takes = e.optional   ? optional_argument
		  : e.argument ? required_argument
			       : no_argument;
      int code = first_long + (&e - m_entries.data ());
      if (e.letter)
	letters += format ("%c%s", e.letter, e.argument ? ":" : "");
      underscored.push_back (e.name);
      std::ranges::replace (underscored.back (), '-', '_');
      longs.push_back ({ e.name.c_str (), takes, nullptr, code });
      longs.push_back ({ underscored.back ().c_str (), takes, nullptr, code });
    }
  longs.push_back ({});

  std::vector<std::string> operands;
  std::map<size_t, std::string> given;
  auto next = m_call.google ? getopt_long_only : getopt_long;
  for (int at = 1, code;
       (code = next (m_call.argc, m_call.argv, letters.c_str (), longs.data (),
		     nullptr))
       != -1;
       at = optind)
    if (code == 1)
      operands.emplace_back (optarg);
    else if (code == ':')
      reject (
	format (_ ("the option '%s' needs an argument"), m_call.argv[at]));
    else if (code == '?')
      reject (format (_ ("unrecognized option '%s'"), m_call.argv[at]));
    else
      {
	auto chosen
	  = code >= first_long
	      ? m_entries.begin () + (code - first_long)
	      : std::ranges::find_if (m_entries, [&] (const entry &e) {
		  return e.letter == code;
		});
	std::string text = optarg ? optarg : "";
	const std::string &before
	  = given.try_emplace (chosen->first, text).first->second;
	if (before != text && !chosen->repeats && !m_call.google)
	  reject (
	    format (_ ("--%s can be given only once, but has '%s' and '%s'"),
		    chosen->name.c_str (), before.c_str (), text.c_str ()));
	chosen->action (text);
      }
  operands.insert (operands.end (), m_call.argv + optind,
		   m_call.argv + m_call.argc);
  return operands;
}

} // namespace afdo
