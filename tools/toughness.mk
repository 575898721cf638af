# Sanitizers and fuzzers, built with clang. They link the installed libraries, whose own faults
# are not ours to find.

CHECKED = -O1 -g -Werror -fno-omit-frame-pointer -fno-sanitize-recover=all -DST_OWN_BLOCK_SIZE=0 -DST_ASSERT_ABORTS
FUZZ_TARGETS = scene navmesh catalog mesh script names config dotscene zip resources rigged mesh_xml skeleton skeleton_xml manifest
FUZZ_SECONDS ?= 300

.PHONY: sanitize fuzz cli-test

cli-test: $(BUILD)/stvalidate $(BUILD)/unit-tests
	$(BUILD)/unit-tests
	$(PYTEST) tests/cli

sanitize:
	@tools/setup stvalidate addon test sanitize system-libraries
	ASAN_OPTIONS=detect_leaks=1 \
	    $(MAKE) cli-test BUILD=$(BUILD)/asan LIBRARIES=system CC=clang CXX=clang++ CFLAGS="$(CHECKED) -fsanitize=address,undefined -fno-sanitize=function"
	$(MAKE) stvalidate BUILD=$(BUILD)/tsan LIBRARIES=system CC=clang CFLAGS="$(CHECKED) -fsanitize=thread"
	BUILD=$(BUILD)/tsan $(PYTEST) tests/cli/test_threads.py

$(BUILD)/fuzzer: $(call objects,tests/fuzz/*.c) $(NATIVE_OBJECTS) $(LIBRARY_OBJECTS)
	$(call link,$(CXX),-fsanitize=fuzzer $(ADDON_LIBS))

fuzz:
	@tools/setup stvalidate addon sanitize system-libraries
	$(MAKE) $(FUZZ_TARGETS:%=fuzz-%) BUILD=$(BUILD)/fuzz LIBRARIES=system CC=clang CXX=clang++ CFLAGS="$(CHECKED) -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize=function"

fuzz-%: $(BUILD)/fuzzer
	@tests/fuzz/run $< $* $(FUZZ_SECONDS)
