/* Clones, a split part, an alias, and loops that are copied.  */

#include <unistd.h>

volatile unsigned sink;
unsigned data[64];

static __attribute__ ((noinline)) void
cloned (unsigned constant, unsigned i)
{
  if (i % 2) /* count 600 */
    sink += i * constant; /* count 300 */
}

static void
split (unsigned i)
{
  if (i % 16) /* count 960 */
    return;
  for (unsigned j = 0; j < i % 3; j++)
    sink += j, sink *= i, sink ^= j, sink /= 3, sink -= i, sink |= 8;
  sink += i, sink *= 3, sink ^= i, sink += 5, sink *= 7; /* count 60 */
  sink += i, sink *= 3, sink ^= i, sink += 5, sink *= 7, sink %= 77;
}

__attribute__ ((noipa)) void
body (void)
{
  sink++; /* count 320 */
}

void another_name (void) __attribute__ ((alias ("body")));

__attribute__ ((noipa)) void
unrolled (void)
{
#pragma GCC unroll 4
  for (unsigned i = 0; i < 4; i++)
    sink += data[i]; /* count 40 */
}

int
main (void)
{
  getppid ();
  for (unsigned i = 0; i < 320; i++)
    {
      split (i);
      another_name ();
      split (i + sink * 0 + 1);
      split (i + 2);
    }
  for (unsigned i = 0; i < 300; i++)
    {
      cloned (7, i);
      cloned (7, i + 1);
    }
  for (unsigned i = 0; i < 10; i++)
    unrolled ();
  return 0;
}
