/* Finding out which files running processes have mapped.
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

#include "live/mapped-files.h"
#include "binary/elf-file.h"
#include "live/record-builder.h"
#include "support/input-file.h"
#include "support/text.h"
#include "support/timer.h"

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/statfs.h>
#include <sys/sysmacros.h>

namespace afdo {

static uint64_t
nanoseconds (statx_timestamp time)
{
  return time.tv_sec * uint64_t (1000000000) + time.tv_nsec;
}

static std::string
location_of (const descriptor &file)
{
  return format ("/proc/self/fd/%d", file.get ());
}

/* Return true if the file with STATUS has got its contents since TIME, on the
   real-time clock.  Inodes are reused at once, and files are overwritten.  */

static bool
is_newer (const struct statx &status, uint64_t time)
{
  /* The time of modification can be set to anything, and that of change also
     moves when the file is renamed.  */
  uint64_t written
    = std::min (nanoseconds (status.stx_mtime), nanoseconds (status.stx_ctime));
  if (status.stx_mask & STATX_BTIME)
    written = std::max (written, nanoseconds (status.stx_btime));
  /* A file server's clock may be ahead of ours.  */
  return written > time && written <= clock_time (CLOCK_REALTIME);
}

/* Return true if holding the file with STATUS, mapped from PATH, might keep
   someone from unmounting it.  We can come back to such a file by its path.  */

static bool
may_be_unmounted (const std::string &path, const struct statx &status)
{
  dev_t device = makedev (status.stx_dev_major, status.stx_dev_minor);
  auto is_on_device = [&] (const char *name) {
    struct stat other;
    return stat (name, &other) == 0 && other.st_dev == device;
  };
  return is_on_device (path.c_str ()) && !is_on_device ("/")
	 && !is_on_device (".");
}

/* Return what is known of the file at LOCATION, which has STATUS and was mapped
   from PATH, or null if it cannot be read.  */

const mapped_files::known_file *
mapped_files::learn (const std::string &location, const std::string &path,
		     const struct statx &status)
{
  std::tuple key (uint64_t (status.stx_ino), status.stx_dev_major,
		  status.stx_dev_minor, nanoseconds (status.stx_mtime));
  if (auto found = m_files.find (key); found != m_files.end ())
    return &found->second;

  descriptor file (open (location.c_str (), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat opened;
  if (!file || fstat (file.get (), &opened) != 0
      || opened.st_ino != status.stx_ino)
    return nullptr;
  known_file &known = m_files[key];
  if (auto elf = elf_file::open (location_of (file)).value_or (nullptr))
    {
      known.identity.build_id = elf->build_id ();
      known.identity.checksum
	= elf->build_id ().empty () ? elf->checksum () : 0;
      /* Leave descriptors for the conversion.  */
      if (m_hold && file.get () < sysconf (_SC_OPEN_MAX) / 2
	  && !may_be_unmounted (path, status))
	known.held = std::move (file);
    }
  return &known;
}

/* Return the file of MAPPING, which was made from PATH at TIME on the real-time
   clock, or null if it is not to be had.  */

const mapped_files::known_file *
mapped_files::find (const mmap2_body &mapping, const std::string &path,
		    uint64_t time)
{
  std::string process = format ("/proc/%u/", mapping.pid);
  std::string inside = process + "root" + path;
  auto try_at
    = [&] (const std::string &location, uint64_t latest) -> const known_file * {
    struct statx status;
    if (statx (AT_FDCWD, location.c_str (), AT_STATX_DONT_SYNC,
	       STATX_BASIC_STATS | STATX_BTIME, &status)
	  != 0
	|| !S_ISREG (status.stx_mode) || is_newer (status, latest))
      return nullptr;
    /* Devices cannot be compared, since btrfs and overlayfs give stat their own.
       The latter may do so with inodes too.  */
    struct statfs system;
    if (status.stx_ino != mapping.file.inode
	&& !(location == inside && statfs (location.c_str (), &system) == 0
	     && system.f_type == OVERLAYFS_SUPER_MAGIC
	     && nanoseconds (status.stx_ctime) <= latest))
      return nullptr;
    return learn (location, path, status);
  };

  /* The first needs privileges, and all but the last that the process lives.  */
  for (const std::string &location :
       { process
	   + format ("map_files/%" PRIx64 "-%" PRIx64, mapping.start,
		     mapping.start + mapping.size),
	 inside, process + "exe", path })
    if (const known_file *found = try_at (location, time))
      return m_last[mapping.file] = found;

  /* It was removed, or never had a name.  */
  if (auto last = m_last.find (mapping.file);
      last != m_last.end () && !is_regular_file (path)
      && (last->second->held || mapping.file.generation))
    return last->second;
  for (int number : open_descriptors (mapping.pid))
    if (const known_file *found
	= try_at (process + format ("fd/%d", number), time))
      return m_last[mapping.file] = found;
  return nullptr;
}

void
mapped_files::identify (std::string &records, bool is_monotonic)
{
  bytes rest = bytes_of (records);
  for (perf_record record; take_record (rest, record);)
    {
      if (record.type == record_auxtrace)
	rest = slice (rest, cursor (record.body).u64 ());
      if (record.type != PERF_RECORD_MMAP2)
	continue;
      auto mapping = load<mmap2_body> (record.body.data ());
      std::string path
	= cursor (slice (record.body, sizeof mapping)).c_string ();
      if (!path.starts_with ('/') || is_anonymous (path))
	continue;

      /* A mapping with no time was found in place, so its inode is not reused.  */
      uint64_t time = is_monotonic ? trailer_of (record).time : 0;
      const known_file *file
	= find (mapping, path,
		time ? time + (clock_time (CLOCK_REALTIME) - clock_time ())
		     : UINT64_MAX);

      char *body
	= records.data () + (record.body.data () - bytes_of (records).data ());
      if (file && !file->identity.build_id.empty ())
	{
	  if (m_listed.insert (path).second)
	    append_build_id (m_build_ids, path, file->identity.build_id);
	  std::string id = build_id_bytes (file->identity.build_id);
	  /* Its size comes first, in four bytes.  */
	  id = std::string{ char (id.size ()), 0, 0, 0 } + id;
	  id.resize (sizeof mapping.file);
	  id.copy (body + offsetof (mmap2_body, file), id.size ());
	  uint16_t misc = record.misc | misc_mmap_build_id;
	  memcpy (body - sizeof (perf_event_header)
		    + offsetof (perf_event_header, misc),
		  &misc, sizeof misc);
	}
      else if (!file || file->identity.checksum)
	{
	  mapping.file.generation
	    = generation_is_checksum | (file ? file->identity.checksum : 0);
	  memcpy (body, &mapping, sizeof mapping);
	}
    }
}

void
mapped_files::locate (std::vector<module_counts> &modules) const
{
  std::map<std::string, const descriptor *> held;
  for (const known_file &file : std::views::values (m_files))
    if (file.held)
      held.emplace (file.identity.build ().substr (0, 2 * perf_build_id_size),
		    &file.held);
  for (module_counts &module : modules)
    if (auto found = held.find (module.build ());
	found != held.end () && !found->first.empty ())
      module.location = location_of (*found->second);
}

} // namespace afdo
