/* Naming functions after their symbols.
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

#include "debuginfo/function-names.h"
#include "support/parallel.h"
#include "support/symbol-name.h"

#include <unordered_map>
#include <unordered_set>
#include "safe-ctype.h"

namespace afdo {

/* Return the name in the source of the function that has the symbol NAME.  */

static identifier
source_name (identifier name)
{
  return base_variant (without_clone_suffixes (name));
}

namespace {

/* Chooses among the symbols at one address.  A linker that folds identical
   functions can put thousands there.  */

class symbol_chooser
{
public:
  /* SYMBOLS is not empty.  */
  explicit symbol_chooser (std::span<const symbol> symbols);

  /* Return the symbol of the function whose DIE has the name DECLARED.  */
  const symbol &choose (identifier declared) const;

private:
  /* The first symbol for each name in the source, and the first that has each
     word inside its mangled name.  */
  std::unordered_map<identifier, const symbol *> m_by_name;
  std::unordered_map<std::string, const symbol *> m_by_word;
  const symbol *m_default;
};

} // namespace

symbol_chooser::symbol_chooser (std::span<const symbol> symbols)
  : m_default (&symbols[0])
{
  for (size_t i = 0; symbols.size () > 1 && i < symbols.size (); i++)
    {
      const symbol *s = &symbols[i];
      if (strchr (s->name, '@') || has_suffix (s->name, "localalias"))
	continue;
      if (m_by_name.empty ())
	m_default = s;
      m_by_name.emplace (source_name (identifier (s->name)), s);
      /* A word follows its length.  */
      for (const char *at = s->name; *at; at++)
	if (ISDIGIT (*at))
	  {
	    char *word;
	    size_t length = strtoul (at, &word, 10);
	    if (strnlen (word, length) == length)
	      m_by_word.emplace (std::string (word, length), s);
	  }
    }
}

const symbol &
symbol_chooser::choose (identifier declared) const
{
  if (m_by_name.empty ())
    return *m_default;
  declared = base_variant (declared);
  auto named = m_by_name.find (declared);
  if (named != m_by_name.end ())
    return *named->second;
  auto mentioned = m_by_word.find (declared.c_str ());
  return mentioned != m_by_word.end () ? *mentioned->second : *m_default;
}

/* Name the COUNT functions at TWINS after the SYMBOLS at their entry.  */

static void
name_twins (function_info *twins, size_t count, std::span<const symbol> symbols)
{
  if (symbols.empty ())
    return;
  symbol_chooser chooser (symbols);
  for (size_t i = 0; i < count; i++)
    {
      const char *name = chooser.choose (twins[i].name).name;
      if (!strchr (name, '@'))
	twins[i].name = base_variant (identifier (name));
    }
}

/* Note in each of the COUNT functions at TWINS how many they are.  Make aliases
   of the SYMBOLS at their entry that none of them accounts for.  */

static void
relate_twins (function_info *twins, size_t count,
	      std::span<const symbol> symbols)
{
  for (size_t i = 0; i < count; i++)
    twins[i].twins = count;
  if (symbols.size () < 2)
    return;
  std::unordered_set<identifier> known;
  for (size_t i = 0; i < count; i++)
    known.insert (source_name (twins[i].name));
  for (const symbol &s : symbols)
    {
      identifier name = source_name (identifier (s.name));
      if (!strchr (name.c_str (), '@') && known.insert (name).second)
	twins[0].aliases.push_back (name);
    }
}

/* Call VISIT for each run of FUNCTIONS that have one entry point, with its
   start, its length and the SYMBOLS there.  */

static void
for_each_entry (std::vector<function_info> &functions,
		const symbol_table &symbols,
		void (*visit) (function_info *, size_t,
			       std::span<const symbol>))
{
  parallel_for (functions.size (), [&] (unsigned, size_t first) {
    uint64_t entry = functions[first].entry;
    if (first && functions[first - 1].entry == entry)
      return;
    size_t end = first;
    while (end < functions.size () && functions[end].entry == entry)
      end++;
    visit (&functions[first], end - first, symbols.at (entry));
  });
}

void
name_functions (std::vector<function_info> &functions,
		const symbol_table &symbols)
{
  stable_sort_by (functions, &function_info::entry);
  for_each_entry (functions, symbols, name_twins);
  std::erase_if (functions,
		 [] (const function_info &f) { return f.name.empty (); });
  /* Every unit with a copy of an inline function may claim the one kept.  That
     is the first.  */
  combine_by (
    functions,
    [] (const function_info &f) { return std::pair (f.entry, f.name); },
    [] (function_info &, function_info &) {});
  for_each_entry (functions, symbols, relate_twins);
}

} // namespace afdo
