/* Usage: observer TEST
   Compute for a while, and print what was noticed meanwhile that would not be
   with no recorder.  */

#define _GNU_SOURCE
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/mman.h>
#include <sys/ptrace.h>
#include <sys/random.h>
#include <sys/wait.h>
#include <unistd.h>

#define KEEP __attribute__ ((noipa))

enum
{
  rounds = 400,
  page = 4096
};

volatile long sink, noticed;

static KEEP void
work (int times)
{
  for (int i = 0; i < times; i++)
    sink += i;
}

/* Signals, and system calls that they cut short.  */

static void
signals (void)
{
  static char buffer[1 << 16];
  sigset_t all;
  sigfillset (&all);
  sigprocmask (SIG_BLOCK, &all, NULL);
  for (int i = 0; i < rounds; i++)
    {
      work (100000);
      noticed += sigtimedwait (&all, NULL, &(struct timespec){ 0, 1000 }) > 0
		 || errno != EAGAIN;
      noticed += getrandom (buffer, sizeof buffer, 0) != sizeof buffer;
    }
}

static void *
wait_in_epoll (void *unused)
{
  struct epoll_event event;
  for (int set = epoll_create1 (0);; noticed++)
    epoll_wait (set, &event, 1, -1);
}

/* A traced thread is sent even the signals that it ignores, which wake others.
   And it cannot have a debugger.  */

static void
tracing (void)
{
  pthread_t thread;
  pthread_create (&thread, NULL, wait_in_epoll, NULL);
  for (int i = 0; i < rounds / 4; i++)
    {
      pid_t child = fork ();
      if (!child)
	{
	  work (500000);
	  _exit (ptrace (PTRACE_TRACEME, 0, NULL, NULL) != 0);
	}
      work (700000);
      int status;
      waitpid (child, &status, 0);
      noticed += status != 0;
    }
}

/* Each page is read just after the check that it is not yet in memory.  A trace
   from before the check gets that far.  */

static void
pages (void)
{
  enum
  {
    count = 40000
  };
  volatile char *area = mmap (NULL, (size_t) count * page, PROT_READ,
			      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  madvise ((void *) area, (size_t) count * page, MADV_NOHUGEPAGE);
  for (size_t i = 0; i < count; i++)
    {
      unsigned char present = 0;
      work (1000);
      mincore ((void *) (area + i * page), page, &present);
      noticed += present;
      if (!present)
	sink += area[i * page];
    }
}

/* This is called only in a trace whose memory is not that of its tick.  */

static KEEP void
torn (void)
{
  noticed++;
}

static KEEP void *
count_twice (void *unused)
{
  volatile long in_memory = 0;
  for (long in_register = 0; in_register < 200000000; in_memory = ++in_register)
    if (in_memory != in_register)
      torn ();
  return NULL;
}

static void
threads (void)
{
  pthread_t others[2];
  for (int i = 0; i < 2; i++)
    pthread_create (&others[i], NULL, count_twice, NULL);
  count_twice (NULL);
  for (int i = 0; i < 2; i++)
    pthread_join (others[i], NULL);
}

/* Two processes that take turns, as a server does with its client.  */

static KEEP void
reply (void)
{
  work (50000);
}

static void
switches (void)
{
  int there[2], back[2];
  char byte = 0;
  noticed += pipe (there) || pipe (back);
  for (int generation = 0; generation < 4; generation++)
    {
      pid_t child = fork ();
      for (int i = 0; i < 10000; i++)
	if (child)
	  noticed
	    += write (there[1], &byte, 1) != 1 || read (back[0], &byte, 1) != 1;
	else if (read (there[0], &byte, 1) == 1)
	  {
	    if (generation == 3)
	      reply ();
	    noticed += write (back[1], &byte, 1) != 1;
	  }
      if (!child)
	_exit (0);
      wait (NULL);
    }
}

int
main (int argc, char **argv)
{
#define TRY(TEST)                                                              \
  if (!strcmp (argv[1], #TEST))                                                \
  TEST ()
  TRY (signals);
  TRY (tracing);
  TRY (pages);
  TRY (threads);
  TRY (switches);
  printf ("noticed %ld\n", noticed);
  return 0;
}
