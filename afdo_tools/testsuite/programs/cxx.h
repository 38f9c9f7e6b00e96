/* The part of cxx.cc that is in another file.  */

extern volatile unsigned sink;

template <unsigned N>
__attribute__ ((noinline)) void
every (unsigned i)
{
  if (i % N == 0) /* count 2400 */
    sink += i; /* count 700 */
}

struct counter
{
  unsigned value;

  explicit counter (unsigned i) : value (i)
  {
    if (i % 6 == 0) /* count 1200 */
      sink += 3; /* count 200 */
  }
};
