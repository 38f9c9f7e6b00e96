# Builds afdo_tools by itself, in build/.  CONFIGURE_FLAGS go to its configure.

BUILD = build
MODULE = $(CURDIR)/afdo_tools
JOBS = $(if $(findstring jobserver,$(MAKEFLAGS)),,-j$(shell nproc))
SUBMAKE = $(MAKE) --no-print-directory $(JOBS) -C $(BUILD)

all: $(BUILD)/Makefile
	+@$(SUBMAKE)

afdo_tools/configure: afdo_tools/configure.ac
	autoreconf --install afdo_tools
	@touch $@

$(BUILD)/Makefile: | afdo_tools/configure
	mkdir -p $(BUILD)
	cd $(BUILD) && $(MODULE)/configure --quiet $(CONFIGURE_FLAGS)

.PHONY: all
