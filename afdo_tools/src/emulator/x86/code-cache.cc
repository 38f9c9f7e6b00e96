/* The decoded code of the programs that are emulated.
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

#include "emulator/x86/code-cache.h"

namespace afdo::x86 {

/* These bound the memory to about 60 MB.  */
static const size_t most_pages = 4000, most_sites = 200000;

/* The instructions that a page has room for at first.  */
static const size_t typical_sites = 256;

handler
first_handler (const operation &op)
{
  if (op.unit == unit::integer)
    return integer_handler (op);
  if (op.unit == unit::x87)
    return execute_x87;
  /* Where both can do the work, the processor is quicker, except at moves.  */
  if (op.unit == unit::vector && op.category == ZYDIS_CATEGORY_DATAXFER)
    return execute_vector;
  return
    [] (machine &, const operation &other) { return other.unit == unit::none; };
}

code_cache::code_cache ()
  : m_room (most_sites * sizeof (site)),
    m_arena (m_room.data (), m_room.size ())
{
}

bool
code_cache::is_full () const
{
  return m_pages.size () > most_pages || m_sites > most_sites;
}

void
code_cache::clear ()
{
  m_pages.clear ();
  m_arena.release ();
  m_alike = {};
  m_volatile.clear ();
  m_sites = 0;
  m_generation++;
}

void
code_cache::start (code_map &map, shadow_memory &memory, bool is_same)
{
  m_map = &map;
  m_memory = &memory;
  m_generation += !is_same || !m_volatile.empty ();
  m_volatile.clear ();
}

code_page *
code_cache::page_at (uint64_t address)
{
  uint64_t number = address / page_size;
  for (const code_map *map : { m_map, &m_volatile })
    if (auto found = map->find (number); found != map->end ())
      return found->second;
  const shadow_memory::page *page = m_memory->page_at (address);
  if (!page || page->has_unknown)
    return m_volatile[number] = nullptr;
  code_map &map = page->kind == page_kind::file ? *m_map : m_volatile;
  auto &[contents, entry]
    = *m_pages
	 .try_emplace (std::string (reinterpret_cast<const char *> (
				      page->data.data ()),
				    page_size),
		       bytes (),
		       decltype (code_page::sites) (typical_sites, &m_arena))
	 .first;
  entry.contents = bytes_of (contents);
  return map[number] = &entry;
}

site *
code_cache::find (uint64_t address)
{
  code_page *page = page_at (address);
  if (!page)
    return nullptr;
  uint16_t offset = address % page_size;
  auto found = page->sites.find (offset);
  if (found != page->sites.end ()
      && offset + found->second.op.length <= int (page_size))
    return &found->second;

  /* One that runs into the next page may be different in each process.  */
  uint8_t joined[ZYDIS_MAX_INSTRUCTION_LENGTH] = {};
  bytes code = slice (page->contents, offset, sizeof joined);
  if (code.size () < sizeof joined)
    code = bytes (joined, std::countr_one (
			    m_memory->read (address, joined, sizeof joined)));
  auto is_it = [&] (const site &other) {
    return std::ranges::equal (slice (code, 0, other.op.length),
			       bytes (other.op.bytes, other.op.length));
  };
  if (found != page->sites.end () && is_it (found->second))
    return &found->second;

  /* Decoding is much of the cost of a short run, and half of the instructions
     have been met before at another address.  */
  const site *&alike
    = m_alike[(load<uint32_t> (code.data ()) << 8) * 0x9e3779b1 >> 20];
  std::optional<site> fresh;
  if (alike && is_it (*alike))
    fresh.emplace (alike->op, alike->first_try, alike->timing.unlearned ());
  else if (std::optional<operation> op = decode (code))
    fresh.emplace (*op);
  else
    return nullptr;
  m_sites++;
  site *result
    = &page->sites.insert_or_assign (offset, *std::move (fresh)).first->second;
  alike = result;
  return result;
}

} // namespace afdo::x86
