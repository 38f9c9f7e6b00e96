/* An indirect call with one main target, and a function that GCC inlines only
   late unless the profile says otherwise.  */

#include <stdlib.h>
#include <unistd.h>

volatile unsigned sink;

void
common (unsigned i)
{
  for (unsigned j = 0; j < 4; j++)
    sink += i * j;
}

void
rare (unsigned i)
{
  sink -= i;
}

void (*table[]) (unsigned) = { rare, common };

static void
bulky (unsigned i)
{
  sink += i, sink *= 3, sink ^= i, sink += 5, sink *= 7, sink ^= 9;
  if (i % 3)
    sink += i, sink *= 11, sink ^= i, sink += 13, sink *= 17, sink ^= 19;
}

__attribute__ ((noipa)) void
caller (unsigned i)
{
  table[i % 20 != 0](i);
  bulky (i);
}

int
main (int argc, char **argv)
{
  unsigned calls = argc > 1 ? atoi (argv[1]) : 2000;
  getppid ();
  for (unsigned i = 0; i < calls; i++)
    caller (i);
  return 0;
}
