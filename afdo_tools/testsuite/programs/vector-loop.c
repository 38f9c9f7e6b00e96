/* A loop that does several iterations at a time.  */

#include <unistd.h>

unsigned a[256], b[256];

__attribute__ ((noipa)) void
add (void)
{
  for (unsigned i = 0; i < 256; i++)
    a[i] += b[i]; /* count 2560 */
}

int
main (void)
{
  getppid ();
  for (unsigned i = 0; i < 10; i++)
    add ();
  return 0;
}
