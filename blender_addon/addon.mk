# The add-on's zip: its Python, the extension, and the libraries that Blender's system may lack.

ADDON = $(BUILD)/addons/sion_tower
ADDON_SOURCES = $(shell find blender_addon/sion_tower -name '*.py' -o -name '*.toml' -o -name '*.json')
NATIVE_OBJECTS = $(filter-out $(MODULE_OBJECTS),$(call objects,blender_addon/native/*/*.c blender_addon/native/*/*.cpp blender_addon/native/stb.c))
MODULE_OBJECTS = $(call objects,blender_addon/native/module/*.c blender_addon/native/private_libxml2.c)
NATIVE_LIBS = -lmeshoptimizer -lRecast -lstdc++
CARRIED = cjson|meshoptimizer|Recast

addon: $(BUILD)/sion_tower.zip

# private_libxml2.c explains the flags.
$(BUILD)/_native.abi3.so: $(MODULE_OBJECTS) $(NATIVE_OBJECTS) $(LIBRARY_OBJECTS)
	@echo "LINK $@"
	@$(CC) -shared $(CFLAGS) $(LDFLAGS) $^ -l:libxml2.a -lz -llzma $(CORE_LIBS) $(NATIVE_LIBS) -o $@ \
	    -Wl,--exclude-libs,ALL,--wrap=stdin,--wrap=stdout,--wrap=stderr,-rpath,'$$ORIGIN/lib'

$(BUILD)/sion_tower.zip: $(BUILD)/_native.abi3.so $(ADDON_SOURCES) LICENSE
	@echo "ZIP $@"
	@rm -rf $(ADDON) $@ && mkdir -p $(ADDON)/lib && cp $< LICENSE $(ADDON)
	@tar -C blender_addon -c $(ADDON_SOURCES:blender_addon/%=%) | tar -C $(ADDON)/.. -x
	@strip $(ADDON)/_native.abi3.so
	@cp -L $$(ldd $< | awk '/lib($(CARRIED))/ { print $$3 }') $(ADDON)/lib
	@for package in libxml2 libcjson1 libmeshoptimizer-dev librecast-dev libstb-dev libcglm-dev libxxhash-dev uthash-dev; do \
	    cp /usr/share/doc/$$package/copyright $(ADDON)/lib/$$package.copyright 2>/dev/null || true; done
	@cd $(ADDON)/.. && zip -qrX $(abspath $@) sion_tower

# Writes the Python side of model/*.def. A test fails while that is out of date.
.PHONY: records
$(BUILD)/write-records: $(call objects,tools/write_records.c) $(NATIVE_OBJECTS) $(LIBRARY_OBJECTS)
	@echo "LINK $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) $(NATIVE_LIBS) -o $@

records: $(BUILD)/write-records
	$< records > blender_addon/sion_tower/core/records.py
	$< commands > blender_addon/sion_tower/core/native.py
