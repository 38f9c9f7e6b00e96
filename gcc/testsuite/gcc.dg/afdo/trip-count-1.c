/* { dg-options "-O2 -g -fpeel-loops -fdump-tree-cunroll-details" } */

/* A loop that is left in its second iteration is peeled.  */

int a[1000];

int f (void)
{
  for (int i = 0; i < 1000; i++)
    if (!a[i])
      return i;
  __builtin_abort ();
}

/* afdo-profile 2 gcc 16
   function f head 1000
     2 1000
     2.1 1000
     2.2 2000
     3 2000
     4 1000
     5 0
   end */

/* { dg-final { scan-tree-dump "Peeled loop" "cunroll" } } */
