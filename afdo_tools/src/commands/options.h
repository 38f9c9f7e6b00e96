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

#ifndef AFDO_COMMANDS_OPTIONS_H
#define AFDO_COMMANDS_OPTIONS_H

#include "support/diagnostic.h"

namespace afdo {

/* How a command was called.  */

struct invocation
{
  /* As in "afdo create".  */
  std::string name;
  /* The arguments, after one that is ignored.  */
  int argc;
  char **argv;
  /* True if it was by the name of one of Google's tools, whose long options
     may have a single dash.  */
  bool google;
};

/* The options of one command, which both the parser and --help go by.  An
   underscore may stand for any dash inside a name.  */

class option_table
{
public:
  using handler = std::function<void (const std::string &)>;

  /* Start with the options that all commands have.  OPERANDS and PURPOSE are
     for --help.  */
  option_table (const invocation &call, const char *operands,
		const char *purpose);

  /* Add --NAME, which is also -LETTER unless that is 0.  ARGUMENT is the name
     of its argument, or null.  It is left out of --help if HELP is null.  */
  void add (const char *name, char letter, const char *argument,
	    const char *help, handler action);

  /* Likewise for an option that sets VALUE, or appends to it.  */
  void add (const char *name, char letter, const char *help, bool &value);
  void add (const char *name, char letter, const char *argument,
	    const char *help, std::string &value);
  void add (const char *name, char letter, const char *argument,
	    const char *help, std::vector<std::string> &value);

  /* Likewise for a number from LEAST to MOST.  */
  void add (const char *name, char letter, const char *argument,
	    const char *help, uint64_t &value, uint64_t least, uint64_t most);
  void add (const char *name, char letter, const char *argument,
	    const char *help, double &value, double least, double most);

  /* Say that the action of the last option adds to what it has done before.  Any
     other is refused a second argument, unless the command is one of Google's.  */
  void repeatable () { m_entries.back ().repeats = true; }

  /* Give the last option Google's name for it, NAME, too.  */
  void also (const char *name);

  /* Add Google's option --NAME[=true|false] and --noNAME, to set VALUE.  */
  void add_google_flag (const char *name, bool &value);

  /* Act on the options and return the operands.  If IN_ORDER, the first operand
     ends the options.  */
  std::vector<std::string> parse (bool in_order = false);

  /* Stop because of PROBLEM, pointing to --help.  */
  [[noreturn]] void reject (const std::string &problem) const;

private:
  struct entry
  {
    std::string name;
    char letter;
    const char *argument;
    const char *help;
    handler action;
    bool optional;
    /* Whether it may be given again, with another argument; and the first of
       the entries that are its names.  */
    bool repeats;
    size_t first;
  };

  void add_unused_google_options ();
  void print_help () const;

  const invocation &m_call;
  const char *m_operands;
  const char *m_purpose;
  std::vector<entry> m_entries;
};

/* Print the version on standard output.  */
void print_version ();

/* Finish the output, and exit with STATUS if all of it was written.  */
[[noreturn]] void finish (int status = 0);

} // namespace afdo

#endif
