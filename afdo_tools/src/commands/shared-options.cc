/* Options that several commands have.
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

#include "commands/shared-options.h"
#include "binary/debuginfod.h"
#include "lower/lower.h"
#include "profile/gcov-tags.h"
#include "support/symbol-name.h"

namespace afdo {

void
consumer_choice::add_options (option_table &options)
{
  options.add ("gcc", 0, "N", _ ("write for GCC N, which is 11 or later"),
	       [this, &options] (const std::string &text) {
		 /* Take what "gcc -dumpversion" prints.  */
		 m_gcc = parse_integer (text.substr (0, text.find ('.')))
			   .value_or (0);
		 if (text == "16+afdo")
		   m_gcc = mended_gcc;
		 else if (m_gcc < oldest_gcc || m_gcc > 99)
		   options.reject (format (_ ("--gcc takes a release of GCC, "
					      "11 or later, not '%s'"),
					   text.c_str ()));
	       });
  options.add (
    "gcov-version", 0, "N", _ ("write version N of the format: 1, 2 or 3"),
    [this, &options] (const std::string &text) {
      /* This is the default of Google's tools, which no GCC that we
		    know reads.  */
      const uint64_t unset = 0x3430372a;
      m_version
	= parse_integer (text, text.starts_with ("0x") ? 16 : 10).value_or (0);
      if ((m_version < 1 || m_version > newest_gcov_version)
	  && m_version != unset)
	options.reject (format (_ ("--gcov-version takes 1, 2 or 3, not '%s'"),
				text.c_str ()));
      if (m_version == unset)
	m_version = 0;
    });
  options.add ("no-hints", 0,
	       _ ("write only measured counts, with nothing to steer GCC"),
	       m_no_hints);
  options.add ("assume-fixed", 0, "FAULT",
	       _ ("do not work round FAULT; repeatable"),
	       [this, &options] (const std::string &name) {
		 auto found = std::ranges::find (all_faults (), name,
						 &fault_entry::name);
		 if (found == all_faults ().end ())
		   options.reject (format (_ ("'%s' is not one of those that "
					      "'afdo faults' lists"),
					   name.c_str ()));
		 m_fixed.push_back (found->id);
	       });
  options.repeatable ();
}

consumer
consumer_choice::resolve (unsigned natural) const
{
  const release &gcc = m_gcc	   ? find_release (m_gcc)
		       : m_version ? release_reading (m_version, natural)
				   : find_release (natural);
  if (m_version && gcc.version != m_version)
    usage_error (_ ("%s reads version %u, not %" PRIu64
		    "; give only one of --gcc and --gcov-version"),
		 _ (gcc.name), gcc.version, m_version);
  consumer result (gcc, !m_no_hints);
  for (fault fixed : m_fixed)
    result.assume_fixed (fixed);
  return result;
}

std::string
write_profile (const std::string &path, profile &source, const consumer &target)
{
  const char *gcc = _ (target.format ().name);
  size_t functions = source.functions.size ();
  output_file file (path);
  lowering_losses losses
    = encode_profile (source, target,
		      [&] (const std::string &piece) { file.write (piece); });
  file.commit ();
  if (losses.namesakes)
    inform (_ ("%s cannot tell apart some functions that have one name; kept "
	       "the hottest and left out %zu"),
	    gcc, losses.namesakes);
  for (identifier name : losses.unusable)
    warning (_ ("%s can use no profile for %s; if that is hot, compile its "
		"file without one"),
	     gcc, demangle (name.c_str ()).c_str ());
  if (losses.discriminators)
    inform (_ ("%s cannot use these discriminators; each line has its largest "
	       "count"),
	    gcc);
  return format (_ ("wrote %s for %s: %zu functions"), path.c_str (), gcc,
		 functions);
}

void
add_debug_options (option_table &options, debug_search &search)
{
  options.add ("debug-file", 0, "FILE", _ ("take debug information from FILE"),
	       search.files);
  options.add ("debug-dir", 0, "DIR", _ ("look for debug files in DIR too"),
	       search.directories);
  options.add ("debuginfod", 0, nullptr,
	       _ ("fetch what is missing from $DEBUGINFOD_URLS"),
	       [&] (const std::string &) {
		 check_debuginfod ();
		 search.use_debuginfod = true;
	       });
}

void
add_pid_option (option_table &options, char letter, const char *help,
		std::vector<uint32_t> &pids)
{
  options.add ("pid", letter, "PID,...", help, [&] (const std::string &text) {
    /* pgrep and pidof put newlines and spaces between them.  */
    std::string list = text.empty () ? "," : text;
    std::ranges::replace_if (
      list, [] (char c) { return c == ' ' || c == '\n'; }, ',');
    for (auto item : std::views::split (list, ','))
      {
	uint64_t pid
	  = parse_integer (std::string_view (item)).value_or (UINT64_MAX);
	if (pid > INT32_MAX)
	  options.reject (
	    format (_ ("--pid takes process ids, not '%s'"), text.c_str ()));
	pids.push_back (pid);
      }
  });
  options.repeatable ();
}

void
add_filter_options (option_table &options, sample_filter &filter)
{
  options.add ("event", 'e', "NAME", _ ("use the samples of this event"),
	       filter.event);
  add_pid_option (options, 0, _ ("use only the samples of these processes"),
		  filter.pids);
}

void
add_recorded_as_option (option_table &options, path_matcher &matcher)
{
  options.add ("recorded-as", 0, "NAME",
	       _ ("the binary's name or path when it was recorded"),
	       [&] (const std::string &name) {
		 matcher = [name] (const std::string &path) {
		   return path == name || lbasename (path.c_str ()) == name;
		 };
	       });
}

} // namespace afdo
