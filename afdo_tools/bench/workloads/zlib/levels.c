/* Compresses and decompresses a generated log, at each level in turn.  */

#include "zlib.h"
#include <stdio.h>
#include <stdlib.h>

static unsigned char text[900000], packed[sizeof text];

int
main (int argc, char **argv)
{
  unsigned long sum = 0, size = 0;
  srand (atoi (argv[argc - 1]));
  while (size < sizeof text - 100)
    size += sprintf ((char *) text + size, "GET /page/%d?id=%x %d\n",
		     rand () % (1 + rand () % 500), rand () % 9000,
		     rand () % 9 ? 200 : 404);
  for (int round = atoi (argv[1]); round--;)
    {
      unsigned long packed_size = sizeof packed;
      compress2 (packed, &packed_size, text, size, 1 + round % 9);
      for (int i = 0; i < 4; i++)
	uncompress (text, &size, packed, packed_size);
      sum += packed_size + crc32 (0, text, size);
    }
  printf ("%lu\n", sum);
  return 0;
}
