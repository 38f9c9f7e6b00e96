# Builds afdo_tools by itself, in $(BUILD).  CONFIGURE_FLAGS go to its configure
# the first time; README.md describes the targets.

BUILD = build
JOBS = $(if $(findstring -j,$(MAKEFLAGS)),,-j$(shell nproc))
SUBMAKE = $(MAKE) --no-print-directory $(JOBS) -C $(BUILD)

all install uninstall dist distcheck: $(BUILD)/Makefile
	+@$(SUBMAKE) $@

afdo_tools/configure:
	autoreconf --install afdo_tools

$(BUILD)/Makefile: | afdo_tools/configure
	mkdir -p $(BUILD)
	cd $(BUILD) && "$(CURDIR)/afdo_tools/configure" --quiet \
	  --enable-maintainer-mode $(CONFIGURE_FLAGS)

# Leaves the package in $(BUILD)/deb.  The profile allows a GCC 16 that is not
# Debian's.
deb: dist
	rm -rf $(BUILD)/deb && mkdir -p $(BUILD)/deb/source
	tar -C $(BUILD)/deb/source --strip-components=1 \
	  -xf $(BUILD)/afdo_tools-*.tar.xz
	cd $(BUILD)/deb/source && env -u MAKEFLAGS dpkg-buildpackage -b -uc \
	  -Ppkg.afdo-tools.own-gcc

prerequisites:
	@contrib/afdo-prerequisites

demo: prerequisites
	+@$(MAKE) --no-print-directory all
	@contrib/afdo-demo $(BUILD)/afdo $(BUILD)/demo

check check-afdo: prerequisites
	+@$(MAKE) --no-print-directory all
	+@$(SUBMAKE) check

bench: all
	afdo_tools/bench/bench.py --afdo $(BUILD)/afdo --input "$(INPUT)" \
	  $(if $(PEER),--peer "$(PEER)") $(BENCH_FLAGS)

lint: all
	contrib/afdo-lint $(BUILD)

clean:
	rm -rf $(BUILD)

.PHONY: all install uninstall dist distcheck deb prerequisites demo check \
	check-afdo bench lint clean
