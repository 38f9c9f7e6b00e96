/* Giving addresses to a Linux kernel module.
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

#ifndef AFDO_BINARY_KERNEL_MODULE_H
#define AFDO_BINARY_KERNEL_MODULE_H

#include "binary/elf-file.h"

namespace afdo {

/* The address that a module's text is given.  It is not 0, which is where
   debug information puts discarded code.  */
constexpr uint64_t module_text_address = 0x10000;

/* Lay out SECTIONS, of the relocatable file with HEADER, as the kernel does,
   and apply the relocations that branches and debug information need.  The
   file must have been opened so that it can be changed in memory.  */
void link_kernel_module (const GElf_Ehdr &header,
			 std::vector<elf_section> &sections);

} // namespace afdo

#endif
