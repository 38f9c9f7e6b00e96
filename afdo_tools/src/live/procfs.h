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

#ifndef AFDO_LIVE_PROCFS_H
#define AFDO_LIVE_PROCFS_H

#include "recording/perf-format.h"

#include <unistd.h>

namespace afdo {

/* Return the contents of the small file PATH, or "" if it cannot be read.  */
std::string read_small_file (const std::string &path);

/* Return the processes of the machine, the threads of process PID, and the
   processes that thread TID of PID has started.  */
std::vector<pid_t> all_processes ();
std::vector<pid_t> threads_of (pid_t pid);
std::vector<pid_t> children_of (pid_t pid, pid_t tid);

/* Return ROOTS and their descendants, of which we are not one.  */
std::vector<pid_t> with_descendants (const std::vector<pid_t> &roots);

/* Return the directory of the control group NAME, which is a directory, a path
   as /proc/PID/cgroup gives it, or a service of systemd's; or "".  */
std::string find_cgroup (const std::string &name);

/* Return the processes in and below the control group at DIRECTORY, but for
   ourselves.  */
std::vector<pid_t> cgroup_processes (const std::string &directory);

/* Return the processors that are online.  */
std::vector<int> online_cpus ();

/* Return the files that process PID has open.  */
std::vector<int> open_descriptors (pid_t pid = getpid ());

/* From /proc/TID/status.  */

struct thread_status
{
  explicit thread_status (pid_t tid);

  /* As ps shows it, or 0 if there is no such thread.  */
  char state = 0;
  std::string name;
  pid_t process = 0, parent = 0;
  /* Bit N - 1 is set if signal N is blocked, ignored or caught.  */
  uint64_t signals_in_use = 0;
};

/* Return true if process PID is gone, or only waits for its parent.  */
bool has_ended (pid_t pid);

struct code_mapping
{
  uint64_t start;
  uint64_t end;
  uint64_t offset;
  std::string path;
  mmap2_body::file_id file;
};

/* Return the executable mappings of process PID.  Code that was moved to huge
   pages is given as the part of the file that it came from.  */
std::vector<code_mapping> code_mappings (pid_t pid);

} // namespace afdo

#endif
