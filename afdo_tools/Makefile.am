# Makefile for afdo_tools.
# Copyright (C) 2027 Free Software Foundation, Inc.
# This file is part of GCC; see the file COPYING3 for its licence.

AM_CPPFLAGS = -I$(srcdir)/src -I$(overlay)/libgcc -DLOCALEDIR='"$(localedir)"'
AM_CXXFLAGS = -std=gnu++23 $(WARN_CXXFLAGS) -fno-exceptions -fno-rtti -pthread
# So that afdo can be copied to a host with an older runtime.
AM_LDFLAGS = -static-libstdc++ -static-libgcc
ARFLAGS = cr

# Each directory depends only on those listed before it.
noinst_LIBRARIES = libafdo.a
libafdo_a_SOURCES = \
	src/support/cursor.h \
	src/support/descriptor.h \
	src/support/diagnostic.cc src/support/diagnostic.h \
	src/support/graph-order.h \
	src/support/huge-buffer.h \
	src/support/identifier.cc src/support/identifier.h \
	src/support/input-file.cc src/support/input-file.h \
	src/support/json.cc src/support/json.h \
	src/support/line-reader.cc src/support/line-reader.h \
	src/support/output-file.cc src/support/output-file.h \
	src/support/parallel.cc src/support/parallel.h \
	src/support/symbol-name.cc src/support/symbol-name.h \
	src/support/system.h \
	src/support/text.cc src/support/text.h \
	src/support/timer.cc src/support/timer.h \
	src/counts/address-counts.cc src/counts/address-counts.h \
	src/counts/counts-store.cc src/counts/counts-store.h \
	src/counts/counts-text.cc src/counts/counts-text.h \
	src/recording/arm-spe.cc src/recording/arm-spe.h \
	src/recording/count-table.cc src/recording/count-table.h \
	src/recording/events.cc src/recording/events.h \
	src/recording/perf-file.cc src/recording/perf-file.h \
	src/recording/perf-format.h \
	src/recording/pprof.cc src/recording/pprof.h \
	src/recording/process-map.cc src/recording/process-map.h \
	src/recording/record-stream.cc src/recording/record-stream.h \
	src/recording/recording.cc src/recording/recording.h \
	src/recording/sample-counter.cc src/recording/sample-counter.h \
	src/recording/survey.cc src/recording/survey.h \
	src/binary/binary.cc src/binary/binary.h \
	src/binary/debuginfod.cc src/binary/debuginfod.h \
	src/binary/elf-file.cc src/binary/elf-file.h \
	src/binary/find-binaries.cc src/binary/find-binaries.h \
	src/binary/kernel-module.cc src/binary/kernel-module.h \
	src/binary/linkage-table.cc src/binary/linkage-table.h \
	src/binary/select-counts.cc src/binary/select-counts.h \
	src/binary/symbols.cc src/binary/symbols.h \
	src/debuginfo/declarations.cc src/debuginfo/declarations.h \
	src/debuginfo/dwarf-file.cc src/debuginfo/dwarf-file.h \
	src/debuginfo/function-info.h \
	src/debuginfo/function-names.cc src/debuginfo/function-names.h \
	src/debuginfo/function-rows.cc src/debuginfo/function-rows.h \
	src/debuginfo/functions.cc src/debuginfo/functions.h \
	src/debuginfo/line-table.cc src/debuginfo/line-table.h \
	src/debuginfo/unit-info.cc src/debuginfo/unit-info.h \
	src/debuginfo/unit-reader.cc src/debuginfo/unit-reader.h \
	src/flow/aarch64.cc \
	src/flow/block-counts.cc src/flow/block-counts.h \
	src/flow/flow-graph.cc src/flow/flow-graph.h \
	src/flow/inference.cc src/flow/inference.h \
	src/flow/instruction.cc src/flow/instruction.h \
	src/flow/network.cc src/flow/network.h \
	src/flow/raw-counts.cc src/flow/raw-counts.h \
	src/flow/time-model.cc src/flow/time-model.h \
	src/flow/x86-64.cc \
	src/emulator/emulator.h \
	src/emulator/process-memory.cc src/emulator/process-memory.h \
	src/emulator/shadow-memory.cc src/emulator/shadow-memory.h \
	src/live/child.cc src/live/child.h \
	src/live/duty-cycle.cc src/live/duty-cycle.h \
	src/live/kernel-sampler.cc src/live/kernel-sampler.h \
	src/live/live-counter.cc src/live/live-counter.h \
	src/live/mapped-files.cc src/live/mapped-files.h \
	src/live/perf-writer.cc src/live/perf-writer.h \
	src/live/pmu-events.cc src/live/pmu-events.h \
	src/live/polling-sampler.cc src/live/polling-sampler.h \
	src/live/process-family.cc src/live/process-family.h \
	src/live/procfs.cc src/live/procfs.h \
	src/live/ptrace-sampler.cc src/live/ptrace-sampler.h \
	src/live/record-builder.cc src/live/record-builder.h \
	src/live/recorder.cc src/live/recorder.h \
	src/live/sampler.h \
	src/live/sources.cc src/live/sources.h \
	src/live/streams.cc src/live/streams.h \
	src/live/thread-stop.cc src/live/thread-stop.h \
	src/live/timer-sampler.cc src/live/timer-sampler.h \
	src/live/trace-statistics.cc src/live/trace-statistics.h \
	src/live/watching-sampler.cc src/live/watching-sampler.h \
	src/live/witness.cc src/live/witness.h \
	src/profile/assemble.cc src/profile/assemble.h \
	src/profile/filter.cc src/profile/filter.h \
	src/profile/gcov-reader.cc src/profile/gcov-reader.h \
	src/profile/gcov-tags.h \
	src/profile/gcov-writer.cc src/profile/gcov-writer.h \
	src/profile/inlinable.cc src/profile/inlinable.h \
	src/profile/line-estimator.h \
	src/profile/origin.h \
	src/profile/overlap.cc src/profile/overlap.h \
	src/profile/packed.cc src/profile/packed.h \
	src/profile/profile.cc src/profile/profile.h \
	src/profile/profile-file.cc src/profile/profile-file.h \
	src/profile/profile-sum.cc src/profile/profile-sum.h \
	src/profile/profile-text.cc src/profile/profile-text.h \
	src/profile/recover.cc src/profile/recover.h \
	src/profile/release.cc src/profile/release.h \
	src/profile/split-functions.cc src/profile/split-functions.h \
	src/profile/summary.cc src/profile/summary.h \
	src/lower/copies.cc \
	src/lower/counts.cc \
	src/lower/discriminators.cc \
	src/lower/lower.cc src/lower/lower.h \
	src/lower/names.cc \
	src/lower/passes.h \
	src/attribute/attribute.cc src/attribute/attribute.h \
	src/attribute/binary-profile.cc src/attribute/binary-profile.h \
	src/attribute/locate.cc src/attribute/locate.h \
	src/attribute/position-counter.cc src/attribute/position-counter.h \
	src/match/align.cc src/match/align.h \
	src/match/aligner.cc src/match/aligner.h \
	src/match/binary-outline.cc src/match/binary-outline.h \
	src/match/key-shapes.cc src/match/key-shapes.h \
	src/match/match.cc src/match/match.h \
	src/match/outline.cc src/match/outline.h \
	src/match/pairing.cc src/match/pairing.h \
	src/match/profile-outline.cc src/match/profile-outline.h \
	src/match/reinline.cc src/match/reinline.h \
	src/match/remap.cc src/match/remap.h \
	src/match/unknown.cc src/match/unknown.h \
	src/groups/call-graph.cc src/groups/call-graph.h \
	src/groups/function-order.cc src/groups/function-order.h \
	src/groups/module-groups.cc \
	src/view/build-files.cc src/view/build-files.h \
	src/view/groups-view.cc src/view/groups-view.h \
	src/view/html-view.cc src/view/html-view.h \
	src/view/profile-view.cc src/view/profile-view.h \
	src/view/recording-view.cc src/view/recording-view.h \
	src/view/source-view.cc src/view/source-view.h

