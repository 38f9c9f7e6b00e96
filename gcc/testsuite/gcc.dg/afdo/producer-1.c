/* { dg-options "-gdwarf -gno-record-gcc-switches" } */

/* afdo knows this compiler by the end of its name.  */

int variable;

/* afdo-profile 2 gcc 16 */

/* { dg-final { scan-assembler {GNU C[^"]* \+afdo} } } */
