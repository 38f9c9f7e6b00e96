/* Names that are stored once.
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

#include "support/identifier.h"

#include <atomic>
#include <mutex>
#include "hashtab.h"

namespace afdo {

namespace {

/* The names whose hashes pick this shard.  There are many shards so that
   threads seldom wait for each other.  */

struct shard
{
  std::mutex lock;
  htab_t names = nullptr;
};

shard shards[64];
std::atomic<uint32_t> next_number (1);

/* What is stored just before the text of a name.  */

struct heading
{
  hashval_t hash;
  uint32_t number;
};

} // namespace

/* Like xcalloc, but fail as the rest of the program does.  */

static void *
allocate (size_t count, size_t size)
{
  return new char[count * size]();
}

identifier::identifier (const char *text)
{
  size_t length = strlen (text);
  if (!length)
    return;
  hashval_t hash = iterative_hash (text, length, 0);
  shard &home = shards[hash % std::size (shards)];
  std::scoped_lock guard (home.lock);
  if (!home.names)
    home.names = htab_create_alloc (
      64,
      [] (const void *name) {
	return static_cast<const heading *> (name)[-1].hash;
      },
      htab_eq_string, nullptr, allocate, ::operator delete[]);
  void **slot = htab_find_slot_with_hash (home.names, text, hash, INSERT);
  if (!*slot)
    {
      auto *stored
	= static_cast<heading *> (allocate (1, sizeof (heading) + length + 1));
      *stored = { hash, next_number++ };
      *slot = memcpy (stored + 1, text, length + 1);
    }
  m_text = static_cast<const char *> (*slot);
}

uint32_t
identifier::limit ()
{
  return next_number;
}

} // namespace afdo