if X86_EMULATOR
libafdo_a_SOURCES += \
	src/emulator/x86/code-cache.cc src/emulator/x86/code-cache.h \
	src/emulator/x86/decode.cc \
	src/emulator/x86/emulator.cc \
	src/emulator/x86/execute.h \
	src/emulator/x86/gather.cc \
	src/emulator/x86/inference.cc src/emulator/x86/inference.h \
	src/emulator/x86/integer.cc \
	src/emulator/x86/machine.cc src/emulator/x86/machine.h \
	src/emulator/x86/native.cc src/emulator/x86/native.h \
	src/emulator/x86/operation.h \
	src/emulator/x86/registers.cc src/emulator/x86/registers.h \
	src/emulator/x86/system-call.cc \
	src/emulator/x86/timing.cc src/emulator/x86/timing.h \
	src/emulator/x86/vector.cc \
	src/emulator/x86/vector-table.cc src/emulator/x86/vector-table.h \
	src/emulator/x86/x87.cc
else
libafdo_a_SOURCES += src/emulator/no-emulator.cc
endif

bin_PROGRAMS = afdo

afdo_SOURCES = \
	src/commands/commands.h \
	src/commands/conversion.cc src/commands/conversion.h \
	src/commands/create.cc \
	src/commands/diff.cc \
	src/commands/faults.cc \
	src/commands/flags.cc \
	src/commands/groups.cc \
	src/commands/main.cc \
	src/commands/match.cc \
	src/commands/merge.cc \
	src/commands/options.cc src/commands/options.h \
	src/commands/record.cc \
	src/commands/reduce.cc \
	src/commands/report.cc src/commands/report.h \
	src/commands/shared-options.cc src/commands/shared-options.h \
	src/commands/show.cc

