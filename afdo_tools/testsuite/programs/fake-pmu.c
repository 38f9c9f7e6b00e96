/* Preloaded, this stands in for a PMU with branch stacks.  It logs the hardware
   events that are opened, and gives a timer in their place, whose six registers
   read as a stack of two branches.  The PMU does not cover the processor
   $NO_CPU.  A file below ./sys hides that below /sys.  */

#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <linux/perf_event.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

FILE *
fopen (const char *path, const char *mode)
{
  int is_hidden = !strncmp (path, "/sys/", 5) && !access (path + 1, R_OK);
  return ((typeof (fopen) *) dlsym (RTLD_NEXT, "fopen")) (path + is_hidden,
							  mode);
}

long
syscall (long number, ...)
{
  long word[6];
  va_list words;
  va_start (words, number);
  for (int i = 0; i < 6; i++)
    word[i] = va_arg (words, long);
  va_end (words);

  struct perf_event_attr attr;
  if (number == SYS_perf_event_open
      && (attr = *(struct perf_event_attr *) word[0]).type
	   != PERF_TYPE_SOFTWARE)
    {
      int cpu = word[2];
      dprintf (2, "event %u %llx on %d\n", attr.type, attr.config, cpu);
      if (getenv ("NO_CPU") && cpu == atoi (getenv ("NO_CPU"))
	  && attr.type <= PERF_TYPE_RAW)
	return errno = ENOENT, -1;
      attr.type = PERF_TYPE_SOFTWARE;
      attr.config = PERF_COUNT_SW_CPU_CLOCK;
      attr.sample_type ^= PERF_SAMPLE_BRANCH_STACK | PERF_SAMPLE_REGS_USER;
      attr.branch_sample_type = 0;
      attr.sample_regs_user = 0x3f;
      word[0] = (long) &attr;
    }
  return ((typeof (syscall) *) dlsym (RTLD_NEXT, "syscall")) (number, word[0],
							      word[1], word[2],
							      word[3], word[4],
							      word[5]);
}
