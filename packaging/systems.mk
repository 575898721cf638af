# How to build for each system. `make port-windows-x64` sets SYSTEM, and builds with Zig in
# build/windows-x64. Without SYSTEM, the build is for this machine, with its own compiler.

SYSTEMS = linux-x64 linux-arm64 macos-arm64 macos-x64 windows-x64
linux-x64.target = x86_64-linux-gnu.2.28
linux-arm64.target = aarch64-linux-gnu.2.28
macos-arm64.target = aarch64-macos.11.0
macos-x64.target = x86_64-macos.10.15
windows-x64.target = x86_64-windows-gnu

export CROSS_TOOLS ?= $(BUILD)/cross-tools
HOST := $(shell uname -sm | sed 's/Linux /linux-/; s/Darwin /macos-/; s/x86_64/x64/; s/aarch64/arm64/')
PLATFORM = $(or $(SYSTEM),$(HOST))
OS_NAME = $(firstword $(subst -, ,$(PLATFORM)))
OS_FOLDERS = $(OS_NAME) $(if $(filter windows,$(OS_NAME)),,posix)

linux.module = _native.abi3.so
linux.module_flags = -Wl,--version-script=blender_addon/native/module/exports.map
linux.ldflags = -Wl,--gc-sections
macos.module = _native.abi3.so
macos.ldflags = -Wl,-dead_strip -Wl,-headerpad,0x100
macos.module_flags = -Wl,-undefined,dynamic_lookup -Wl,-install_name,@rpath/$(macos.module)
windows.module = _native.pyd
windows.exe = .exe
# MinGW's printf and strtod are exact, as the other systems' are.
windows.flags = -D__USE_MINGW_ANSI_STDIO=1
windows.ldflags = -Wl,--gc-sections
windows.module_flags = $(CROSS_TOOLS)/windows-python/libs/python3.lib

EXE = $($(OS_NAME).exe)
module_of = $($(firstword $(subst -, ,$(1))).module)

ifdef SYSTEM
ZIG = $(CROSS_TOOLS)/linux/bin/zig
CC = $(ZIG) cc -target $(or $($(SYSTEM).target),$(error SYSTEM is one of $(SYSTEMS)))
CXX = $(ZIG) c++ -target $($(SYSTEM).target)
AR = $(ZIG) ar
LDFLAGS = -s
LIBRARIES = private
PYTHON_INCLUDE = $(CROSS_TOOLS)/$(if $(EXE),windows-python/include,linux/include/python3.10)
# Zig signs only for ARM.
macos-x64.sign = CODESIGN_ALLOCATE=$(wildcard $(CROSS_TOOLS)/signing/bin/*-codesign_allocate) \
    $(CROSS_TOOLS)/signing/bin/codesign --force --sign - $@
else
PYTHON_INCLUDE = $(shell $(PYTHON) -c 'import sysconfig; print(sysconfig.get_config_var("INCLUDEPY"))')
endif
