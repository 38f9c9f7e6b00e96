/* Parses a generated news feed.  */

#include "expat.h"
#include <stdio.h>
#include <stdlib.h>

static char text[900000];
static unsigned long sum;

static void
start (void *data, const char *name, const char **attributes)
{
  for (sum += *name; *attributes; attributes++)
    sum += **attributes;
}

static void
characters (void *data, const char *at, int length)
{
  sum += length;
}

int
main (int argc, char **argv)
{
  static const char *const bodies[]
    = { "Plain words, and a few more of them", "Fish &amp; chips &#163;4",
	"<![CDATA[a < b]]>", "<b>Bold</b> and <i>caf\xc3\xa9</i><!-- sic -->" };
  srand (atoi (argv[argc - 1]));
  int size = sprintf (text, "<feed xmlns='urn:a' xmlns:m='urn:m'>\n");
  while (size < sizeof text - 300)
    size += sprintf (text + size,
		     " <entry id='%d' m:tag%d=\"x\">\n  <p>%s</p>%s</entry>\n",
		     rand (), rand () % 20, bodies[rand () % (1 + rand () % 4)],
		     rand () % 3 ? "" : "<m:link href='/a/b'/>");
  size += sprintf (text + size, "</feed>");
  for (int round = atoi (argv[1]); round--;)
    {
      XML_Parser parser = XML_ParserCreateNS (0, '|');
      XML_SetStartElementHandler (parser, start);
      XML_SetCharacterDataHandler (parser, characters);
      if (!XML_Parse (parser, text, size, 1))
	return 1;
      XML_ParserFree (parser);
    }
  printf ("%lu\n", sum);
  return 0;
}
