/* What the names of GCC's functions say.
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

#include "support/symbol-name.h"

#include <csetjmp>
#include "demangle.h"
#include "safe-ctype.h"

namespace afdo {

/* A demangled name can be exponentially longer than the symbol.  One that is
   more than this many times as long, and more than this many bytes, is left
   mangled.  */
static const size_t most_growth = 100, harmless_length = 4096;

// NOLINTBEGIN(modernize-avoid-setjmp-longjmp)
std::string
demangle (const char *name, bool with_parameters)
{
  /* The callback interface allocates nothing, so it is safe to jump out of.  */
  static thread_local std::string text;
  struct state
  {
    size_t limit;
    jmp_buf too_long;
  } own = { std::max (harmless_length, most_growth * strlen (name)), {} };
  auto append = [] (const char *part, size_t size, void *opaque) {
    if (text.append (part, size).size () > static_cast<state *> (opaque)->limit)
      longjmp (static_cast<state *> (opaque)->too_long, 1);
  };
  text.clear ();
  if (setjmp (own.too_long))
    return name;
  int options = DMGL_ANSI | (with_parameters ? DMGL_PARAMS : 0);
  return cplus_demangle_v3_callback (name, options, append, &own) ? text : name;
}
// NOLINTEND(modernize-avoid-setjmp-longjmp)

/* Return true if the suffix whose dot is at DOT is of KIND.  */

static bool
suffix_is (const char *dot, const char *kind)
{
  size_t length = strlen (kind);
  return !strncmp (dot + 1, kind, length)
	 && (!dot[length + 1] || dot[length + 1] == '.');
}

bool
has_suffix (const char *name, const char *kind)
{
  for (const char *dot = strchr (name, '.'); dot; dot = strchr (dot + 1, '.'))
    if (suffix_is (dot, kind))
      return true;
  return false;
}

identifier
without_clone_suffixes (identifier name)
{
  const char *text = name.c_str ();
  for (const char *dot = strchr (text, '.'); dot; dot = strchr (dot + 1, '.'))
    for (const char *kind : { "isra", "constprop", "part", "cold", "lto_priv",
			      "localalias", "llvm", "__uniq" })
      if (dot != text && suffix_is (dot, kind))
	return identifier (std::string (text, dot));
  return name;
}

identifier
without_any_suffix (identifier name)
{
  const char *dot = strchr (name.c_str (), '.');
  return dot && dot != name.c_str ()
	   ? identifier (std::string (name.c_str (), dot))
	   : name;
}

std::string
unqualified_name (identifier name)
{
  std::string text = demangle (without_any_suffix (name).c_str (), false),
	      result;
  const size_t word = strlen ("operator");
  unsigned depth = 0;
  for (size_t i = 0; i < text.size (); i++)
    if (!depth && result == "operator" && !ISIDNUM (text[i]))
      return text.substr (i - word,
			  text.find_first_of (" <", i + 2) - (i - word));
    else if (strchr ("<([{", text[i]))
      depth++;
    else if (depth)
      depth -= strchr (">)]}", text[i]) != nullptr;
    else if (text[i] == ':')
      result.clear ();
    else
      result += text[i];
  return result;
}

identifier
base_variant (identifier name)
{
  const char *text = name.c_str ();
  if (strncmp (text, "_Z", 2) != 0)
    return name;
  /* The letters may also be part of a class's name, so let the demangler
     judge each place where they occur.  */
  for (const char *at = text; (at = strpbrk (at + 1, "CD"));)
    {
      const char *digit = at + 1 + (at[0] == 'C' && at[1] == 'I');
      if (*digit != '1' && *digit != '4')
	continue;
      std::string changed = text;
      changed[digit - text] = '2';
      auto is_base = [] (const char *s) {
	return is_gnu_v3_mangled_ctor (s) == gnu_v3_base_object_ctor
	       || is_gnu_v3_mangled_dtor (s) == gnu_v3_base_object_dtor;
      };
      if (is_base (changed.c_str ()) && !is_base (text))
	return identifier (changed);
    }
  return name;
}

} // namespace afdo
