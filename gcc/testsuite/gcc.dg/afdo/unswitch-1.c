/* { dg-options "-O2 -g -fdump-tree-unswitch-optimized" } */

/* A profile turns on the loop optimizations.  */

void often (void), seldom (void), last (void);

void f (int n, int which)
{
  while (n--)
    if (which)
      often ();
    else
      seldom ();
}

/* afdo-profile 2 gcc 16
   function f head 1000
     2.1 101000
     3 100000
     4 60000
     6 40000
   end */

/* { dg-final { scan-tree-dump "unswitching loop" "unswitch" } } */
