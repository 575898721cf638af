# The add-on's zip: its Python, the extension for one or more systems, and the licences.

ADDON_SOURCES = $(shell find blender_addon/sion_tower -name '*.py' -o -name '*.toml' -o -name '*.json')
MODULE_OBJECTS = $(call objects,blender_addon/native/module/*.c)
NATIVE_OBJECTS = $(filter-out $(MODULE_OBJECTS),$(call objects,$(addprefix blender_addon/native/,*.c */*.c */*/*.c */*.cpp))) \
                 $(call embedded,blender_addon/native/commands/es.json)
MODULE = $(BUILD)/$(call module_of,$(PLATFORM))
PYTHON_FLAGS = -isystem $(PYTHON_INCLUDE)

addon: $(BUILD)/sion_tower.zip

$(MODULE_OBJECTS): INCLUDES += $(PYTHON_FLAGS)

$(MODULE): $(MODULE_OBJECTS) $(NATIVE_OBJECTS) $(LIBRARY_OBJECTS) $(ADDON_ARCHIVE) $(CORE_ARCHIVE)
	$(call link,$(CXX),-shared $($(OS_NAME).module_flags) $(ADDON_LIBS))

# $(call start_addon,FOLDER) lays out all but the extension in FOLDER/sion_tower.
define start_addon
@echo "ZIP $@"
@rm -rf $(1)/sion_tower $@ && mkdir -p $(1)/sion_tower $(@D) && cp LICENSE $(1)/sion_tower
@tar -C blender_addon -c $(ADDON_SOURCES:blender_addon/%=%) | tar -C $(1) -x
@$(call copy_licences,$(CORE_PACKAGES) $(ADDON_PACKAGES),$(1)/sion_tower/licences)
endef
# $(call name_by_hash,FOLDER), as core/binary.py explains.
name_by_hash = for file in $(1)/sion_tower/binaries/*/_native.*; do \
    mv $$file $${file%/*}/_native.$$(sha256sum < $$file | cut -c-16).$${file\#\#*/_native.} || exit; done
# $(call zip_folder,PARENT,FOLDER)
zip_folder = (cd $(1) && zip -qrX - $(2)) > $@

$(BUILD)/sion_tower.zip: $(MODULE) $(ADDON_SOURCES) LICENSE
	$(call start_addon,$(BUILD)/addons)
	@cd $(BUILD)/addons/sion_tower && mkdir -p binaries/$(PLATFORM) && \
	    sed 's/^platforms = .*/platforms = ["$(PLATFORM)"]/' blender_manifest.toml > own && mv own blender_manifest.toml
	@strip -x $< -o $(BUILD)/addons/sion_tower/binaries/$(PLATFORM)/$(<F)
	@$(call name_by_hash,$(BUILD)/addons)
	@$(call zip_folder,$(BUILD)/addons,sion_tower)

# Writes the Python side of records/*.def. A test fails while that is out of date.
.PHONY: records
$(BUILD)/write-records: $(call objects,tools/write_records.c) $(NATIVE_OBJECTS) $(LIBRARY_OBJECTS) $(ADDON_ARCHIVE) $(CORE_ARCHIVE)
	$(call link,$(CXX),$(ADDON_LIBS))

records: $(BUILD)/write-records
	$< records > blender_addon/sion_tower/core/records.py
	$< commands > blender_addon/sion_tower/core/native.py
