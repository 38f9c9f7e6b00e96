/* Compresses and decompresses generated text.  */

#include "bzlib.h"
#include <stdio.h>
#include <stdlib.h>

static char text[900000], packed[sizeof text];

int
main (int argc, char **argv)
{
  unsigned sum = 0;
  srand (atoi (argv[argc - 1]));
  for (int round = atoi (argv[1]); round--;)
    {
      unsigned size = 0, packed_size = sizeof packed;
      while (size < sizeof text - 100)
	size += sprintf (text + size, rand () % 9 ? "%x " : "the %o.\n",
			 rand () % (1 + rand () % 3000) * 7919);
      BZ2_bzBuffToBuffCompress (packed, &packed_size, text, size, 9, 0, 0);
      BZ2_bzBuffToBuffDecompress (text, &size, packed, packed_size, 0, 0);
      sum += size + packed_size;
    }
  printf ("%u\n", sum);
  return 0;
}
