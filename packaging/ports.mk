# The builds for every system, the release that is made of them, and their tests.

DIST = $(BUILD)/dist
STAGE = $(BUILD)/release
ADDON_RELEASE = $(DIST)/sion_tower-$(VERSION).zip
ARCHIVES = $(foreach system,$(SYSTEMS),$(DIST)/stvalidate-$(VERSION)-$(system).$(if $(filter windows-%,$(system)),zip,tar.gz))
CONDA = micromamba create -q -y -c conda-forge

.PHONY: binaries test-programs release dist release-test test-ports test-zip always

# Python 3.10 is the oldest that a supported Blender has.
$(CROSS_TOOLS)/ready:
	@command -v micromamba >/dev/null || { echo "Building for other systems needs micromamba: see docs/building.md" >&2; exit 1; }
	rm -rf $(CROSS_TOOLS)
	$(CONDA) -p "$(abspath $(CROSS_TOOLS))/linux" zig=0.15 python=3.10
	$(CONDA) -p "$(abspath $(CROSS_TOOLS))/signing" cctools_impl_osx-64 sigtool
	CONDA_OVERRIDE_WIN=10 $(CONDA) -p "$(abspath $(CROSS_TOOLS))/windows-python" --platform win-64 python=3.10
	@# Made for pip on this system, it would hide Lib from Wine.
	rm -rf $(CROSS_TOOLS)/windows-python/lib
	@touch $@

$(CROSS_TOOLS)/arm-python/ready: $(CROSS_TOOLS)/ready
	$(CONDA) -p "$(abspath $(@D))" --platform linux-aarch64 python=3.10
	@touch $@

binaries: stvalidate $(MODULE)

port_make = $(MAKE) SYSTEM=$* BUILD=$(BUILD)/$* CFLAGS="-O2 -g0 -UNDEBUG $(filter -Werror,$(CFLAGS))"
port-%: $(FETCHED) $(CROSS_TOOLS)/ready always
	@+$(port_make) binaries

# What the compiler links in: LLVM's C++ library, and on Windows MinGW's runtime.
ZIG_LIBRARIES = $(CROSS_TOOLS)/linux/lib/zig
copy_runtime_licences = cp $(ZIG_LIBRARIES)/libcxx/LICENSE.TXT $(1)/llvm.txt && \
    cp $(ZIG_LIBRARIES)/libc/mingw/COPYING $(1)/mingw-w64.txt && \
    sed '/\*\//q' $(ZIG_LIBRARIES)/libc/mingw/winpthreads/thread.c > $(1)/winpthreads.txt

$(ADDON_RELEASE): $(SYSTEMS:%=port-%) $(ADDON_SOURCES)
	$(call start_addon,$(STAGE)/addons)
	@$(call copy_runtime_licences,$(STAGE)/addons/sion_tower/licences)
	@$(foreach system,$(SYSTEMS),install -D $(BUILD)/$(system)/$(call module_of,$(system)) \
	    -t $(STAGE)/addons/sion_tower/binaries/$(system) &&) true
	@$(call name_by_hash,$(STAGE)/addons)
	@$(call zip_folder,$(STAGE)/addons,sion_tower)

$(STAGE)/stvalidate-$(VERSION)-%: port-%
	@rm -rf $@ && mkdir -p $@ $(DIST)
	@cp -r $(BUILD)/$*/stvalidate$(if $(filter windows-%,$*),.exe) README.md CHANGELOG.md LICENSE docs schemas \
	    validator/python/stvalidate.py $@
	@$(call copy_licences,$(CORE_PACKAGES),$@/licences) && $(call copy_runtime_licences,$@/licences)

$(DIST)/stvalidate-%.tar.gz: $(STAGE)/stvalidate-%
	tar -C $(STAGE) --owner=0 --group=0 -czf $@ $(<F)

$(DIST)/stvalidate-%.zip: $(STAGE)/stvalidate-%
	$(call zip_folder,$(STAGE),$(<F))

release: $(ADDON_RELEASE) $(ARCHIVES)

dist:
	@tools/setup stvalidate addon dist
	@$(MAKE) release deb
	git archive --prefix=$(RELEASE)-$(VERSION)/ -o $(DIST)/$(RELEASE)-$(VERSION).tar.gz HEAD

# Check's programs for a port, and for Windows a git.exe that passes the work to this machine's git.
test-programs: $(BUILD)/unit-tests$(EXE) $(if $(EXE),$(BUILD)/relay/git.exe)

$(BUILD)/relay/git.exe: tests/ports/windows/git_relay.c
	@mkdir -p $(@D)
	@$(CC) -municode $(WARNINGS) $(CFLAGS) $(LDFLAGS) $< -lws2_32 -o $@

tests-for-%: port-%
	@+$(port_make) test-programs

TESTED_PORTS = windows-x64 linux-arm64 linux-x64
cli-test-%: tests-for-%
	TESTED_PORT=$* $(PYTEST) tests/cli tests/ports/test_c_tests.py

# It needs Wine to itself, and fills the time that qemu takes.
release-test: cli-test-windows-x64 cli-test-linux-x64
	$(PYTEST) tests/ports --ignore tests/ports/test_c_tests.py

test-ports:
	@tools/setup stvalidate addon blender test dist ports
	@$(MAKE) all release $(CROSS_TOOLS)/arm-python/ready $(TESTED_PORTS:%=tests-for-%)
	@$(MAKE) --output-sync $(TESTED_PORTS:%=cli-test-%) release-test

# The Blender tests, on the release's zip in place of this machine's own.
test-zip: $(ADDON_RELEASE) stvalidate
	@$(MAKE) $(ON_OGRE:%=$(BUILD)/%)
	@rm -rf $(BUILD)/unzipped && $(PYTHON) -m zipfile -e $< $(BUILD)/unzipped/addons
	@cp $< $(BUILD)/unzipped/sion_tower.zip
	ADDON_BUILD=$(BUILD)/unzipped $(PARALLEL_PYTEST) $(or $(ONLY),tests/blender)
