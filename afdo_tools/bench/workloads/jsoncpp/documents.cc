/* Parses, queries and writes back generated documents.  */

#include "json/json.h"
#include <cstdio>
#include <random>

int
main (int, char **argv)
{
  std::minstd_rand random (std::stoi (argv[2]));
  auto number = [&] (int n) { return std::to_string (random () % n); };
  std::unique_ptr<Json::CharReader> reader (
    Json::CharReaderBuilder ().newCharReader ());
  size_t sum = 0;
  for (int round = std::stoi (argv[1]); round--;)
    {
      std::string text = "[";
      for (int i = 0; i < 1500; i++)
	text += "{\"id\": " + number (99999) + ", \"name\": \"user\\t"
		+ number (999) + " of the service\", \"tags\": [" + number (9)
		+ ", true, null], \"home\": {\"zip\": \"" + number (9999)
		+ "\"}},\n";
      text += "{}]";
      Json::Value users;
      reader->parse (text.data (), text.data () + text.size (), &users,
		     nullptr);
      for (const Json::Value &user : users)
	sum += user["id"].asInt () + user["home"]["zip"].asString ().size ();
      sum += Json::FastWriter ().write (users).size ();
    }
  printf ("%zu\n", sum);
}
