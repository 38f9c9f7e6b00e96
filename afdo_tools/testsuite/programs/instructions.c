/* Branches that depend on many kinds of instruction.  */

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

volatile unsigned sink;
__thread uint64_t state = 88172645463325252;
char text[300], copy[300];
int numbers[40];
_Alignas (64) int values[128];

static uint64_t
next (void)
{
  state ^= state << 13;
  state ^= state >> 7;
  return state ^= state << 17;
}

static __attribute__ ((noipa)) void
branch_on (uint64_t value)
{
  if (__builtin_parityll (value))
    sink++;
}

static int
compare (const void *a, const void *b)
{
  return *(const int *) a - *(const int *) b;
}

static void
integers (uint64_t a, uint64_t b)
{
  unsigned n = b % 64;
  branch_on (a / (b >> n | 1) + (int) a % (int) (b % 999 + 1));
  branch_on ((a << n | a >> (-n & 63)) + ((int64_t) a >> n) + (int8_t) b);
  branch_on (((unsigned __int128) a * b << n) >> 64);
  branch_on (((__int128) (int64_t) a * (int64_t) b + a) >> 61);
  branch_on (__builtin_clzll (a >> n | 1) + __builtin_ctzll (b) * 3);
  branch_on (__builtin_bswap64 (a) + __builtin_popcountll (b) + (a & ~b));
  branch_on (((int16_t) a < (int16_t) b ? a : b) + (a < b) + (a >> n & 1));
  branch_on (__builtin_add_overflow ((int) a, (int) b, &numbers[0]));
  branch_on (__builtin_mul_overflow ((int) a >> n / 2, 99, &numbers[0]));
  branch_on (__sync_fetch_and_add (&numbers[1], a));
  branch_on (__sync_val_compare_and_swap (&numbers[2], a % 2, b % 2));
}

static void
reals (double x, float y)
{
  branch_on ((x * y + 3) / 7 - sqrt (fabs (x)) > y);
  branch_on ((int64_t) (floor (x / 3) + (x < y ? x : y)) + (int) (y * y));
  branch_on ((int64_t) (1000 * sin (x) + exp (y / 500)));
}

static void
long_doubles (long double x, int y)
{
  branch_on ((int64_t) (x * x / (y | 1) - sqrtl (fabsl (x)) + (y - x) * 5));
  branch_on ((x < y ? x : y) > -x);
  branch_on ((int) fmodl (x, 7));
  branch_on ((float) x > (double) (3 / (x + 1000)) && signbit (x));
}

/* Loops that GCC vectorizes, each in its own way.  */

#define KERNEL(NAME, TYPE, START, STEP)                                        \
  static __attribute__ ((noipa)) uint64_t NAME (const int *a,                  \
						const unsigned char *b, int n) \
  {                                                                            \
    TYPE r = START;                                                            \
    for (int i = 0; i < n; i++)                                                \
      STEP;                                                                    \
    return r;                                                                  \
  }

KERNEL (sum, int, 0, r += a[i])
KERNEL (wide_sum, int64_t, 0, r += (int64_t) a[i] * a[i])
KERNEL (largest, int, 0, r = a[i] > r ? a[i] : r)
KERNEL (smallest, unsigned char, 255, r = b[i] < r ? b[i] : r)
KERNEL (distance, int, 0, r += abs (b[i] - b[i + 9]))
KERNEL (dot, int, 0, r += (short) a[i] * (signed char) b[i])
KERNEL (how_many, int, 0, r += a[i] % 7 == 3)
KERNEL (shifted, unsigned, 0, r ^= (unsigned) a[i] >> (b[i] & 15))
KERNEL (narrowed, unsigned char, 0, r += (unsigned char) (a[i] >> 3))
KERNEL (strided, int, 0, r += a[i / 2 * 2] - a[n - 1 - i])
KERNEL (looked_up, int, 0, r += a[b[i] & 31])
KERNEL (converted, int, 0, r += (int) (a[i] * 0.37f + (float) (a[i] / 3.0)))
KERNEL (masked, int, 0, if (b[i] & 1) r += a[i])

static __attribute__ ((noipa)) int
find (int wanted)
{
  for (int i = 0; i < 128; i++)
    if (values[i] == wanted)
      return i;
  return -1;
}

static void
vectors (void)
{
  uint64_t (*const kernels[]) (const int *, const unsigned char *, int)
    = { sum,	 wide_sum, largest, smallest,  distance,  dot,	 how_many,
	shifted, narrowed, strided, looked_up, converted, masked };
  for (int i = 0; i < 128; i++)
    values[i] = next () % 100000;
  for (size_t i = 0; i < sizeof kernels / sizeof *kernels; i++)
    for (int n = 70; n < 128; n += 19)
      branch_on (kernels[i](values, (const unsigned char *) values, n));
  branch_on (find (values[77]));
}

static void
strings (size_t size)
{
  for (size_t i = 0; i < size; i++)
    text[i] = 'a' + (size * i >> 3 & 15);
  text[size] = 0;
  memset (copy, 'a', size / 2);
  branch_on (memcmp (text, copy, size) < 0);
  memmove (copy + 1, text, size + 1);
  branch_on (strlen (copy) + (strcmp (copy + 1, text) == 0));
  branch_on ((strchr (text, 'p') != 0) + 2 * (memchr (text, 'k', size) != 0));
  snprintf (copy, sizeof copy, "%zu %.9s", size, text);
  branch_on (strtoul (copy, 0, 10));
}

int
main (void)
{
  getppid ();
  for (int round = 0; round < 16; round++)
    {
      integers (next (), next ());
      reals ((int) next () % 999 / 3.0, (int) next () % 999);
      long_doubles ((int) next () % 999 / 7.0L, (int) next () % 99);
      strings (next () % 250);
    }
  vectors ();
  for (int i = 0; i < 40; i++)
    numbers[i] = next () % 1000;
  qsort (numbers, 40, sizeof numbers[0], compare);
  return 0;
}
