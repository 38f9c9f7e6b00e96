/* A profile as a web page.
   Copyright (C) 2027 Free Software Foundation, Inc.

This file is part of GCC.

GCC is free software; you can redistribute it and/or modify it under
the terms of the GNU General Public License as published by the Free
Software Foundation; either version 3, or (at your option) any later
version.

GCC is distributed in the hope that it will be useful, but WITHOUT ANY
WARRANTY; without even the implied warranty of MERCHANTABILITY or
FITNESS FOR A PARTICULAR PURPOSE.  See the GNU General Public License
for more details.

You should have received a copy of the GNU General Public License
along with GCC; see the file COPYING3.  If not see
<http://www.gnu.org/licenses/>.  */

/* The page is view/page.html, with the profile in it as JSON.  Its script puts
   names and source into the document only as text.  */

#include "view/html-view.h"
#include "support/symbol-name.h"

namespace afdo {

static const char page[] =
#include "page.inc"
  ;

/* An inlined instance with less than this share of its function is too narrow
   to draw, and is left out to keep the page small.  */
static const double least_share = 0.002;

/* Once the page has this many lines of source, colder functions go without.  */
static const size_t most_lines = 100000;

namespace {

/* Writes the page's data.  Names are numbered, as most occur many times.  */

class page_writer
{
public:
  explicit page_writer (const profile_view &view) : m_view (view) {}
  std::string write (const std::vector<source_listing> &);

private:
  void write_name (identifier);
  void write_tree (const instance &, uint64_t total, double least);
  void write_listing (const source_listing &);

  const profile_view &m_view;
  json_writer m_out;
  std::vector<identifier> m_names;
  std::unordered_map<identifier, size_t> m_numbers;
};

} // namespace

void
page_writer::write_name (identifier name)
{
  auto entry = m_numbers.find (name);
  if (entry == m_numbers.end ())
    {
      identifier stem = base_variant (without_clone_suffixes (name));
      entry = m_numbers.emplace (stem, m_names.size ()).first;
      if (entry->second == m_names.size ())
	m_names.push_back (stem);
      entry = m_numbers.emplace (name, entry->second).first;
    }
  m_out.integer (entry->second);
}

/* Write BODY as its name, its TOTAL, and its callees that total LEAST.  */

void
page_writer::write_tree (const instance &body, uint64_t total, double least)
{
  m_out.begin_array ();
  write_name (body.name);
  m_out.integer (total);
  for (const instance &callee : body.callees)
    {
      uint64_t part = callee.total ();
      if (part >= least)
	write_tree (callee, part, least);
    }
  m_out.end_array ();
}

/* Write LISTING, with -1 for the count of a line that has none.  */

void
page_writer::write_listing (const source_listing &listing)
{
  m_out.begin_object ().key ("name");
  write_name (listing.name);
  m_out.key ("path").string (listing.path.c_str ());
  m_out.key ("first").integer (listing.first_line);
  m_out.key ("lines").begin_array ();
  for (const std::string &line : listing.lines)
    m_out.string (line);
  m_out.end_array ().key ("counts").begin_array ();
  for (size_t i = 0; i < listing.lines.size (); i++)
    {
      auto count = listing.counts.find (listing.first_line + i);
      m_out.integer (count == listing.counts.end () ? -1
						    : int64_t (count->second));
    }
  m_out.end_array ().end_object ();
}

std::string
page_writer::write (const std::vector<source_listing> &listings)
{
  m_view.write_summary (
    m_out.begin_object ().key ("title").string (m_view.name ()));
  m_out.key ("functions").begin_array ();
  for (const profile_view::entry &e : m_view.functions ())
    {
      m_out.begin_object ()
	.key ("head")
	.integer (e.function->head)
	.key ("tree");
      write_tree (e.function->body, e.total, e.total * least_share);
      m_out.end_object ();
    }
  m_out.end_array ().key ("sources").begin_array ();
  for (size_t i = 0, lines = 0; i < listings.size () && lines < most_lines;
       lines += listings[i++].lines.size ())
    write_listing (listings[i]);
  m_out.end_array ().key ("names").begin_array ();
  for (identifier name : m_names)
    m_out.string (m_view.readable (name));
  return m_out.end_array ().end_object ().text ();
}

std::string
profile_to_html (const profile_view &view,
		 const std::vector<source_listing> &listings)
{
  const std::string slot = "@DATA@";
  std::string text = page;
  return text.replace (text.find (slot), slot.size (),
		       page_writer (view).write (listings));
}

} // namespace afdo
