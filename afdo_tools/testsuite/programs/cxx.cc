/* Templates, lambdas, constructors and internal linkage.  */

#include "cxx.h"
#include <unistd.h>

volatile unsigned sink;

namespace {

__attribute__ ((noinline)) void
hidden (unsigned i)
{
  if (i % 8 == 0) /* count 1200 */
    sink ^= i; /* count 150 */
}

} // namespace

__attribute__ ((noipa)) void
work (unsigned i)
{
  auto inlined = [] (unsigned j) {
    if (j % 5 == 0) /* count 1200 */
      sink += j; /* count 240 */
  };
  auto called = [] (unsigned j) __attribute__ ((noinline)) {
    if (j % 12 == 0) /* count 1200 */
      sink -= j; /* count 100 */
  };
  counter object (i);
  every<3> (object.value);
  every<4> (i);
  inlined (i);
  called (i);
  hidden (i);
}

int
main ()
{
  getppid ();
  for (unsigned i = 0; i < 1200; i++)
    work (i);
  return 0;
}
