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
#include "support/text.h"

#include <dirent.h>
#include <fstream>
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
  for (const char *key : { "SigBlk", "SigIgn", "SigCgt" })
    signals_in_use |= strtoull (field (key).c_str (), nullptr, 16);
}

std::vector<code_mapping>
code_mappings (pid_t pid)
{
  std::vector<code_mapping> mappings;
  std::istringstream lines (read_small_file (format ("/proc/%d/maps", pid)));
  for (std::string line; std::getline (lines, line);)
    {
      std::istringstream fields (line);
      code_mapping m;
      char dash;
      std::string permissions, device, inode;
      fields >> std::hex >> m.start >> dash >> m.end >> permissions >> m.offset
	>> device >> inode;
      if (!std::getline (fields >> std::ws, m.path))
	m.path = "//anon";
      if (permissions.contains ('x'))
	mappings.push_back (m);
    }
  return mappings;
}

} // namespace afdo
