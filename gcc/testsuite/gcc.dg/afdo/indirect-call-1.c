/* { dg-options "-O2 -g -fdump-ipa-afdo-all" } */

/* Each target is kept for ipa-profile, even one that this unit never names.  */

static int here (int i) { return i + 1; }
int (*pointer) (int) = here;

int f (int i)
{
  return pointer (i) + 1;
}

/* afdo-profile 2 gcc 16
   function f head 1000
     2 1000 indirect calls elsewhere 550 here 450
   end */

/* { dg-final { scan-ipa-dump "direct call from other module" "afdo" } } */
/* { dg-final { scan-ipa-dump "=> here" "afdo" } } */
