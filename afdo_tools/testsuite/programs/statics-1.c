/* With statics-2.c, two static functions of one name.  */

#include <unistd.h>

volatile unsigned sink;
void other (unsigned);

static __attribute__ ((noinline)) void
helper (unsigned i)
{
  if (i % 10 == 0)
    sink += i;
}

int
main (void)
{
  getppid ();
  for (unsigned i = 0; i < 3000; i++)
    helper (i);
  for (unsigned i = 0; i < 800; i++)
    other (i);
  return 0;
}
