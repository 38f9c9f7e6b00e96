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
#include "support/line-reader.h"

namespace afdo {

static const char magic[] = "afdo-profile";
static const uint64_t text_version = 1;

bool
is_profile_text (bytes data)
{
  return first_word (data) == magic;
}

/* Append to TEXT what is inside BODY, which is DEPTH levels down, and the line
   that ends it.  */

static void
write_body (std::string &text, const instance &body, unsigned depth)
{
  std::string indent (size_t (2) * depth, ' ');
  for (const position &p : body.positions)
    {
      text += indent + "  " + key_to_string (p.key) + ' '
	      + std::to_string (p.count);
      if (!p.targets.empty ())
	text += " calls";
      for (const call_target &target : p.targets)
	text += ' ' + as_word (target.name.c_str ()) + ' '
		+ std::to_string (target.count);
      text += '\n';
    }
  for (const instance &callee : body.callees)
    {
      text += indent + "  inline " + key_to_string (callee.call_site) + ' '
	      + as_word (callee.name.c_str ())
	      + (callee.is_hint ? " hint\n" : "\n");
      write_body (text, callee, depth + 1);
    }
  text += indent + "end\n";
}

std::string
profile_to_text (const profile &source, unsigned version)
{
  std::string text
    = format ("%s %" PRIu64 " gcov-version %u\n", magic, text_version, version);
  for (const function_profile &function : source.functions)
    {
      text += "\nfunction " + as_word (function.body.name.c_str ()) + " head "
	      + std::to_string (function.head);
      if (function.first_run && version >= 3)
	text += " first-run " + std::to_string (function.first_run);
      if (!function.file.empty () && version >= 3)
	text += " file " + as_word (function.file.c_str ());
      text += function.body.is_hint ? " hint\n" : "\n";
      write_body (text, function.body, 0);
    }
  return text;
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
	position p = { read_key (in), in.count (), {} };
	if (in.accept ("calls"))
	  do
	    p.targets.push_back ({ read_name (in), in.count () });
	  while (in.more ());
	body.positions.push_back (std::move (p));
      }
  in.fail (_ ("the file ends inside '%s'; it needs an 'end'"),
	   body.name.c_str ());
}

static function_profile
read_function (line_reader &in)
{
  function_profile function;
  if (!in.accept ("function"))
    in.fail (_ ("expected 'function', not '%s'"), in.word ("").c_str ());
  function.body.name = read_name (in);
  for (;;)
    if (in.accept ("head"))
      function.head = in.count ();
    else if (in.accept ("first-run"))
      function.first_run = in.number (_ ("a time"));
    else if (in.accept ("file"))
      function.file = read_name (in);
    else if (in.accept ("hint"))
      function.body.is_hint = true;
    else
      break;
  read_body (in, function.body, 0);
  return function;
}

or_error<text_profile>
profile_from_text (const char *name, bytes text)
{
  line_reader in (name, text);
  in.next_line ();
  in.accept (magic);
  if (in.number (_ ("a version")) != text_version)
    in.fail (_ ("unknown version of the format; use a newer afdo"));
  uint64_t number
    = in.accept ("gcov-version") ? in.number (_ ("a version")) : 0;
  if (number < 1 || number > newest_gcov_version)
    in.fail (_ ("expected gcov-version 1, 2 or 3"));
  profile result;
  while (in.next_line ())
    result.functions.push_back (read_function (in));
  sort_functions (result);
  return in.finish (text_profile{ std::move (result), unsigned (number) });
}

} // namespace afdo
