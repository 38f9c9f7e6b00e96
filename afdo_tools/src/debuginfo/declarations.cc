/* Finding where the functions in DIEs were declared.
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

#include "debuginfo/declarations.h"

namespace afdo {

/* DW_AT_GNU_discriminator, which elfutils does not name.  */
static const unsigned discriminator_attribute = 0x2136;

/* The most references followed from one DIE, in case they form a cycle.  */
static const unsigned longest_chain = 16;

die_attributes::die_attributes (Dwarf_Die &die)
{
  auto note = [] (Dwarf_Attribute *attribute, void *data) -> int {
    auto &self = *static_cast<die_attributes *> (data);
    switch (attribute->code)
      {
      case DW_AT_name:
	self.name = *attribute;
	break;
      case DW_AT_linkage_name:
      case DW_AT_MIPS_linkage_name:
	self.linkage_name = *attribute;
	break;
      case DW_AT_abstract_origin:
      case DW_AT_specification:
      case DW_AT_signature:
	self.origin = *attribute;
	break;
      case DW_AT_type:
	self.type = *attribute;
	break;
      case DW_AT_decl_file:
	self.decl_file = *attribute;
	break;
      case DW_AT_decl_line:
	self.decl_line = *attribute;
	break;
      case DW_AT_decl_column:
	self.decl_column = *attribute;
	break;
      case DW_AT_call_line:
	self.call_line = *attribute;
	break;
      case discriminator_attribute:
	self.discriminator = *attribute;
	break;
      case DW_AT_entry_pc:
	self.entry_pc = *attribute;
	break;
      case DW_AT_GNU_entry_view:
	self.entry_view = *attribute;
	break;
      default:
	break;
      }
    return DWARF_CB_OK;
  };
  dwarf_getattrs (&die, note, this, 0);
}

uint64_t
constant_of (Dwarf_Attribute attribute)
{
  Dwarf_Word value;
  return attribute.code && !dwarf_formudata (&attribute, &value) ? value : 0;
}

/* Set DIE to what REFERENCE refers to.  Return false if that is nothing.  */

static bool
follow (Dwarf_Attribute reference, Dwarf_Die &die)
{
  /* Before 0.196, libdw looks in the supplementary file only for the GNU form
     of this reference, which is encoded alike.  */
  if (reference.form == DW_FORM_ref_sup4)
    reference.form = DW_FORM_GNU_ref_alt;
  return reference.code && dwarf_formref_die (&reference, &die);
}

line_table &
declaration_cache::lines_of (Dwarf_CU *cu)
{
  auto found = m_tables.find (cu);
  if (found != m_tables.end ())
    return found->second;
  Dwarf_Die unit;
  if (dwarf_cu_info (cu, nullptr, nullptr, &unit, nullptr, nullptr, nullptr,
		     nullptr))
    m_file.damaged (dwarf_errmsg (-1));
  return m_tables.emplace (cu, m_file.lines_of (unit)).first->second;
}

/* Fill in from FOUND what RESULT still lacks.  A definition repeats
   each only where it differs from the declaration.  */

void
declaration_cache::take_place (const die_attributes &found, declaration &result)
{
  if (!result.line)
    result.line = constant_of (found.decl_line);
  if (!result.column)
    result.column = constant_of (found.decl_column);
  if (!result.file && found.decl_file.code)
    lines_of (found.decl_file.cu)
      .describe_file (constant_of (found.decl_file), result);
}

/* Give RESULT the place of the class that FUNCTION is a member of.  GCC omits
   the place of a lambda's body or an implicit member, which is that of the
   class.  DIEs do not lead to their parents, so go by the type of "this".  */

void
declaration_cache::take_place_of_class (Dwarf_Die function, declaration &result)
{
  Dwarf_Die die;
  int status = dwarf_child (&function, &die);
  while (!status && dwarf_tag (&die) != DW_TAG_formal_parameter)
    status = dwarf_siblingof (&die, &die);
  if (status || !dwarf_hasattr (&die, DW_AT_artificial))
    return;
  for (unsigned i = 0; i < longest_chain && !result.line; i++)
    {
      die_attributes found (die);
      int tag = dwarf_tag (&die);
      if (tag == DW_TAG_structure_type || tag == DW_TAG_class_type
	  || tag == DW_TAG_union_type)
	take_place (found, result);
      /* The frame of a coroutine is declared at its end, so leave the line to the
	 first row.  */
      if (result.line
	  && std::string_view (string_attribute (die, DW_AT_name))
	       .ends_with (".Frame"))
	{
	  result.line = result.column = 0;
	  break;
	}
      if (!follow (found.origin.code ? found.origin : found.type, die))
	break;
    }
}

/* Likewise for FUNCTION, the body of a lambda that has no "this".  Finding its
   parent takes a search of the unit.  */

void
declaration_cache::take_place_of_closure (Dwarf_Die function,
					  declaration &result)
{
  Dwarf_Die *scopes = nullptr;
  if (dwarf_getscopes_die (&function, &scopes) >= 2)
    take_place (die_attributes (scopes[1]), result);
  free (scopes);
}

declaration
declaration_cache::of (Dwarf_Die die)
{
  declaration result = {};
  const char *linkage_name = nullptr, *name = nullptr;
  for (unsigned i = 0; i < longest_chain; i++)
    {
      die_attributes found (die);
      if (!linkage_name && found.linkage_name.code)
	linkage_name = dwarf_formstring (&found.linkage_name);
      if (!name && found.name.code)
	name = dwarf_formstring (&found.name);
      take_place (found, result);
      if (!follow (found.origin, die))
	break;
    }
  if (!result.line)
    take_place_of_class (die, result);
  if (!result.line && name
      && std::string_view (name).starts_with ("operator()"))
    take_place_of_closure (die, result);

  result.name = identifier (linkage_name ? linkage_name : name ? name : "");
  return result;
}

declaration
declaration_cache::of (Dwarf_Attribute reference)
{
  Dwarf_Die die;
  if (!follow (reference, die))
    return {};
  auto found = m_declarations.find (die.addr);
  return found != m_declarations.end () ? found->second
					: m_declarations[die.addr] = of (die);
}

} // namespace afdo
