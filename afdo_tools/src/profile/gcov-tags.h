/* The numbers that mark the parts of a profile.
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

#ifndef AFDO_PROFILE_GCOV_TAGS_H
#define AFDO_PROFILE_GCOV_TAGS_H

#include "support/system.h"

#ifdef GCC_MODULE
#include "gcov-io-tags.h"
#else
#define GCOV_DATA_MAGIC 0x67636461
#define GCOV_TAG_AFDO_FILE_NAMES 0xaa000000
#define GCOV_TAG_AFDO_FUNCTION 0xac000000
#define GCOV_TAG_AFDO_WORKING_SET 0xaf000000
#endif
/* This is new in GCC 16.  */
#ifndef GCOV_TAG_AFDO_SUMMARY
#define GCOV_TAG_AFDO_SUMMARY 0xa8000000
#endif

namespace afdo {

constexpr unsigned newest_gcov_version = 3;

/* A position that GCC never looks up.  If it comes first in an instance, with a
   count of 0, it marks a hint.  */
constexpr uint32_t hint_key = 0x8000ffff;

/* What starts the measurement, which we put after all that GCC reads.  The third
   word of the file, which GCC skips, is its size.  */
constexpr uint32_t measurement_tag = 0x6f646661;

using gcov_unsigned_t = uint32_t;

constexpr uint32_t gcov_magic = GCOV_DATA_MAGIC;
constexpr uint32_t summary_tag = GCOV_TAG_AFDO_SUMMARY;
constexpr uint32_t names_tag = GCOV_TAG_AFDO_FILE_NAMES;
constexpr uint32_t functions_tag = GCOV_TAG_AFDO_FUNCTION;
constexpr uint32_t working_set_tag = GCOV_TAG_AFDO_WORKING_SET;
/* GCC skips this one unread, and has no name for it.  */
constexpr uint32_t modules_tag = 0xae000000;

} // namespace afdo

#endif
