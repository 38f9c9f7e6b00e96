/* Renders a Markdown file as HTML, over and over.  */

#include "cmark.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char text[900000];

int
main (int argc, char **argv)
{
  size_t size = fread (text, 1, sizeof text, fopen (argv[1], "r")), sum = 0;
  for (int round = atoi (argv[2]); round--;)
    {
      char *html
	= cmark_markdown_to_html (text, size, round % 2 ? CMARK_OPT_SMART : 0);
      sum += strlen (html);
      free (html);
    }
  printf ("%zu\n", sum);
  return 0;
}