# The web page of "afdo show --html", as a string literal.
BUILT_SOURCES = page.inc
page.inc: src/view/page.html
	$(AM_V_GEN)(printf 'R"page('; cat $(srcdir)/src/view/page.html; \
	  echo ')page"') > $@.tmp && mv $@.tmp $@
src/view/html-view.$(OBJEXT): page.inc

# The other names of the program.  Google's go in a directory of their own, so
# as not to clash with a package of its tools.  GCC's tests look for them here.
google_names = create_gcov profile_merger dump_gcov
noinst_SCRIPTS = $(google_names)
$(google_names):
	$(AM_V_GEN)ln -sf afdo$(EXEEXT) $@

compatdir = $(libexecdir)/afdo
install-exec-hook:
	$(MKDIR_P) "$(DESTDIR)$(compatdir)"
	afdo=`echo afdo | sed '$(transform)'`$(EXEEXT); \
	for name in afdo_create afdo_merge; do \
	  name=`echo $$name | sed '$(transform)'`; \
	  ln -sf "$$afdo" "$(DESTDIR)$(bindir)/$$name" || exit 1; \
	done; \
	for name in $(google_names); do \
	  ln -sfr "$(DESTDIR)$(bindir)/$$afdo" "$(DESTDIR)$(compatdir)/$$name" \
	    || exit 1; \
	done

uninstall-hook:
	for name in afdo_create afdo_merge; do \
	  rm -f "$(DESTDIR)$(bindir)/`echo $$name | sed '$(transform)'`"; \
	done
	for name in $(google_names); do \
	  rm -f "$(DESTDIR)$(compatdir)/$$name"; \
	done

# A template for a service that records another, or the whole machine.
unitdir = $(prefix)/lib/systemd/system
nodist_unit_DATA = afdo-record@.service
afdo-record@.service: systemd/afdo-record.in
	$(AM_V_GEN)sed "s|@afdo@|$(bindir)/`echo afdo | sed '$(transform)'`|" \
	  $(srcdir)/systemd/afdo-record.in > $@.tmp && mv $@.tmp $@

completiondir = $(datadir)/bash-completion/completions
dist_completion_DATA = completion/afdo

# The manual.  Automake's own rules would write in the source directory.
manual = $(overlay)/gcc/doc/afdo.texi
nodist_man_MANS = afdo.1
afdo.1: $(manual) texi-to-man.awk
	$(AM_V_GEN)$(AWK) -v version=$(VERSION) -f $(srcdir)/texi-to-man.awk \
	  $(manual) > $@.tmp && mv $@.tmp $@
afdo.info: $(manual)
	$(AM_V_GEN)$(MAKEINFO) --no-split -o $@ $(manual)
afdo.html: $(manual)
	$(AM_V_GEN)$(MAKEINFO) --html --no-split -o $@ $(manual)
afdo.pdf: $(manual)
	texi2pdf --clean -o $@ $(manual)
if HAVE_MAKEINFO
infofiledir = $(infodir)
infofile_DATA = afdo.info
info-local: afdo.info
endif
html-local: afdo.html
pdf-local: afdo.pdf
install-html-local: afdo.html
	$(MKDIR_P) "$(DESTDIR)$(htmldir)"
	$(INSTALL_DATA) afdo.html "$(DESTDIR)$(htmldir)"
install-pdf-local: afdo.pdf
	$(MKDIR_P) "$(DESTDIR)$(pdfdir)"
	$(INSTALL_DATA) afdo.pdf "$(DESTDIR)$(pdfdir)"

