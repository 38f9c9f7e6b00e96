/* Threads, forks, signals and blocking calls, whose results must not change
   when the program is recorded.  It prints a line of sums.  */

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/wait.h>
#include <unistd.h>

enum
{
  rounds = 60,
  threads = 3,
  block = 1 << 18
};

unsigned handled, faults;
int ends[2];

static void
count (unsigned *counter, int amount)
{
  __atomic_fetch_add (counter, amount, __ATOMIC_RELAXED);
}

static void
handle (int number)
{
  count (&handled, number == SIGRTMIN);
}

static unsigned
spin (unsigned seed)
{
  for (unsigned i = 0; i < 200000; i++)
    seed = seed % 7 ? seed * 1103515245 + 12345 : seed / 3 + i;
  return seed;
}

/* Queue signals to this thread in between its work.  */

static void *
signaller (void *result)
{
  for (unsigned i = 0; i < rounds; i++)
    {
      *(unsigned *) result += spin (i);
      for (int j = 0; j < 50; j++)
	pthread_kill (pthread_self (), SIGRTMIN);
    }
  return 0;
}

/* Make calls that a stop would cut short.  */

static void
blocker (void)
{
  static char buffer[block];
  struct epoll_event event;
  int poller = epoll_create1 (0);
  for (unsigned i = 0; i < rounds; i++)
    {
      buffer[i] = spin (i);
      count (&faults, write (ends[1], buffer, block) != block);
      buffer[i] = spin (i);
      count (&faults, epoll_wait (poller, &event, 1, 1) != 0);
    }
  _exit (faults != 0);
}

int
main (void)
{
  static char buffer[4096];
  pthread_t thread[threads];
  unsigned sums[threads] = { 0 }, bytes = 0, children = 0;
  int status;
  signal (SIGRTMIN, handle);
  if (pipe (ends) != 0)
    return 1;
  pid_t writer = fork ();
  if (!writer)
    blocker ();
  close (ends[1]);
  for (int i = 0; i < threads; i++)
    pthread_create (&thread[i], 0, signaller, &sums[i]);
  for (ssize_t size; (size = read (ends[0], buffer, sizeof buffer)) > 0;)
    bytes += size;
  for (unsigned i = 0; i < 10; i++)
    {
      pid_t child = fork ();
      if (!child)
	_exit (spin (spin (spin (i))) % 100);
      waitpid (child, &status, 0);
      children += status;
    }
  for (int i = 0; i < threads; i++)
    pthread_join (thread[i], 0);
  waitpid (writer, &status, 0);
  printf ("%u %u %u %u %u %d\n", sums[0], sums[2], handled, bytes, children,
	  status);
  return 0;
}
