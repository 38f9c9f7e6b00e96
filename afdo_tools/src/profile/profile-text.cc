/* The text form of a profile.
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

/* The form is described in the manual.  */

#include "profile/profile-text.h"
#include "profile/gcov-tags.h"
#include "profile/recover.h"
#include "support/line-reader.h"

namespace afdo {

static const char magic[] = "afdo-profile";
static const uint64_t text_version = 2;

/* Text is given out when there is this much.  Names repeat and lines are
   indented, so the whole can be far larger than the profile.  */
static const size_t piece_size = 1 << 16;

bool
is_profile_text (bytes data)
{
  return first_word (data) == magic;
}

namespace {

class text_writer
{
public:
  explicit text_writer (const byte_sink &emit) : m_emit (emit) {}
  void write (const profile &);

private:
  /* Start a line that is DEPTH levels down.  */
  text_writer &line (unsigned depth, const std::string &first)
  {
    m_text.append (1, '\n').append (size_t (2) * depth, ' ') += first;
    return flush ();
  }
  text_writer &word (const std::string &text)
  {
    m_text.append (1, ' ') += text;
    return flush ();
  }
  text_writer &word (identifier name) { return word (as_word (name.c_str ())); }
  text_writer &word (uint64_t number) { return word (std::to_string (number)); }
  text_writer &flush ()
  {
    if (m_text.size () >= piece_size)
      m_emit (std::exchange (m_text, {}));
    return *this;
  }
  void write_body (const instance &, unsigned depth);

