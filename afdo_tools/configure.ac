# Configure script for afdo_tools.
# Copyright (C) 2027 Free Software Foundation, Inc.
# This file is part of GCC; see the file COPYING3 for its licence.

AC_PREREQ([2.69])
AC_INIT([afdo_tools], [1.1], [], [afdo_tools])
AC_CONFIG_SRCDIR([src/commands/main.cc])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.15 foreign subdir-objects no-dist-gzip dist-xz tar-ustar -Wall])
AM_SILENT_RULES([yes])
AM_MAINTAINER_MODE

AC_PROG_CXX([g++-16 g++ c++])
AC_LANG([C++])
AC_USE_SYSTEM_EXTENSIONS
AC_SYS_LARGEFILE
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_LN_S
AC_PROG_AWK

AC_MSG_CHECKING([whether $CXX is GCC 16 or later])
afdo_saved_CXXFLAGS=$CXXFLAGS
CXXFLAGS="$CXXFLAGS -std=gnu++23"
# This asks for its library, so that the fuzzer can be built by Clang.
AC_COMPILE_IFELSE([AC_LANG_SOURCE([[
#include <version>
static_assert (_GLIBCXX_RELEASE >= 16);]])],
  [AC_MSG_RESULT([yes])],
  [AC_MSG_RESULT([no])
   AC_MSG_ERROR([afdo is written in C++23 and needs GCC 16; name its g++ in CXX])])
CXXFLAGS=$afdo_saved_CXXFLAGS

AC_ARG_ENABLE([gcc-module],
  [AS_HELP_STRING([--enable-gcc-module],
    [build as part of GCC, whose makefile gives this option])])
AM_CONDITIONAL([GCC_MODULE], [test "$enable_gcc_module" = yes])

# A bootstrap compares its stages' objects, so it does without a precompiled header.
AM_CONDITIONAL([PRECOMPILE],
  [test "$enable_gcc_module" != yes || test "$enable_bootstrap" = no])

# Our files under gcc/ and libgcc/ are beside this directory, except in a
# distribution, which has them inside.
AS_IF([test -d "$srcdir/libgcc"], [overlay='$(srcdir)'], [overlay='$(srcdir)/..'])
AC_SUBST([overlay])

# The later stages of a bootstrap give --enable-werror-always.
AC_ARG_ENABLE([werror],
  [AS_HELP_STRING([--enable-werror], [make the compiler's warnings errors])])
WARN_CXXFLAGS="-Wall -Wextra"
AS_IF([test "$enable_werror" = yes || test "$enable_werror_always" = yes],
  [WARN_CXXFLAGS="$WARN_CXXFLAGS -Werror"])
AC_SUBST([WARN_CXXFLAGS])

# AFDO_REQUIRE(HEADER, LIBRARY, FUNCTION, DEBIAN-PACKAGE)
AC_DEFUN([AFDO_REQUIRE],
  [afdo_found=no
   AC_CHECK_HEADER([$1], [AC_SEARCH_LIBS([$3], [$2], [afdo_found=yes])])
   AS_IF([test $afdo_found = no],
     [AC_MSG_ERROR([lib$2 and its header $1 are required (Debian: $4)])])])

AC_CHECK_HEADER([linux/perf_event.h], [],
  [AC_MSG_ERROR([afdo_tools needs the headers of Linux])])
AFDO_REQUIRE([zlib.h], [z], [crc32_z], [zlib1g-dev])
AFDO_REQUIRE([zstd.h], [zstd], [ZSTD_decompressStream], [libzstd-dev])
AFDO_REQUIRE([gelf.h], [elf], [elf_compress], [libelf-dev])
AFDO_REQUIRE([elfutils/libdw.h], [dw], [dwarf_get_units], [libdw-dev])

# Distributions put libiberty's headers in a directory of their own, and those
# headers ask what the C library declares.
AC_CHECK_DECLS([basename(char *), asprintf, vasprintf, snprintf, vsnprintf,
		ffs, strnlen, strverscmp, strtol, strtoul, strtoll, strtoull])
AC_ARG_WITH([libiberty-include],
  [AS_HELP_STRING([--with-libiberty-include=DIR],
    [where libiberty.h is @<:@/usr/include/libiberty@:>@])],
  [], [with_libiberty_include=/usr/include/libiberty])
AS_IF([test "$enable_gcc_module" = yes],
  [AC_DEFINE([GCC_MODULE], [1], [Define when building as part of GCC.])],
  [CPPFLAGS="$CPPFLAGS -idirafter $with_libiberty_include"
   AFDO_REQUIRE([libiberty.h], [iberty], [lrealpath], [libiberty-dev])])

AC_ARG_WITH([zydis],
  [AS_HELP_STRING([--without-zydis], [do not decode x86-64 code])],
  [], [with_zydis=check])
have_zydis=no
AS_IF([test "$with_zydis" != no],
  [AC_CHECK_HEADER([Zydis/Zydis.h],
    [AC_SEARCH_LIBS([ZydisDecoderDecodeInstruction], [Zydis], [have_zydis=yes])])])
AS_IF([test $have_zydis = yes],
  [AC_DEFINE([HAVE_ZYDIS], [1], [Define if Zydis 4 is there to decode x86-64.])],
  [test "$with_zydis" = yes],
  [AC_MSG_ERROR([Zydis 4 was not found (Debian: libzydis-dev)])],
  [AC_MSG_WARN([without Zydis 4, x86-64 timer samples give only raw counts])])
AC_SUBST([have_zydis])

# The library itself is loaded when --debuginfod is given.
AC_ARG_WITH([debuginfod],
  [AS_HELP_STRING([--without-debuginfod], [leave out the --debuginfod option])],
  [], [with_debuginfod=check])
AS_IF([test "$with_debuginfod" != no],
  [AC_CHECK_HEADER([elfutils/debuginfod.h],
    [AC_SEARCH_LIBS([dlopen], [dl])
     AC_DEFINE([HAVE_DEBUGINFOD], [1], [Define to fetch from debuginfod servers.])],
    [AS_IF([test "$with_debuginfod" = yes],
      [AC_MSG_ERROR([libdebuginfod was not found (Debian: libdebuginfod-dev)])])])])

# Software branch stacks need an interpreter for the host's instructions.
AC_CHECK_DECL([__x86_64__], [have_emulator=$have_zydis], [have_emulator=no])
AM_CONDITIONAL([X86_EMULATOR], [test $have_emulator = yes])

AC_ARG_ENABLE([nls],
  [AS_HELP_STRING([--disable-nls], [do not translate messages])])
AS_IF([test "$enable_nls" != no],
  [AC_CHECK_FUNC([gettext],
    [AC_DEFINE([ENABLE_NLS], [1], [Define to translate messages.])])])

AC_CHECK_PROG([have_makeinfo], [makeinfo], [yes], [no])
AM_CONDITIONAL([HAVE_MAKEINFO], [test $have_makeinfo = yes])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
