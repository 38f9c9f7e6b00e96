/* Two arms, and two inlined calls, that only discriminators tell apart.  */

#include <unistd.h>

volatile unsigned sink;
void first (void), second (void);

static inline __attribute__ ((always_inline)) void
add (unsigned i)
{
  if (i % 5 == 0)
    first ();
}

/* clang-format off */
__attribute__ ((noipa)) void first (void) { sink++; }
__attribute__ ((noipa)) void second (void) { sink--; }

__attribute__ ((noipa)) void
arms (unsigned i)
{
  if (i % 10) first (); else second ();
  sink = i;
}

__attribute__ ((noipa)) void
calls (unsigned i)
{
  if (i % 8 == 0) add (i / 8);
  sink = i;
}
/* clang-format on */

int
main (void)
{
  getppid ();
  for (unsigned i = 0; i < 1000; i++)
    {
      arms (i);
      calls (i);
    }
  return 0;
}
