/* A small query engine, as a sample program to profile.
   Copyright (C) 2027 Free Software Foundation, Inc.

This file is part of GCC.

GCC is free software; you can redistribute it and/or modify it under
the terms of the GNU General Public License as published by the Free
Software Foundation; either version 3, or (at your option) any later
version.

GCC is distributed in the hope that it will be useful, but WITHOUT ANY
WARRANTY; without even the implied warranty of MERCHANTABILITY or
FITNESS FOR A PARTICULAR PURPOSE.  See the GNU General Public License
for more details.

You should have received a copy of the GNU General Public License
along with GCC; see the file COPYING3.  If not see
<http://www.gnu.org/licenses/>.  */

/* It filters and totals a table through operators that are chosen at run time,
   so only a profile can tell GCC which are usual.  The argument seeds the
   data.  */

#include <stdio.h>
#include <stdlib.h>

enum
{
  rows = 2000,
  passes = 30000
};

struct value
{
  enum
  {
    integer,
    real,
    text,
    boolean,
    missing,
    date
  } type;
  union
  {
    long i;
    double r;
    const char *t;
  };
};

struct operation
{
  long (*apply) (const struct operation *, long total, const struct value *);
  long argument;
};

static long
as_integer (const struct value *v)
{
  switch (v->type)
    {
    case real:
      return v->r < 0 ? v->r - 0.5 : v->r + 0.5;
    case text:
      return strtol (v->t, NULL, 10);
    case boolean:
      return v->i != 0;
    case date:
      return v->i / 86400 + 719468;
    case integer:
      return v->i;
    case missing:
      return 0;
    }
  fprintf (stderr, "bad value of type %d\n", v->type);
  exit (1);
}

static long
sum (const struct operation *op, long total, const struct value *v)
{
  return total + as_integer (v) * op->argument;
}

static long
greatest (const struct operation *op, long total, const struct value *v)
{
  long x = as_integer (v) + op->argument;
  return x > total ? x : total;
}

static long
count_above (const struct operation *op, long total, const struct value *v)
{
  return total + (as_integer (v) > op->argument);
}

static long
scan (const struct operation *op, const struct value *table, int size)
{
  long total = 0;
  for (int i = 0; i < size; i++)
    total = op->apply (op, total, &table[i]);
  return total;
}

struct operation operations[]
  = { { sum, 3 }, { greatest, 1 }, { count_above, 500 } };

int
main (int argc, char **argv)
{
  static struct value table[rows];
  srand (argc > 1 ? atoi (argv[1]) : 1);
  for (int i = 0; i < rows; i++)
    if (rand () % 200)
      table[i] = (struct value){ integer, .i = rand () % 1000 };
    else if (rand () % 4)
      table[i] = (struct value){ real, .r = rand () % 1000 / 7.0 };
    else
      table[i] = (struct value){ text, .t = "42" };

  long result = 0;
  for (int i = 0; i < passes; i++)
    result
      += scan (&operations[rand () % 20 ? 0 : 1 + rand () % 2], table, rows);
  printf ("%ld\n", result);
  return 0;
}
