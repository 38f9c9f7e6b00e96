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

#ifndef AFDO_VIEW_HTML_VIEW_H
#define AFDO_VIEW_HTML_VIEW_H

#include "view/source-view.h"

namespace afdo {

/* Return a page that needs nothing else, showing VIEW and any LISTINGS.  */
std::string profile_to_html (const profile_view &view,
			     const std::vector<source_listing> &listings);

} // namespace afdo

#endif
