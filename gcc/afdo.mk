# The profiles for the last stage of "make autoprofiledbootstrap", when the
# afdo_tools module is built.  Included by gcc/Makefile.in, and run by the top level.
# Copyright (C) 2027 Free Software Foundation, Inc.
# This file is part of GCC; see the file COPYING3 for its licence.

# Empty in other stages, or without the module.  The front ends then use their
# own rules, and the tools on PATH.  "make install" must see the same rules as
# the build, so go by the file that names the stage.
afdo_stage := $(shell cat ../stage_current 2>/dev/null)
afdo_tool := $(if $(filter stageautofeedback,$(afdo_stage)),$(wildcard \
	       ../prev-afdo_tools/afdo$(exeext)))

ifneq ($(afdo_tool),)

# The bootstrap leaves much of the compiler unused, such as LTO and -O3.  That
# code is not to be optimized for size.
ALL_COMPILERFLAGS += -fprofile-partial-training

# Each make in the previous stage left a recording, so a bootstrap that was
# resumed has several to a directory.  One that was killed left an empty file.
afdo_recordings = $(shell find $(1) -maxdepth 2 -name 'perf-*.data' -size +0)

# Stage 1 compiled the host modules, and the previous stage compiled the target
# libraries.  Stage 1 was itself built by another compiler, and often without
# optimization, so its counts are first moved to the previous stage's code.
# The two get equal weight, since their counts may be on different scales.
cc1.fda cc1plus.fda lto1.fda: %.fda: ../stage1-gcc/%$(exeext) \
				     ../prev-gcc/%$(exeext)
	$(afdo_tool) create --allow-empty -b ../stage1-gcc/$*$(exeext) \
	  -o $*_stage1.fda $(call afdo_recordings, \
	    $(filter-out ../prev-$(TARGET_SUBDIR),$(wildcard ../prev-*)))
	$(afdo_tool) match --gcc=$(version) -b ../prev-gcc/$*$(exeext) \
	  --old-binary ../stage1-gcc/$*$(exeext) -o $*_host.fda $*_stage1.fda
	$(afdo_tool) create --gcc=$(version) --allow-empty \
	  -b ../prev-gcc/$*$(exeext) -o $*_target.fda \
	  $(call afdo_recordings,../prev-$(TARGET_SUBDIR))
	$(afdo_tool) merge --gcc=$(version) --normalize -o $@ \
	  $*_host.fda $*_target.fda

all.fda: $(foreach name,cc1 cc1plus lto1, \
	   $(if $(wildcard ../prev-gcc/$(name)$(exeext)),$(name).fda))
	$(afdo_tool) merge --gcc=$(version) --normalize -o $@ $^

endif
