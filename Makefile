# `make` builds stvalidate and the add-on's zip. docs/development.md lists the other targets.

BUILD   ?= build
PYTHON  ?= /usr/bin/python3
CFLAGS  ?= -O2 -g
VERSION := $(shell sed -n 's/^\#define SIONTOWER_VERSION "\(.*\)"/\1/p' validator/include/siontower.h)

export BUILD BLENDER

# Several goals, as in `make clean all`, must run in turn.
IS_PARALLEL = $(and $(filter 0,$(MAKELEVEL)),$(if $(word 2,$(MAKECMDGOALS)),,yes))
MAKEFLAGS += --no-print-directory $(if $(IS_PARALLEL),-j$(shell nproc))
.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: all stvalidate addon clean

# Others' headers are system headers, so that the warnings are all about our code.
headers = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(1)))
WARNINGS = -Wall -Wextra -Wshadow -Wformat=2 -Wno-format-nonliteral -Wno-unused-parameter -Wstrict-prototypes
XML_CFLAGS ?= $(call headers,libxml-2.0)
XML_LIBS ?= $(shell pkg-config --libs libxml-2.0)
INCLUDES = -D_GNU_SOURCE -Ivalidator -Ivalidator/include -Iblender_addon $(XML_CFLAGS)
COMPILE = $(CC) -std=c11 -fPIC -fvisibility=hidden -fno-math-errno -ffp-contract=off -pthread \
          $(WARNINGS) $(INCLUDES) $(CPPFLAGS) $(CFLAGS) -MMD -MP
CORE_LIBS = -lcjson -lm -pthread
LIBS = $(XML_LIBS) $(CORE_LIBS)

objects = $(patsubst %,$(BUILD)/obj/%.o,$(basename $(wildcard $(1))))
LIBRARY_OBJECTS = $(call objects,$(foreach part,base os geometry files xml formats level game rules playtest report edit,validator/$(part)/*.c))
CLI_OBJECTS = $(call objects,validator/cli/*.c validator/git/*.c validator/python/*.c)

all: stvalidate library addon
stvalidate: $(BUILD)/stvalidate

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(COMPILE) -c $< -o $@

$(BUILD)/obj/%.o: %.cpp
	@mkdir -p $(@D)
	@echo "CXX $<"
	@$(CXX) -std=c++17 -fPIC -fvisibility=hidden -Wall -Wextra $(INCLUDES) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

python_setting = $(shell $(PYTHON) -c 'import sysconfig; print(sysconfig.get_config_var("$(1)"))')
PYTHON_FLAGS = -isystem $(call python_setting,INCLUDEPY) -DST_PYTHON_PROGRAM='"$(PYTHON)"' \
               -DST_PYTHON_LIBRARY='"$(call python_setting,INSTSONAME)"'
$(call objects,validator/python/*.c blender_addon/native/module/*.c): INCLUDES += $(PYTHON_FLAGS)

# Files that ST_EMBED compiles in.
$(call objects,validator/formats/*.c): $(wildcard schemas/*.dtd)
$(BUILD)/obj/validator/cli/main.o: validator/cli/help.txt
$(BUILD)/obj/validator/python/embed.o: validator/python/stvalidate.py

$(BUILD)/stvalidate: $(CLI_OBJECTS) $(LIBRARY_OBJECTS)
	@echo "LINK $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) -o $@

include blender_addon/addon.mk
include packaging/install.mk
include tools/tasks.mk
include tools/toughness.mk

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
