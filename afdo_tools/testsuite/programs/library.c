/* A shared library, or with -DMAIN a program that loads it twice, the second
   time in a child with several threads.  */

#ifndef MAIN

volatile unsigned sink;

void
spin (unsigned n)
{
  while (n--)
    sink += n;
}

#else

#include <dlfcn.h>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

void *
use (void *path)
{
  void *handle = dlopen (path, RTLD_NOW);
  ((void (*) (unsigned)) dlsym (handle, "spin")) (30000000);
  for (volatile unsigned i = 0; i < 30000000; i++)
    continue;
  dlclose (handle);
  return 0;
}

int
main (int argc, char **argv)
{
  pthread_t thread;
  use (argv[argc - 1]);
  if (fork ())
    return wait (0) < 0;
  pthread_create (&thread, 0, use, argv[argc - 1]);
  pthread_exit (0);
}

#endif
