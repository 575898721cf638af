# `make` builds stvalidate and the add-on's zip. docs/building.md lists the other targets.

BUILD   ?= build
PYTHON  ?= /usr/bin/python3
CFLAGS  ?= -O2 -g
VERSION := $(shell sed -n 's/^\#define SIONTOWER_VERSION "\(.*\)"/\1/p' validator/include/siontower.h)

export BUILD BLENDER

# Several goals, as in `make clean all`, must run in turn.
IS_PARALLEL = $(and $(filter 0,$(MAKELEVEL)),$(if $(word 2,$(MAKECMDGOALS)),,yes))
MAKEFLAGS += --no-print-directory --no-builtin-rules $(if $(IS_PARALLEL),-j$(shell getconf _NPROCESSORS_ONLN))
.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: all stvalidate addon clean

all: stvalidate library addon

include packaging/systems.mk
include packaging/libraries.mk

# Others' headers are system headers, so that the warnings are all about our code.
headers = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(1)))
WARNINGS = -Wall -Wextra -Wshadow -Wformat=2 -Wno-format-nonliteral -Wno-unused-parameter -Wstrict-prototypes
INCLUDES = -D_GNU_SOURCE -Ivalidator -Ivalidator/include -Iblender_addon $(LIBRARY_INCLUDES)
# Every system must get the same results, so the compiler may not fuse or work out any maths itself.
SAME_RESULTS = -fsigned-char -ffp-contract=off $(MATHS:%=-fno-builtin-%)
CODE_FLAGS = -fPIC -fvisibility=hidden -ffunction-sections -fdata-sections -fno-math-errno -pthread \
             $(SAME_RESULTS) $($(OS_NAME).flags)
COMPILE = $(CC) -std=c11 $(CODE_FLAGS) $(WARNINGS) $(INCLUDES) $(CPPFLAGS) $(CFLAGS) -MMD -MP

# $(call link,COMPILER,OPTIONS) is the recipe of every binary.
define link
@echo "LINK $@"
@$(1) $(CFLAGS) $(LDFLAGS) $($(OS_NAME).ldflags) $^ $(2) $(CORE_LIBS) -lm -pthread -o $@
@$($(SYSTEM).sign)
endef

objects = $(patsubst %,$(BUILD)/obj/%.o,$(basename $(wildcard $(1))))
embedded = $(patsubst %,$(BUILD)/embedded/%.o,$(wildcard $(1)))
FRONTS = $(addprefix validator/,api/% cli/% git/% python/%)
LIBRARY_OBJECTS = $(call objects,$(filter-out $(FRONTS),$(wildcard validator/*/*.c validator/changes/*/*.c)) $(OS_FOLDERS:%=validator/os/%/*.c)) \
                  $(call embedded,schemas/*.dtd)
CLI_OBJECTS = $(call objects,validator/cli/*.c validator/git/*.c validator/python/*.c) \
              $(call embedded,validator/cli/help.txt validator/python/stvalidate.py)

stvalidate: $(BUILD)/stvalidate$(EXE)

$(BUILD)/obj/%.o: %.c $(HEADERS_READY)
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(COMPILE) -c $< -o $@

$(BUILD)/obj/%.o: %.cpp $(HEADERS_READY)
	@mkdir -p $(@D)
	@echo "CXX $<"
	@$(CXX) -std=c++17 $(CODE_FLAGS) -Wall -Wextra $(INCLUDES) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

# A file's bytes as an array, for ST_EMBED.
$(BUILD)/embedded/%.o: %
	@mkdir -p $(@D)
	@{ echo 'const char st_embedded_$(subst .,_,$(<F))[] = {'; od -An -v -td1 $< | sed 's/[0-9][0-9]*/&,/g'; \
	    echo '0};'; } > $(@:.o=.c)
	@$(CC) $(CODE_FLAGS) $(CFLAGS) -c $(@:.o=.c) -o $@

$(BUILD)/stvalidate$(EXE): $(CLI_OBJECTS) $(LIBRARY_OBJECTS) $(CORE_ARCHIVE)
	$(call link,$(CC))

include blender_addon/addon.mk
include packaging/install.mk
include packaging/ports.mk
include tools/tasks.mk
include tools/toughness.mk

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
