/* With -DWORK=NAME, a library whose work is in NAME.  Otherwise a server of two
   workers that call it for ever, after moving its own code to anonymous memory if
   it has an argument.  */

#define _GNU_SOURCE

volatile unsigned long sink;

#ifdef WORK

__attribute__ ((noipa)) void
WORK (void)
{
  for (int i = 0; i < 100000; i++)
    sink += i % 3 ? i : 1;
}

void
serve (void)
{
  WORK ();
}

#else

#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

void serve (void);

__attribute__ ((noipa)) void
worker (void)
{
  for (int i = 0; i < 100000; i++)
    sink ^= i % 5 ? i : 2;
}

int
main (int argc, char **argv)
{
  if (argc > 1)
    {
      void *page = (void *) ((long) worker & -4096);
      void *copy = mmap (0, 4096, PROT_READ | PROT_WRITE | PROT_EXEC,
			 MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
      mremap (memcpy (copy, page, 4096), 4096, 4096,
	      MREMAP_MAYMOVE | MREMAP_FIXED, page);
    }
  for (int k = 0; k < 2; k++)
    if (!fork ())
      for (prctl (PR_SET_PDEATHSIG, SIGKILL);; usleep (100))
	k ? serve () : worker ();
  /* Do not outlive a test that has failed.  */
  sleep (20);
}

#endif
