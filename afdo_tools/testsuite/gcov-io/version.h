/* gcov-io.h includes this, which a build of GCC generates.  We use none of it.
   Copyright (C) 2027 Free Software Foundation, Inc.
   This file is part of GCC; see the file COPYING3 for its licence.  */
