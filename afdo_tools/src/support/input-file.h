/* Input files, mapped into memory.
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

#ifndef AFDO_SUPPORT_INPUT_FILE_H
#define AFDO_SUPPORT_INPUT_FILE_H

#include "support/system.h"

namespace afdo {

/* The contents of a file.  */

class input_file
{
public:
  /* Map PATH, or standard input if it is "-".  What cannot be mapped, such
     as a pipe, is first copied to a temporary file.  */
  static or_error<input_file> open (const std::string &path);

  /* Likewise, but it is a fatal error if PATH cannot be read.  */
  explicit input_file (const std::string &path);

  /* The name of the file, for messages.  */
  const char *name () const { return m_name.c_str (); }

  bytes contents () const
  {
    return { m_start.get (), m_start.get_deleter ().size };
  }

private:
  input_file () = default;
  int map (int descriptor);

  struct unmapper
  {
    size_t size;
    void operator() (uint8_t *start) const;
  };

  std::string m_name;
  std::unique_ptr<uint8_t, unmapper> m_start;
};

/* Let the pages around PART of a read-only file mapping leave our resident
   set.  They remain readable.  */
void release_pages (bytes part, bytes mapping);

/* Bring the pages of PART into our resident set.  */
void touch_pages (bytes part);

/* Raise the limit on open files as far as we may.  Programs that we start
   afterwards inherit that.  */
void allow_many_files ();

bool is_directory (const std::string &path);
bool is_regular_file (const std::string &path);

/* Return the regular files in and below DIRECTORY, in order.  Links to
   directories are not followed.  */
std::vector<std::string> files_below (const std::string &directory);

/* Return true if the paths A and B lead to one existing file.  */
bool same_file (const std::string &a, const std::string &b);

} // namespace afdo

#endif
