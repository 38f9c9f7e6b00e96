/* Groups and function order, as make and linkers take them.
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

#include "view/build-files.h"
#include "groups/function-order.h"
#include "support/diagnostic.h"

#include <unordered_set>

#include "safe-ctype.h"

namespace afdo {

/* Return the modules of PROGRAM that are worth building with -flto.  */

static std::vector<const graph_module *>
lto_modules (const grouped_program &program)
{
  std::vector<const graph_module *> result;
  for (size_t i = 0; i < program.groups.size (); i++)
    if (program.groups[i].exported || !program.groups[i].imports.empty ())
      result.push_back (&program.graph.modules[i]);
  return result;
}

std::string
lto_list (const grouped_program &program)
{
  std::string out;
  for (const graph_module *module : lto_modules (program))
    out += printable (module->name.c_str ()) + '\n';
  return out;
}

/* Return true if NAME has only letters, digits and the characters in
   OTHERS.  */

static bool
is_made_of (const std::string &name, const char *others)
{
  return printable (name) == name && std::ranges::all_of (name, [&] (char c) {
	   return ISALNUM (c) || (c & 0x80) || strchr (others, c);
	 });
}

/* Return the end of the path of MODULE that does not depend on where it is
   built.  */

static std::string
lasting_path (const graph_module &module)
{
  std::string path = module.unit.name.c_str (),
	      home = format ("%s/", module.unit.directory.c_str ());
  /* Keep what is below the directory that the source and the build share.  */
  if (path[0] == '/')
    {
      size_t same = std::ranges::mismatch (path, home).in1 - path.begin ();
      path.erase (0, path.rfind ('/', same ? same - 1 : 0) + 1);
    }
  path = '/' + path;
  for (const char *step : { "/../", "/./" })
    if (path.rfind (step) != path.npos)
      path.erase (0, path.rfind (step) + strlen (step) - 1);
  return path.substr (1);
}

std::string
lto_makefile (const grouped_program &program)
{
  std::string out
    = "# The sources that 'afdo groups' finds worth building with -flto.\n"
      "# Add $(AFDO_LTO_FLAGS) to the flags of the rules that compile.\n"
      "AFDO_LTO_SOURCES =";
  for (const graph_module *module : lto_modules (program))
    {
      /* The list may reach a shell, so no quoting would suit all its uses.  */
      std::string path = lasting_path (*module);
      if (is_made_of (path, "_-+./,@=") && path[0] != '-')
	out += " \\\n  " + path;
      else
	warning (_ ("%s: make cannot take this name, so it is left out"),
		 module->name.c_str ());
    }
  return out
	 + "\nAFDO_LTO_FLAGS = $(if $(filter $(addprefix "
	   "%/,$(AFDO_LTO_SOURCES)),$(abspath $<)),-flto)\n";
}

/* Return the lines that place the function NAME, in FORM.  */

static std::string
placement (const char *name, order_form form)
{
  if (form == order_form::symbols)
    return format ("%s\n", name);
  /* The profile may have moved the function to another section.  */
  return format (form == order_form::sections
		   ? ".text.%s\n.text.hot.%s\n.text.startup.%s\n"
		   : "    *(.text.%s .text.hot.%s .text.startup.%s)\n",
		 name, name, name);
}

std::string
order_file (const call_graph &graph, order_form form)
{
  std::string out;
  /* Statics of one name have sections of one name, and go where the first is.  */
  std::unordered_set<std::string> listed;
  for (uint32_t index : order_functions (graph))
    for (const symbol &s : graph.functions[index].symbols)
      if (is_made_of (s.name, "_.$") && listed.insert (s.name).second)
	out += placement (s.name, form);
  if (form != order_form::script)
    return out;
  /* Without the first line, "ld -r" would leave inline functions out.  */
  return "FORCE_GROUP_ALLOCATION\nSECTIONS\n{\n  .text.ordered :\n  {\n" + out
	 + "  }\n}\nINSERT BEFORE .text;\n";
}

} // namespace afdo
