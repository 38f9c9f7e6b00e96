/* A program that the tests of "afdo match" edit.  */

#include <unistd.h>

volatile unsigned sink;
#define KEEP __attribute__ ((noipa))

static __attribute__ ((noinline)) void
helper (unsigned i)
{
  sink += 3;
  if (i % 2)
    sink ^= i;
}

KEEP void
mixer (unsigned i)
{
  if (i % 5 == 0) /* count 1000 */
    sink *= 7; /* count 200 */
  sink -= i; /* count 1000 */
  if (i % 20 == 0)
    sink /= 11; /* count 50 */
}

KEEP void
first (unsigned i)
{
  sink |= 1; /* count 1000 */
  if (i < 300)
    helper (i);
  mixer (i); /* count 1000 */
  if (i >= 900)
    sink >>= 2; /* count 100 */
}

KEEP void
second (unsigned i)
{
  helper (i);
  sink &= 1023; /* count 100 */
}

int
main (void)
{
  getppid ();
  for (unsigned i = 0; i < 1000; i++)
    first (i);
  for (unsigned i = 0; i < 100; i++)
    second (i);
  return 0;
}
