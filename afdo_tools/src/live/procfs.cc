/* What /proc and /sys say about processes and the machine.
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

#include "live/procfs.h"
#include "support/input-file.h"
#include "support/text.h"

#include <dirent.h>
#include <fstream>
#include <map>
#include <set>
#include <sstream>

namespace afdo {

std::string
read_small_file (const std::string &path)
{
  std::ostringstream text;
  text << std::ifstream (path).rdbuf ();
  return text.str ();
}

/* Return the names in DIRECTORY that are numbers.  */

static std::vector<pid_t>
numbers_in (const std::string &directory)
{
  std::vector<pid_t> numbers;
  if (DIR *listing = opendir (directory.c_str ()))
    {

      while (const dirent *entry = readdir (listing))
	if (auto number = parse_integer (entry->d_name))
	  numbers.push_back (*number);
      closedir (listing);
    }
  return numbers;
}

std::vector<pid_t>
all_processes ()
{
  return numbers_in ("/proc");
}

std::vector<pid_t>
threads_of (pid_t pid)
{
  return numbers_in (format ("/proc/%d/task", pid));
}

std::vector<int>
open_descriptors (pid_t pid)
{
  return numbers_in (format ("/proc/%d/fd", pid));
}

std::vector<pid_t>
children_of (pid_t pid, pid_t tid)
{
  std::istringstream list (
    read_small_file (format ("/proc/%d/task/%d/children", pid, tid)));
  std::vector<pid_t> children;
  for (pid_t child; list >> child;)
    children.push_back (child);
  return children;
}

std::vector<pid_t>
with_descendants (const std::vector<pid_t> &roots)
{
  std::map<pid_t, std::vector<pid_t>> children;
  for (pid_t pid : all_processes ())
    if (pid != getpid ())
      children[thread_status (pid).parent].push_back (pid);
  std::set<pid_t> family;
  for (std::vector<pid_t> waiting = roots; !waiting.empty ();)
    {
      pid_t pid = waiting.back ();
      waiting.pop_back ();
      if (family.insert (pid).second)
	waiting.append_range (children[pid]);
    }
  return { std::from_range, family };
}

std::string
find_cgroup (const std::string &name)
{
  /* The last two are where systemd has its groups beside those of version 1.  */
  for (const char *root : { "", "/sys/fs/cgroup/", "/sys/fs/cgroup/unified/",
			    "/sys/fs/cgroup/systemd/" })
    for (const std::string &path :
	 { name, "system.slice/" + name, "system.slice/" + name + ".service" })
      if (!name.empty () && is_regular_file (root + path + "/cgroup.procs"))
	return real_path (root + path);
  return "";
}

std::vector<pid_t>
cgroup_processes (const std::string &directory)
{
  std::vector<pid_t> pids;
  std::istringstream list (read_small_file (directory + "/cgroup.procs"));
  for (pid_t pid; list >> pid;)
    if (pid && pid != getpid ())
      pids.push_back (pid);
  if (DIR *listing = opendir (directory.c_str ()))
    {
      while (const dirent *entry = readdir (listing))
	if (std::string name = entry->d_name;
	    entry->d_type == DT_DIR && name != "." && name != "..")
	  pids.append_range (cgroup_processes (
	    format ("%s/%s", directory.c_str (), name.c_str ())));
      closedir (listing);
    }
  return pids;
}

std::vector<int>
online_cpus ()
{
  /* The list is like 0-3,8.  */
  std::istringstream list (read_small_file ("/sys/devices/system/cpu/online"));
  std::vector<int> cpus;
  for (int first; list >> first;)
    {
      int last = first;
      if (list.get () == '-' && list >> last)
	list.get ();
      cpus.append_range (std::views::iota (first, last + 1));
    }
  /* A container may have no /sys.  */
  if (cpus.empty ())
    cpus.append_range (
      std::views::iota (0, int (sysconf (_SC_NPROCESSORS_CONF))));
  return cpus;
}

thread_status::thread_status (pid_t tid)
{
  std::string text = "\n" + read_small_file (format ("/proc/%d/status", tid));
  auto field = [&] (const std::string &key) {
    size_t at = text.find ("\n" + key + ":\t");
    if (at == text.npos)
      return std::string ();
    at += key.size () + 3;
    return text.substr (at, text.find ('\n', at) - at);
  };
  state = field ("State")[0];
  name = field ("Name");
  process = parse_integer (field ("Tgid")).value_or (0);
  parent = parse_integer (field ("PPid")).value_or (0);
  for (const char *key : { "SigBlk", "SigIgn", "SigCgt" })
    signals_in_use |= strtoull (field (key).c_str (), nullptr, 16);
}

bool
has_ended (pid_t pid)
{
  return strchr ("ZX", thread_status (pid).state)
	 && threads_of (pid).size () <= 1;
}

namespace {

struct any_mapping : code_mapping
{
  bool is_code;
};

} // namespace

/* If MAPPINGS[I] fills a hole in those of one file, make it that file's.  A
   loader that wants huge pages copies code into such memory.  */

static void
restore_moved_code (std::vector<any_mapping> &mappings, size_t i)
{
  if (i == 0)
    return;
  any_mapping &hole = mappings[i];
  const any_mapping &before = mappings[i - 1];
  size_t next = i + 1;
  while (next < mappings.size () && mappings[next].is_code
	 && mappings[next].file == hole.file)
    next++;
  if (next == mappings.size () || !before.file.inode || before.file == hole.file
      || mappings[next].file != before.file || before.end != hole.start
      || mappings[next].offset <= before.offset)
    return;
  const any_mapping &after = mappings[next];
  /* Segments need not be as far apart in the file as in memory, so go by the rest
     of this one if any is left.  */
  hole.offset = after.is_code && !before.is_code
		  ? after.offset - (after.start - hole.start)
		  : before.offset + (hole.start - before.start);
  hole.path = before.path;
  hole.file = before.file;
}

std::vector<code_mapping>
code_mappings (pid_t pid)
{
  std::vector<any_mapping> all;
  std::istringstream lines (read_small_file (format ("/proc/%d/maps", pid)));
  for (std::string line; std::getline (lines, line);)
    {
      std::istringstream fields (line);
      any_mapping m = {};
      char separator;
      std::string permissions;
      fields >> std::hex >> m.start >> separator >> m.end >> permissions
	>> m.offset >> m.file.major >> separator >> m.file.minor >> std::dec
	>> m.file.inode;
      if (!std::getline (fields >> std::ws, m.path))
	m.path = "//anon";
      m.is_code = permissions.contains ('x');
      all.push_back (m);
    }
  std::vector<code_mapping> mappings;
  for (size_t i = 0; i < all.size (); i++)
    if (all[i].is_code)
      {
	restore_moved_code (all, i);
	mappings.push_back (all[i]);
      }
  return mappings;
}

} // namespace afdo
