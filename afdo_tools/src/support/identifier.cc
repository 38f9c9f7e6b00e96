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

} // namespace

identifier::identifier (const char *text)
{
  if (!*text)
    return;
  hashval_t hash = htab_hash_string (text);
  shard &home = shards[hash % ARRAY_SIZE (shards)];
  std::lock_guard<std::mutex> guard (home.lock);
  if (!home.names)
    home.names = htab_create (64, htab_hash_string, htab_eq_string, nullptr);
  void **slot = htab_find_slot_with_hash (home.names, text, hash, INSERT);
  if (!*slot)
    *slot = xstrdup (text);
  m_text = static_cast<const char *> (*slot);
}

} // namespace afdo