  const byte_sink &m_emit;
  std::string m_text = magic;
};

} // namespace

/* Write what is inside BODY, which is DEPTH levels down, and its end.  */

void
text_writer::write_body (const instance &body, unsigned depth)
{
  for (const position &p : body.positions)
    {
      line (depth + 1, key_to_string (p.key))
	.word (p.is_unknown ? "unknown" : std::to_string (p.count));
      if (p.is_indirect)
	word ("indirect");
      if (p.is_inlinable)
	word ("inlinable");
      if (!p.targets.empty ())
	word ("calls");
      for (const call_target &target : p.targets)
	word (target.name).word (target.count);
    }
  for (const instance &callee : body.callees)
    {
      line (depth + 1, "inline")
	.word (key_to_string (callee.call_site))
	.word (callee.name);
      write_body (callee, depth + 1);
    }
  line (depth, "end");
}

void
text_writer::write (const profile &source)
{
  const profile_origin &origin = source.origin;
  word (text_version).word ("gcc").word (origin.gcc);
  for (const profiled_binary &file : origin.binaries)
    {
      line (0, "binary").word (file.name);
      if (!file.build_id.empty ())
	word ("build-id").word (file.build_id);
    }
  for (auto [kind, samples] :
       std::views::zip (sample_kind_names, origin.samples))
    if (samples)
      line (0, "samples").word (kind).word (samples);
  if (origin.runs)
    line (0, "runs").word (origin.runs);
  for (identifier name : source.unknown)
    line (0, "unknown").word (name);

  for (const function_profile &function : source.functions)
    {
      line (0, "\nfunction").word (function.body.name);
      word ("head").word (function.head);
      if (function.first_run)
	word ("first-run").word (function.first_run);
      if (!function.file.empty ())
	word ("file").word (function.file);
      if (function.line)
	word ("line").word (function.line);
      if (function.has_namesake)
	word ("namesake");
      if (function.discriminators != origin.discriminators ())
	word ("gcc").word (unsigned (function.discriminators));
      for (identifier alias : function.aliases)
	word ("alias").word (alias);
      write_body (function.body, 0);
    }
  m_emit (m_text += '\n');
}

void
profile_to_text (const profile &source, const byte_sink &emit)
{
  text_writer (emit).write (source);
}

static identifier
read_name (line_reader &in)
{
  identifier name (in.word (_ ("a name")));
  if (name.empty ())
    in.fail (_ ("a name cannot be empty"));
  return name;
}

static position_key
read_key (line_reader &in)
{
  std::string text = in.word (_ ("a line offset"));
  bool negative = text[0] == '-';
  size_t dot = std::min (text.find ('.'), text.size ());
  uint64_t line = parse_integer (text.substr (negative, dot - negative))
		    .value_or (UINT64_MAX);
  uint64_t discriminator
    = dot < text.size ()
	? parse_integer (text.substr (dot + 1)).value_or (UINT64_MAX)
	: 0;
  if (line > UINT16_MAX || discriminator > UINT16_MAX)
    in.fail (_ ("expected inline, end, or a line offset such as 3 or 3.1, not "
		"'%s'"),
	     text.c_str ());
  return make_key (negative ? -line : line, discriminator);
}

/* Read what is inside BODY, which is DEPTH levels down, and its end.  */

static void
read_body (line_reader &in, instance &body, unsigned depth)
{
  if (depth > deepest_instance)
    in.fail (_ ("inlined more than %u deep"), deepest_instance);
  while (in.next_line ())
    if (in.accept ("end"))
      {
	sort_instance (body);
	return;
      }
    else if (in.accept ("inline"))
      {
	instance callee;
	callee.call_site = read_key (in);
	callee.name = read_name (in);
	callee.is_hint = in.accept ("hint");
	read_body (in, callee, depth + 1);
	body.callees.push_back (std::move (callee));
      }
    else
      {
	position_key key = read_key (in);
	if (in.accept ("unknown"))
	  {
	    body.positions.push_back (position::unknown (key));
	    continue;
	  }
	position p (key, in.count ());
	p.is_indirect = in.accept ("indirect");
	p.is_inlinable = in.accept ("inlinable");
	if (in.accept ("calls"))
	  do
	    p.targets.push_back ({ read_name (in), in.count () });
	  while (in.more ());
	body.positions.push_back (std::move (p));
      }
  in.fail (_ ("the file ends inside '%s'; it needs an 'end'"),
	   body.name.c_str ());
}

static unsigned
read_release (line_reader &in)
{
  uint64_t gcc = in.number (_ ("a release of GCC"));
  if (gcc > UINT32_MAX)
    in.fail (_ ("expected a release of GCC, such as 16"));
  return gcc;
}

/* Read a function of a profile that has ORIGIN, from after its first word.  */

static function_profile
read_function (line_reader &in, const profile_origin &origin)
{
  function_profile function;
  function.body.name = read_name (in);
  function.discriminators = origin.discriminators ();
  for (;;)
    if (in.accept ("head"))
      function.head = in.count ();
    else if (in.accept ("first-run"))
      function.first_run = in.number (_ ("a rank"));
    else if (in.accept ("file"))
      function.file = identifier (lbasename (read_name (in).c_str ()));
    else if (in.accept ("line"))
      function.line = in.number (_ ("a line"));
    else if (in.accept ("namesake"))
      function.has_namesake = true;
    else if (in.accept ("gcc"))
      function.discriminators = find_release (read_release (in)).discriminators;
    else if (in.accept ("alias"))
      function.aliases.push_back (read_name (in));
    else if (in.accept ("hint"))
      function.body.is_hint = true;
    else
      break;
  read_body (in, function.body, 0);
  return function;
}

/* Add to RESULT what the current line, which is in no function, starts.  */

static void
read_item (line_reader &in, profile &result)
{
  profile_origin &origin = result.origin;
  if (in.accept ("function"))
    result.functions.push_back (read_function (in, origin));
  else if (in.accept ("unknown"))
    result.unknown.insert (read_name (in));
  else if (in.accept ("binary"))
    origin.binaries.insert ({ read_name (in), in.accept ("build-id")
						? read_name (in)
						: identifier () });
  else if (in.accept ("runs"))
    add_count (origin.runs, in.count ());
  else if (in.accept ("samples"))
    {
      for (auto [kind, samples] :
	   std::views::zip (sample_kind_names, origin.samples))
	if (in.accept (kind))
	  return add_count (samples, in.count ());
      in.fail (
	_ ("expected a kind of samples, such as branch-stacks or plain"));
    }
  else
    in.fail (_ ("expected 'function', not '%s'"), in.word ("").c_str ());
}

or_error<profile>
profile_from_text (const char *name, bytes text)
{
  line_reader in (name, text);
  in.next_line ();
  in.accept (magic);
  profile result;
  /* Version 1 was a listing of the gcov encoding.  */
  uint64_t version = in.number (_ ("a version")), encoding = 0;
  if (version == 1)
    {
      encoding = in.accept ("gcov-version") ? in.number (_ ("a version")) : 0;
      if (encoding < 1 || encoding > newest_gcov_version)
	in.fail (_ ("expected gcov-version 1, 2 or 3"));
    }
  else if (version != text_version)
    in.fail (_ ("unknown version of the format; use a newer afdo"));
  else if (in.accept ("gcc"))
    result.origin.gcc = read_release (in);
  else
    in.fail (_ ("expected the release that built the code, as in 'gcc 16'"));

  while (in.next_line ())
    read_item (in, result);
  if (encoding)
    guess_origin (result, encoding);
  recover_measurement (result);
  return in.finish (std::move (result));
}

} // namespace afdo
