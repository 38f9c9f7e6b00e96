dnl Included by GCC's top-level configure.ac, to leave afdo_tools out where it
dnl cannot be built.
dnl Copyright (C) 2027 Free Software Foundation, Inc.
dnl This file is part of GCC; see the file COPYING3 for its licence.
dnl
# afdo_tools needs Linux, GCC 16, elfutils, zlib and zstd.
AC_ARG_ENABLE([afdo-tools],
  [AS_HELP_STRING([--disable-afdo-tools],
    [do not build afdo, which makes profiles for -fauto-profile])])
if test -d $srcdir/afdo_tools && test "x$enable_afdo_tools" != xno; then
  AC_MSG_CHECKING([whether afdo_tools can be built])
  afdo_needs=
  case $host in
    *-*-linux*)
      AC_LANG_PUSH([C++])
      afdo_saved_CXXFLAGS=$CXXFLAGS afdo_saved_LIBS=$LIBS
      CXXFLAGS="$CXXFLAGS -std=gnu++23" LIBS="-ldw -lelf -lzstd -lz $LIBS"
      AC_LINK_IFELSE([AC_LANG_PROGRAM([[
#include <elfutils/libdw.h>
#include <linux/perf_event.h>
#include <zlib.h>
#include <zstd.h>
#include <version>
static_assert (_GLIBCXX_RELEASE >= 16);]], [[return dwarf_get_units (0, 0, 0, 0, 0, 0, 0);]])], [],
	[afdo_needs="GCC 16 as the host compiler, and the headers and libraries of elfutils, zlib and zstd"])
      CXXFLAGS=$afdo_saved_CXXFLAGS LIBS=$afdo_saved_LIBS
      AC_LANG_POP([C++])
      ;;
    *) afdo_needs="a Linux host" ;;
  esac
  if test -z "$afdo_needs"; then
    AC_MSG_RESULT([yes])
  elif test "x$enable_afdo_tools" = xyes; then
    AC_MSG_RESULT([no])
    AC_MSG_ERROR([afdo_tools needs $afdo_needs])
  else
    AC_MSG_RESULT([no; leaving it out, as it needs $afdo_needs])
    noconfigdirs="$noconfigdirs afdo_tools"
  fi
fi
