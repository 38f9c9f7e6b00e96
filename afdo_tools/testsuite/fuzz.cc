/* A libFuzzer target for each of our parsers.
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

/* AFDO_FUZZ names the parser; contrib/afdo-fuzz builds and runs this.  It takes
   the place of support/diagnostic.cc, so that bad input throws.  */

#include "counts/counts-text.h"
#include "debuginfo/line-table.h"
#include "profile/gcov-reader.h"
#include "lower/lower.h"
#include "profile/profile-file.h"
#include "profile/profile-text.h"
#include "recording/arm-spe.h"
#include "recording/recording.h"
#include "support/diagnostic.h"
#include "support/output-file.h"
#include "support/parallel.h"

#include <map>
#include <sys/mman.h>
#include <unistd.h>

#include <sanitizer/asan_interface.h>

namespace afdo {

struct refusal
{
};

void
fatal (const char *, ...)
{
  throw refusal ();
}
void
usage_error (const char *, ...)
{
  throw refusal ();
}
void
warning (const char *, ...)
{
}
void
inform (const char *, ...)
{
}
void
show_progress (const char *, uint64_t, uint64_t)
{
}

/* A file that holds given bytes.  The sanitizer is told where they end, since
   it does not watch mapped memory.  */

class fuzzed_file
{
public:
  explicit fuzzed_file (bytes data) : file (store (data))
  {
    ASAN_POISON_MEMORY_REGION (std::to_address (file.contents ().end ()),
			       slack ());
  }
  fuzzed_file (const fuzzed_file &) = delete;
  fuzzed_file &operator= (const fuzzed_file &) = delete;
  ~fuzzed_file ()
  {
    ASAN_UNPOISON_MEMORY_REGION (std::to_address (file.contents ().end ()),
				 slack ());
  }

  input_file file;

private:
  size_t slack () const { return -file.contents ().size () % 4096; }

  static std::string store (bytes data)
  {
    static int descriptor = memfd_create ("input", 0);
    if (ftruncate (descriptor, 0) || lseek (descriptor, 0, SEEK_SET)
	|| !write_all (descriptor, data))
      abort ();
    return format ("/proc/self/fd/%d", descriptor);
  }
};

/* What is read must survive the text form.  */

static void
fuzz_recording (bytes data)
{
  recording result = read_recording (fuzzed_file (data).file, {});
  std::string text = counts_to_text (result.modules);
  try
    {
      counts_from_text ("text", bytes_of (text));
  } catch (const refusal &)
    {
      abort ();
  }
}

/* What is read must be written in a form that reads again.  */

static void
fuzz_profile (bytes data)
{
  stored_profile source = read_profile (fuzzed_file (data).file);
  std::string text, encoded;
  profile_to_text (source.contents,
		   [&] (const std::string &piece) { text += piece; });
  encode_profile (source.contents,
		  consumer (find_release (oldest_gcc + data.size () % 6)),
		  [&] (const std::string &piece) { encoded += piece; });
  if (!profile_from_text ("text", bytes_of (text))
      || !find_measurement (bytes_of (encoded)).and_then (packed_profile::open))
    abort ();
}

static void
fuzz_text (bytes data)
{
  if (is_profile_text (data))
    fuzz_profile (data);
  else if (is_counts_text (data))
    fuzz_recording (data);
}

static void
fuzz_spe (bytes data)
{
  spe_operation operation;
  for (cursor in (data); read_spe_operation (in, operation);)
    continue;
  /* The seeds are whole recordings, so try the bytes as that too.  */
  if (!is_counts_text (data))
    fuzz_recording (data);
}

static void
fuzz_lines (bytes data)
{
  for (bool swapped : { false, true })
    {
      line_table table ({ data, data, data, swapped }, 0, "/build");
      const std::vector<address_range> wanted
	= { { 0, 0x1100 }, { 0x1180, 1 << 23 } };
      line_rows found;
      declaration function = {};
      for (uint64_t file = 0; file < 4; file++)
	table.describe_file (file, function);
      if (table.decode (wanted, found))
	for (const line_sequence &sequence : found.sequences)
	  assert (sequence.first <= sequence.last
		  && sequence.last <= found.rows.size ());
    }
}

} // namespace afdo

extern "C" int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  using namespace afdo;
  static const auto parse = std::map<std::string, void (*) (bytes)>{
    { "perf", fuzz_recording },
    { "spe", fuzz_spe },
    { "lines", fuzz_lines },
    { "gcov", fuzz_profile },
    { "text", fuzz_text }
  }.at (getenv ("AFDO_FUZZ"));
  set_thread_count (1);
  try
    {
      parse (bytes (data, size));
  } catch (const refusal &)
    {
      return 0;
  }
  return 0;
}
