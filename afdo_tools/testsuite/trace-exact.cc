/* Exact branch records of a small program, for the testsuite.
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

/* Usage: trace-exact OUTPUT PROGRAM...
	  trace-exact --check PROGRAM...

   The first form runs the emulator of "afdo record" after every system call,
   as far as the next, and writes all the branches as perf.data.  A test program
   makes a system call where it wants counting to start.

   The second checks the emulator against the processor.  From the first call of
   getppid, it single-steps the program and compares each branch with what the
   emulator foretold.  */

#include "binary/elf-file.h"
#include "emulator/emulator.h"
#include "live/perf-writer.h"
#include "live/record-builder.h"
#include "live/sampler.h"
#include "support/diagnostic.h"

#include <csignal>
#include <set>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace afdo;

/* Return the fields of /proc/PID/syscall for the stopped PID: the system call
   comes first and the program counter last.  */

static std::pair<long, uint64_t>
position_of (pid_t pid)
{
  std::string text = read_small_file (format ("/proc/%d/syscall", pid));
  return { strtol (text.c_str (), nullptr, 10),
	   strtoull (text.c_str () + text.rfind (' '), nullptr, 16) };
}

/* Resume PID by REQUEST until it stops.  Return false if it ends instead.  */

static bool
resume (pid_t pid, __ptrace_request request)
{
  int status;
  if (ptrace (request, pid, nullptr, nullptr)
      || waitpid (pid, &status, 0) != pid || !WIFSTOPPED (status))
    return false;
  if (WSTOPSIG (status) != SIGTRAP)
    fatal ("the program got signal %d", WSTOPSIG (status));
  return true;
}

/* Run PID to the end of its next system call.  It stops on the way in too.  */

static bool
finish_call (pid_t pid)
{
  resume (pid, PTRACE_SYSCALL);
  return resume (pid, PTRACE_SYSCALL);
}

static thread_trace
trace_of (emulator &machine, pid_t pid, uint64_t cycles)
{
  return machine.run_stopped (pid, cycles).value_or (thread_trace ());
}

static void
trace (pid_t pid, emulator &machine, const char *output)
{
  perf_writer writer (output,
		      with_branch_stack (
			live_attr (PERF_TYPE_HARDWARE,
				   PERF_COUNT_HW_BRANCH_INSTRUCTIONS, 1)));
  std::set<std::string> paths;
  std::string build_ids;
  bool started = false;
  for (uint64_t time = 1000; finish_call (pid);)
    {
      started |= position_of (pid).first == SYS_getppid;
      if (!started)
	continue;
      std::vector<branch_entry> branches
	= trace_of (machine, pid, 1000000000).branches;
      std::string records;
      append_process (records, pid, code_mappings (pid), time);
      for (const code_mapping &mapping : code_mappings (pid))
	if (paths.insert (mapping.path).second)
	  append_build_id (build_ids, mapping.path, build_id_of (mapping.path));
      for (size_t i = 0; i + 1 < branches.size (); i += stack_depth - 1)
	append_stacks (records,
		       { 0, uint32_t (pid), uint32_t (pid), ++time, 0, 0, 1 },
		       slice (branches, i, stack_depth));
      writer.write (records);
      time++;
    }
  writer.finish (build_ids);
}

static void
check (pid_t pid, emulator &machine)
{
  while (finish_call (pid) && position_of (pid).first != SYS_getppid)
    continue;
  size_t agreed = 0, traces = 0;
  std::set<std::string> obstacles;
  for (bool running = true; running; traces++)
    {
      thread_trace ahead = trace_of (machine, pid, 20000);
      const std::vector<branch_entry> &branches = ahead.branches;
      if (ahead.obstacle)
	obstacles.insert (ahead.obstacle);
      uint64_t pc = position_of (pid).second;
      for (const branch_entry &branch : branches)
	{
	  /* Step to the branch, which must be reached with no other on the
	     way.  */
	  for (uint64_t last = 0; last != branch.from || pc == last;)
	    {
	      last = pc;
	      if (!resume (pid, PTRACE_SINGLESTEP))
		fatal ("the program ended before the branch at %#" PRIx64,
		       branch.from);
	      pc = position_of (pid).second;
	      if (last == branch.from ? pc != branch.to : pc - last > 15)
		fatal ("went from %#" PRIx64 " to %#" PRIx64
		       ", not from %#" PRIx64 " to %#" PRIx64,
		       last, pc, branch.from, branch.to);
	    }
	  agreed++;
	}
      if (branches.empty ())
	running = resume (pid, PTRACE_SINGLESTEP);
    }
  printf ("%zu branches agreed in %zu traces\n", agreed, traces);
  for (const std::string &obstacle : obstacles)
    printf ("cut by %s\n", obstacle.c_str ());
}

int
main (int argc, char **argv)
{
  std::unique_ptr<emulator> machine
    = make_emulator ({ .infers = false, .may_fault = true });
  if (argc < 3 || !machine)
    usage_error ("bad arguments, or no emulator for this machine");
  pid_t pid = fork ();
  if (pid == 0)
    {
      ptrace (PTRACE_TRACEME, 0, nullptr, nullptr);
      execvp (argv[2], argv + 2);
      _exit (127);
    }
  int status;
  if (waitpid (pid, &status, 0) != pid || !WIFSTOPPED (status))
    fatal ("%s: cannot be traced", argv[2]);
  if (strcmp (argv[1], "--check") == 0)
    check (pid, *machine);
  else
    trace (pid, *machine, argv[1]);
  return 0;
}
