/* Parses, queries and prints a generated catalog.  */

#include "tinyxml2.h"
#include <random>
#include <string>

int
main (int, char **argv)
{
  std::minstd_rand random (std::stoi (argv[2]));
  auto number = [&] (int n) { return std::to_string (random () % n); };
  size_t sum = 0;
  for (int round = std::stoi (argv[1]); round--;)
    {
      std::string text = "<catalog>\n";
      for (int i = 0; i < 2000; i++)
	text += "  <book id=\"b" + number (99999)
		+ "\" language='en'>\n    <title>Volume " + number (999)
		+ " of this &amp; that</title>\n"
		+ (random () % 3 ? "    <stock/>\n" : "    <!-- sold out -->\n")
		+ "  </book>\n";
      tinyxml2::XMLDocument document;
      document.Parse ((text + "</catalog>").c_str ());
      for (auto *book = document.RootElement ()->FirstChildElement (); book;
	   book = book->NextSiblingElement ("book"))
	sum += strlen (book->Attribute ("id"))
	       + strlen (book->FirstChildElement ("title")->GetText ());
      tinyxml2::XMLPrinter printer;
      document.Print (&printer);
      sum += printer.CStrSize ();
    }
  printf ("%zu\n", sum);
}
