/* Compiles patterns, and searches the lines of a generated log with them.  */

#include "re2/re2.h"
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

int
main (int argc, char **argv)
{
  srand (atoi (argv[argc - 1]));
  std::vector<std::string> lines (1500);
  for (std::string &line : lines)
    line = "10.0." + std::to_string (rand () % 256) + ".7 "
	   + (rand () % 5 ? "GET /img/" : "POST /api/user_")
	   + std::to_string (rand ())
	   + (rand () % 3 ? ".png 200" : "?mail=ann@example.org 500");
  size_t sum = 0;
  for (int round = atoi (argv[1]); round--;)
    for (const char *text :
	 { R"(^(\d+\.\d+\.\d+\.\d+) )", R"((\w+)@\w+\.(?:org|com))",
	   R"((?i)(get|post) .*\d{3}$)", R"(/([a-z]+_?)\d*[13579]\b)" })
      {
	RE2 pattern (text);
	re2::StringPiece part;
	for (const std::string &line : lines)
	  if (RE2::PartialMatch (line, pattern, &part))
	    sum += part.size ();
      }
  printf ("%zu\n", sum);
}