# The template for translators.
$(PACKAGE).pot: $(libafdo_a_SOURCES) $(afdo_SOURCES)
	$(AM_V_GEN)xgettext -D $(srcdir) -o $@ -k_ -kN_ --from-code=UTF-8 \
	  --package-name=$(PACKAGE) --package-version=$(VERSION) \
	  --copyright-holder='Free Software Foundation, Inc.' \
	  $(libafdo_a_SOURCES) $(afdo_SOURCES)

check_PROGRAMS = testsuite/grouping testsuite/properties testsuite/trace-exact
testsuite_grouping_SOURCES = testsuite/grouping.cc
testsuite_properties_SOURCES = testsuite/properties.cc
testsuite_trace_exact_SOURCES = testsuite/trace-exact.cc
if X86_EMULATOR
check_PROGRAMS += testsuite/census
testsuite_census_SOURCES = testsuite/census.cc
endif
LDADD = libafdo.a

# contrib/afdo-fuzz builds this, with clang.
EXTRA_PROGRAMS = testsuite/fuzz
testsuite_fuzz_SOURCES = testsuite/fuzz.cc
testsuite_fuzz_LDFLAGS = -fsanitize=fuzzer

if GCC_MODULE
AM_CPPFLAGS += -I$(srcdir)/../include
LDADD += ../libiberty/libiberty.a

# gcov-io.h itself needs a configured compiler.
BUILT_SOURCES += gcov-io-tags.h
gcov-io-tags.h: $(srcdir)/../gcc/gcov-io.h
	$(AM_V_GEN)grep -E '^#define GCOV_(DATA_MAGIC|TAG_AFDO_)' \
	  $(srcdir)/../gcc/gcov-io.h > $@.tmp && mv $@.tmp $@

check_PROGRAMS += testsuite/gcov-io/reader
testsuite_gcov_io_reader_SOURCES = testsuite/gcov-io/reader.cc \
	testsuite/gcov-io/version.h
testsuite_gcov_io_reader_CPPFLAGS = $(AM_CPPFLAGS) \
	-I$(srcdir)/testsuite/gcov-io -idirafter $(srcdir)/../gcc
endif

# The library's headers take longer to parse than most of our files.
if PRECOMPILE
AM_CPPFLAGS += -include support/system.h
BUILT_SOURCES += support/system.h.gch
support/system.h.gch: src/support/system.h config.h
	@$(MKDIR_P) support
	$(AM_V_GEN)$(CXX) $(DEFS) -I. -I$(srcdir)/../include $(CPPFLAGS) \
	  $(AM_CXXFLAGS) $(CXXFLAGS) -x c++-header -o $@ $(srcdir)/src/support/system.h
$(libafdo_a_OBJECTS) $(afdo_OBJECTS): support/system.h.gch
endif

# testsuite/lib/afdo.exp lists what RUNTESTFLAGS can set.  In a GCC tree, the
# tests use the tree's compilers once those can make programs that run here.
check-local: afdo$(EXEEXT) afdo.1 $(check_PROGRAMS)
	set x; shift; \
	if test -x ../gcc/xg++ && test -n "$(CC_FOR_TARGET)" \
	   && echo 'int main () {}' | $(CXX_FOR_TARGET) -static-libstdc++ \
		-x c++ -o conftest - 2> /dev/null && ./conftest 2> /dev/null; then \
	  set "GCC_UNDER_TEST=$(CC_FOR_TARGET)" "GXX_UNDER_TEST=$(CXX_FOR_TARGET)"; \
	fi; rm -f conftest; \
	DEJAGNU=/dev/null runtest --tool afdo --srcdir $(abs_srcdir)/testsuite \
	  HAVE_ZYDIS=$(have_zydis) "$$@" $(RUNTESTFLAGS)

clean-local:
	rm -rf test-output

dist-hook:
	cd $(overlay) && cp --parents gcc/doc/afdo.texi libgcc/afdo-* \
	  "$(abs_builddir)/$(distdir)"
	find "$(distdir)" -name __pycache__ -prune -exec rm -rf {} +

EXTRA_DIST = COPYING3 bench debian systemd src/view/page.html texi-to-man.awk \
	testsuite/config testsuite/lib \
	testsuite/programs testsuite/afdo.compile testsuite/afdo.input \
	testsuite/afdo.record testsuite/afdo.tools testsuite/version-1.0
CLEANFILES = $(BUILT_SOURCES) $(google_names) $(nodist_unit_DATA) afdo.log afdo.sum \
	afdo.1 afdo.html afdo.info afdo.pdf $(PACKAGE).pot
