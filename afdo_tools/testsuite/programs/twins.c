/* Functions with the same code, and much that is never used.  */

#include <unistd.h>

volatile unsigned sink;

#define TEN(x) x x x x x x x x x x
#define HUNDRED(x) TEN (TEN (x))

static inline void
filler (void)
{
  sink += 3;
}

void
unused (void)
{
  TEN (HUNDRED (filler ();))
}

__attribute__ ((noinline)) void
left (unsigned i)
{
  if (i % 4 == 0)
    sink += i;
}

__attribute__ ((noinline)) void
right (unsigned i)
{
  /* This puts the statements at other offsets.  */

  if (i % 4 == 0)
    sink += i;
}

int
main (void)
{
  getppid ();
  for (unsigned i = 0; i < 1000; i++)
    {
      left (i);
      right (i);
    }
  return 0;
}
