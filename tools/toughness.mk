# Sanitizers and fuzzers. They link the installed libraries, whose own faults
# are not ours to find.

CHECKED = -O1 -g -Werror -fno-omit-frame-pointer -fno-sanitize-recover=all -DST_OWN_BLOCK_SIZE=0 -DST_ASSERT_ABORTS
FUZZ_TARGETS = scene navmesh catalog mesh script names config dotscene zip resources rigged mesh_xml skeleton skeleton_xml manifest
FUZZ_SECONDS ?= 300

.PHONY: sanitize sanitize-threads fuzz cli-test

cli-test: $(BUILD)/stvalidate $(BUILD)/unit-tests
	$(BUILD)/unit-tests
	$(PARALLEL_PYTEST) tests/cli

sanitize:
	@tools/setup stvalidate addon test sanitize system-libraries
	ASAN_OPTIONS=detect_leaks=1 \
	    $(MAKE) cli-test BUILD=$(BUILD)/asan LIBRARIES=system CC=clang CXX=clang++ CFLAGS="$(CHECKED) -fsanitize=address,undefined -fno-sanitize=function"
	$(MAKE) sanitize-threads

# Blender is not built with TSan, so the library is loaded before it. Only gcc's can be. TSan cannot
# see how Blender's own threads take turns, so it gets none.
sanitize-threads:
	$(MAKE) stvalidate addon BUILD=$(BUILD)/tsan LIBRARIES=system CC=gcc CXX=g++ CFLAGS="$(CHECKED) -fsanitize=thread"
	BUILD=$(BUILD)/tsan BLENDER="env LD_PRELOAD=$$(gcc -print-file-name=libtsan.so) blender --threads 1" \
	    TSAN_OPTIONS=halt_on_error=1 $(PYTEST) tests/cli/test_threads.py tests/blender/test_addon_threads.py

$(BUILD)/fuzzer: $(call objects,tests/fuzz/*.c) $(NATIVE_OBJECTS) $(LIBRARY_OBJECTS)
	$(call link,$(CXX),-fsanitize=fuzzer $(ADDON_LIBS))

fuzz:
	@tools/setup stvalidate addon sanitize system-libraries
	$(MAKE) $(FUZZ_TARGETS:%=fuzz-%) BUILD=$(BUILD)/fuzz LIBRARIES=system CC=clang CXX=clang++ CFLAGS="$(CHECKED) -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize=function"

fuzz-%: $(BUILD)/fuzzer
	@tests/fuzz/run $< $* $(FUZZ_SECONDS)
