/* Output files that appear whole or not at all.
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

#ifndef AFDO_SUPPORT_OUTPUT_FILE_H
#define AFDO_SUPPORT_OUTPUT_FILE_H

#include "support/system.h"

#include <sys/types.h>

namespace afdo {

/* A file being written.  Whatever has its name is left alone until commit.
   A device, a pipe or "-" (standard output) is written directly.  Any
   failure is a fatal error.  */

class output_file
{
public:
  /* Prepare to write PATH, with the permissions in MODE that the umask allows,
     or that the file being replaced has.  */
  explicit output_file (const std::string &path, mode_t mode = 0666);
  output_file (const output_file &) = delete;
  output_file &operator= (const output_file &) = delete;
  ~output_file ();

  void write (const std::string &data);

  /* Replace the first bytes written with DATA.  */
  void rewrite_start (const std::string &data);

  /* Wait until what was written would outlast a loss of power.  */
  void flush_to_disk ();

  /* Give the file its name.  */
  void commit ();

private:
  void check (bool ok);

  std::string m_path;
  /* The file to replace, or empty if we write directly.  */
  std::string m_target;
  /* The name that the data has in the meantime, if it has one.  */
  std::string m_temporary;
  int m_descriptor = -1;
};

/* Takes output a piece at a time.  */
using byte_sink = std::function<void (const std::string &)>;

/* Make DATA the contents of PATH.  */
void write_file (const std::string &path, const std::string &data);

/* Make the directory PATH, unless it is there.  */
void make_directory (const std::string &path);

/* Stop now if OUTPUT cannot be written, or if writing it would destroy one
   of INPUTS.  */
void check_output (const std::string &output,
		   const std::vector<std::string> &inputs);

/* Write all of DATA to DESCRIPTOR.  Return false, setting errno, on
   failure.  */
bool write_all (int descriptor, bytes data);

} // namespace afdo

#endif
