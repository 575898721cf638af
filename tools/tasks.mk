# Targets for working on the project. Those that install packages build in a second make, which
# then finds them.

SOURCES = $(shell find validator blender_addon tests examples tools $(1))
FORMATTED = $(call SOURCES,-name '*.[ch]' -o -name '*.cpp')
OTHER_SYSTEMS = validator/os/macos/% validator/os/windows/% tests/ports/windows/%
# It needs that version's headers, so test-ogre14 lints it.
FOR_OGRE14 = tests/support/ogre_report.cpp
RUFF ?= ruff
PYTEST = $(PYTHON) -B -m pytest -q -rs
# A file's tests share a Blender, so they stay in one process.
PARALLEL_PYTEST = $(PYTEST) --numprocesses auto --maxprocesses 4 --dist loadfile
EXPORT = tools/blender -b $(BUILD)/demo/moonwell.blend --python-expr \
    "import bpy; bpy.ops.export_scene.sion_tower(filepath='$(1)/levels/moonwell_scene.xml')"

.PHONY: bench demo example test test-ogre14 unit-test lint format docs

$(BUILD)/demo/moonwell.blend: examples/build_moonwell.py $(BUILD)/sion_tower.zip
	@mkdir -p $(@D)
	tools/blender -b -P $< -- $(abspath $@)

demo:
	@tools/setup stvalidate addon blender
	@rm -rf $(BUILD)/demo
	@$(MAKE) all $(BUILD)/demo/moonwell.blend
	@mkdir -p $(BUILD)/demo/media/materials
	@cp -r examples/media/music examples/media/particles $(BUILD)/demo/media
	@cp examples/media/materials/embers.material $(BUILD)/demo/media/materials
	$(call EXPORT,$(BUILD)/demo/media)
	@printf '\nThe exported level passes:\n'
	$(BUILD)/stvalidate --strict $(BUILD)/demo/media
	@printf '\nA copy with the usual slips does not:\n'
	$(BUILD)/stvalidate --media $(BUILD)/demo/media examples/broken/moonwell_scene.xml; test $$? = 1

example: $(BUILD)/demo/moonwell.blend
	$(call EXPORT,examples/media)

# The files that allocate are compiled again, to fail when a test says so.
ALLOCATING = validator/base/arena.c blender_addon/native/stb.c
$(BUILD)/obj/failing/%.o: %.c $(HEADERS_READY)
	@mkdir -p $(@D)
	@$(COMPILE) -include tests/unit/failing_allocations.h -c $< -o $@

$(BUILD)/obj/tests/%.o: INCLUDES += -Itests $(if $(SYSTEM),-isystem $(SOURCE_FOLDER)/check/src)
$(BUILD)/unit-tests$(EXE): $(call objects,tests/unit/*.c tests/fuzz/targets.c tests/fuzz/yard.c) $(ALLOCATING:%.c=$(BUILD)/obj/failing/%.o) \
    $(filter-out $(call objects,$(ALLOCATING)),$(NATIVE_OBJECTS) $(LIBRARY_OBJECTS)) \
    $(ADDON_ARCHIVE) $(if $(SYSTEM),$(BUILD)/libraries/check.a) $(CORE_ARCHIVE)
	$(call link,$(CXX),$(ADDON_LIBS) $(if $(SYSTEM),,$(shell pkg-config --libs check)))

unit-test: $(BUILD)/unit-tests
	$<

# The tests' programs on Ogre, for the system's and for the one in the folder that OGRE14 names.
ON_OGRE = $(filter-out ogre-report,$(patsubst tests/support/ogre_%.cpp,ogre-%,$(wildcard tests/support/ogre_*.cpp)))
$(BUILD)/ogre-%: tests/support/ogre_%.cpp
	@echo "CXX $<"
	@$(CXX) -O1 -Wall -Wextra $(call headers,OGRE) $< $(shell pkg-config --libs OGRE) -o $@ \
	    -DPLUGINS='"$(shell pkg-config --variable=plugindir OGRE)"'

OGRE14_HEADERS = $(addprefix -isystem $(OGRE14)/include/,OGRE OGRE/RTShaderSystem bullet)
$(BUILD)/ogre14-report: OGRE14_PARTS = -lOgreRTShaderSystem -lOgreBullet -lBulletDynamics -lBulletCollision -lLinearMath
$(BUILD)/ogre14-%: tests/support/ogre_%.cpp
	@echo "CXX $< for Ogre 14"
	@$(CXX) -O1 -Wall -Wextra $(OGRE14_HEADERS) $< -L$(OGRE14)/lib -lOgreMain -pthread \
	    $(OGRE14_PARTS) -Wl,-rpath,$(OGRE14)/lib -DPLUGINS='"$(OGRE14)/lib/OGRE"' -o $@

test:
	@tools/setup stvalidate addon blender test dist
	@$(MAKE) all $(ON_OGRE:%=$(BUILD)/%) $(BUILD)/unit-tests $(BUILD)/write-records
	$(BUILD)/unit-tests
	$(PARALLEL_PYTEST)

test-ogre14: export OGRE14 = $(abspath $(BUILD)/ogre14)
test-ogre14:
	@tools/setup stvalidate addon blender test lint
	@test -d $(OGRE14) || micromamba create -q -y -p $(OGRE14) -c conda-forge ogre=14.5
	@$(MAKE) all $(addprefix $(BUILD)/ogre14-,pose report triangles verdict) tidy/$(FOR_OGRE14)
	$(PARALLEL_PYTEST) -k ogre14

bench:
	@tools/setup stvalidate addon blender bench
	@$(MAKE) all
	PYTHONPATH=tests $(PYTHON) -B -m bench $(ONLY)

lint:
	@tools/setup stvalidate addon test lint
	@echo clang-format --dry-run
	@clang-format --dry-run --Werror $(FORMATTED)
	$(RUFF) check
	$(RUFF) format --check
	$(PYTHON) -m mypy
	@$(MAKE) $(patsubst %,tidy/%,$(filter-out %.h $(OTHER_SYSTEMS) $(FOR_OGRE14),$(FORMATTED)))

tidy/%: $(HEADERS_READY)
	@clang-tidy --quiet $* -- -std=$(if $(filter %.c,$*),c11,c++17) $(INCLUDES) -Itests -DPLUGINS='""' \
	    $(PYTHON_FLAGS) $(if $(filter $(FOR_OGRE14),$*),$(OGRE14_HEADERS),$(call headers,OGRE)) 2>&1 | { ! grep -v 'warnings\? generated'; }

format:
	@clang-format -i $(FORMATTED)
	$(RUFF) format

docs: $(BUILD)/stvalidate
	$< explain --format markdown > docs/rules.md
