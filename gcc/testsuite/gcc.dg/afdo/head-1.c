/* { dg-options "-O2 -g -fdump-ipa-afdo-details-blocks" } */

/* The last block need not run each time that the function does.  */

void often (void), seldom (void), last (void);

int f (int i)
{
  if (i)
    return often (), 1;
  seldom ();
  __builtin_exit (3);
}

/* afdo-profile 2 gcc 16
   function f head 1000
     2 1000
     3 990
     4 10
     5 10
   end */

/* { dg-final { scan-ipa-dump {goto <bb 3>; \[9[89]\.} "afdo" } } */
