/* { dg-options "-O2 -g -fdump-ipa-afdo" } */

/* A static function does not borrow the profile of another file's.  */

void often (void), seldom (void), last (void);

static void f (void)
{
  seldom ();
}

void (*pointer) (void) = f;

/* afdo-profile 2 gcc 16
   function f head 1000 file one.c
     2 1000
   end
   function f head 1000 file two.c
     2 1000
   end */

/* { dg-final { scan-ipa-dump "No afdo profile for f" "afdo" } } */
