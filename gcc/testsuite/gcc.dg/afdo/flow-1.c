/* { dg-options "-O2 -g -fdump-ipa-afdo-details-blocks" } */

/* A count that no other agrees with is outvoted.  */

void often (void), seldom (void), last (void);
volatile int sink;

void f (int i)
{
  if (i)
    often ();
  else
    {
      sink = 1;
      seldom ();
    }
  last ();
}

/* afdo-profile 2 gcc 16
   function f head 1000
     2 1000
     3 900
     6 50000
     7 100
     9 1000
   end */

/* { dg-final { scan-ipa-dump {goto <bb 3>; \[(8[5-9]|9[0-2])\.} "afdo" } } */
/* { dg-final { scan-ipa-dump-not "Invalid sum" "afdo" } } */
