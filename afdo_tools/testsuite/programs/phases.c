/* Usage: phases KIND...
   Call before_KIND, KIND and after_KIND equally often for each KIND in turn.
   Each phase is far longer than a trace, and most take far longer than their
   instructions suggest, or have a branch that cannot be computed.  */

#include <x86intrin.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define KEEP __attribute__ ((noipa))

enum
{
  rounds = 100,
  calls = 20000,
  large = 1 << 24
};

volatile long sink;
volatile long double wide = 1;
volatile double narrow = 1;
unsigned *table, cursor;
int numbers[256];

static KEEP int
plain (int i)
{
  for (int j = 0; j < 40; j++)
    sink += i ^ j;
  return 1;
}

static KEEP int
chase (int i)
{
  cursor = table[cursor];
  return 1;
}

static KEEP int
search (int i)
{
  unsigned low = 0, key = cursor = cursor * 69069 + 1;
  for (unsigned size = large / 2; size > large / 16; size /= 2)
    low += table[low + key % size] < key % large ? size : 0;
  sink = low;
  return 1;
}

static KEEP int
divide (int i)
{
  for (int j = 0; j < 4; j++)
    narrow = 3 / narrow;
  return 1;
}

static KEEP int
atomic (int i)
{
  for (int j = 0; j < 4; j++)
    __atomic_fetch_add (&sink, 1, __ATOMIC_SEQ_CST);
  return 1;
}

static KEEP int
x87 (int i)
{
  wide = i;
  return wide * 3 / 7 < 1e30L;
}

static KEEP int
largest (int i)
{
  int most = 0;
  for (int j = 0; j < 256; j++)
    most = numbers[j] + i > most ? numbers[j] + i : most;
  return most >= 0;
}

/* The emulator cannot know the results of these three.  */

static KEEP int
timestamp (int i)
{
  return __rdtsc () != 1;
}

static KEEP int
vdso (int i)
{
  struct timespec now;
  clock_gettime (CLOCK_MONOTONIC, &now);
  return now.tv_nsec >= 0;
}

static KEEP int
syscalls (int i)
{
  return getpgrp () >= 0;
}

#define KINDS(DO)                                                              \
  DO (plain)                                                                   \
  DO (chase)                                                                   \
  DO (search)                                                                  \
  DO (divide)                                                                  \
  DO (atomic) DO (x87) DO (largest) DO (timestamp) DO (vdso) DO (syscalls)

#define DEFINE(KIND)                                                           \
  static KEEP void before_##KIND (void)                                        \
  {                                                                            \
    sink += 2;                                                                 \
  }                                                                            \
  static KEEP void after_##KIND (void)                                         \
  {                                                                            \
    for (int j = 0; j < 8; j++)                                                \
      sink++;                                                                  \
  }                                                                            \
  static KEEP void never_##KIND (void)                                         \
  {                                                                            \
    sink--;                                                                    \
  }                                                                            \
  static KEEP void run_##KIND (void)                                           \
  {                                                                            \
    for (int i = 0; i < calls; i++)                                            \
      {                                                                        \
	before_##KIND ();                                                      \
	if (KIND (i))                                                          \
	  after_##KIND ();                                                     \
	else                                                                   \
	  never_##KIND ();                                                     \
      }                                                                        \
  }

KINDS (DEFINE)

int
main (int argc, char **argv)
{
  table = malloc (large * sizeof *table);
  for (unsigned i = 0; i < large; i++)
    table[i] = (i * 1664525 + 1013904223) % large;
  for (int round = 0; round < rounds; round++)
    for (int i = 1; i < argc; i++)
      {
	cursor %= large;
#define RUN(KIND)                                                              \
  if (!strcmp (argv[i], #KIND))                                                \
    run_##KIND ();
	KINDS (RUN)
      }
  return 0;
}
