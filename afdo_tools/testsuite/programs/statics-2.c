/* See statics-1.c.  */

extern volatile unsigned sink;

static __attribute__ ((noinline)) void
helper (unsigned i)
{
  sink *= 3;
  sink ^= 5;
  if (i % 4 == 0)
    sink -= i;
}

void
other (unsigned i)
{
  helper (i);
}
