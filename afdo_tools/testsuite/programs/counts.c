/* Statements whose counts are known.  An argument repeats the whole.  */

#include <stdlib.h>
#include <unistd.h>

volatile unsigned sink;
#define KEEP __attribute__ ((noipa))

KEEP void
often (void)
{
  sink += 1; /* count 900 */
}

KEEP void
seldom (void)
{
  sink ^= 3; /* count 100 */
}

KEEP __attribute__ ((cold)) void
unlikely (void)
{
  sink *= 5; /* count 10 */
}

static inline void
inner (unsigned i)
{
  if (i % 4 == 0) /* count 1000 */
    sink += i; /* count 250 */
}

static inline void
outer (unsigned i)
{
  sink += 7; /* count 1000 */
  inner (i);
}

KEEP void
choose (unsigned i)
{
  if (i % 10) /* count 1000 */
    often (); /* count 900 */
  else
    seldom (); /* count 100 */
  outer (i);
  if (i % 100 == 99) /* count 1000 */
    {
      unlikely (); /* count 10 */
      sink -= i; /* count 10 */
    }
  if (i == -1U)
    sink = 42; /* count 0 */
}

KEEP void
loop (unsigned n)
{
  for (unsigned i = 0; i < n; i++)
    sink += i; /* count 600 */
}

KEEP void
dispatch (unsigned i)
{
  switch (i % 8) /* count 400 */
    {
    case 0:
      sink += 11; /* count 50 */
      break;
    case 1:
    case 2:
      sink *= 13; /* count 100 */
      break;
    case 3:
      sink ^= 17; /* count 50 */
      break;
    case 4:
      sink /= 19; /* count 50 */
      break;
    case 5:
      sink |= 23; /* count 50 */
      break;
    default:
      sink <<= 1; /* count 100 */
    }
}

int
main (int argc, char **argv)
{
  int rounds = argc > 1 ? atoi (argv[1]) : 1;
  getppid ();
  while (rounds--)
    {
      for (unsigned i = 0; i < 1000; i++)
	choose (i);
      for (unsigned i = 0; i < 200; i++)
	loop (3);
      for (unsigned i = 0; i < 400; i++)
	dispatch (i);
    }
  return 0;
}
