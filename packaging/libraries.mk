# The libraries that we link. With LIBRARIES=private each is built from Debian 12's source package,
# and hidden inside the binary, where it cannot meet another version that Blender has loaded. With
# LIBRARIES=system they are the installed ones.
#
# To add one, name its source package in CORE_PACKAGES or ADDON_PACKAGES, and set:
#   .version   what Debian's version starts with
#   .headers   NAME=PATH: <NAME> or <NAME/...> is PATH in its source
#   .files     what to compile, if anything; .flags has its own options
#   .system    how to link the installed one, whose -dev package goes in tools/setup
# The manifest's `copyright` must credit it too.

IS_DEBIAN_12 := $(shell grep -sx VERSION_CODENAME=bookworm /etc/os-release)
LIBRARIES ?= $(if $(IS_DEBIAN_12),private,system)
export SOURCE_FOLDER ?= $(BUILD)/sources

CORE_PACKAGES = libxml2 cjson musl cglm xxhash uthash libdeflate libzstd
ADDON_PACKAGES = meshoptimizer recastnavigation libstb
TEST_PACKAGES = check
PACKAGES = $(CORE_PACKAGES) $(ADDON_PACKAGES) $(TEST_PACKAGES)

libxml2.version = 2.9.14
libxml2.headers = libxml=include/libxml
libxml2.files = $(addsuffix .c,parser tree valid xmlregexp SAX2 buf chvalid dict encoding entities error \
    globals hash list parserInternals threads uri xmlIO xmlmemory xmlstring xmlunicode)
libxml2.features = THREADS|TREE|VALID|REGEXPS
libxml2.system = $(XML_LIBS)

cjson.version = 1.7.15
cjson.headers = cjson=.
cjson.files = cJSON.c
cjson.flags = -DENABLE_LOCALES
cjson.system = -lcjson

# Each system's own maths library rounds these in its own way, so all of them use musl's.
MATHS = $(foreach name,sin cos tan asin acos atan atan2 exp exp2 log log2 log10 pow cbrt hypot,$(name) $(name)f)
musl.version = 1.2.3
musl.files = $(patsubst %,src/math/%.c,$(MATHS) $(addsuffix _data,exp exp2f log logf log2 log2f pow powf) \
    $(addprefix __,sin sindf cos cosdf tan tandf rem_pio2 rem_pio2f rem_pio2_large) \
    $(foreach error,divzero invalid oflow uflow xflow,__math_$(error) __math_$(error)f))
musl.flags = -include prelude.h $(addprefix -iquote $(SOURCE_FOLDER)/musl/,src/internal arch/generic)

cglm.version = 0.8.8
cglm.headers = cglm=include/cglm

xxhash.version = 0.8.1
xxhash.headers = xxhash.h=xxhash.h

uthash.version = 2.3.0
uthash.headers = uthash.h=src/uthash.h

meshoptimizer.version = 0.18
meshoptimizer.headers = meshoptimizer.h=src/meshoptimizer.h
meshoptimizer.files = $(patsubst %,src/%.cpp,allocator indexgenerator simplifier)
meshoptimizer.system = -lmeshoptimizer

recastnavigation.version = 1.5.1
recastnavigation.headers = recastnavigation=Recast/Include
recastnavigation.files = Recast/Source/Recast.cpp \
    $(patsubst %,Recast/Source/Recast%.cpp,Alloc Assert Contour Mesh Rasterization Region)
recastnavigation.flags = -I$(SOURCE_FOLDER)/recastnavigation/Recast/Include -Ivalidator -include prelude.h
recastnavigation.system = -lRecast

libstb.version = 0.0~git20220908
libstb.headers = stb=.

libdeflate.version = 1.14
libdeflate.headers = libdeflate.h=libdeflate.h
libdeflate.files = $(patsubst %,lib/%.c,adler32 crc32 deflate_compress zlib_compress deflate_decompress gzip_decompress \
    utils arm/cpu_features x86/cpu_features)
libdeflate.flags = -I$(SOURCE_FOLDER)/libdeflate
libdeflate.system = -ldeflate

libzstd.version = 1.5.4
libzstd.headers = zstd.h=lib/zstd.h
libzstd.files = $(patsubst %,lib/common/%.c,entropy_common error_private fse_decompress xxhash zstd_common) \
    $(patsubst %,lib/decompress/%.c,huf_decompress zstd_ddict zstd_decompress zstd_decompress_block)
libzstd.flags = -DZSTD_DISABLE_ASM -DZSTD_TRACE=0 -DZSTDERRORLIB_VISIBILITY=
libzstd.system = -lzstd

# Only for the ports: this system's tests use the installed one, which can fork.
check.version = 0.15.2
check.files = $(patsubst %,src/check%.c,_error _list _log _msg _pack _print _run _str) src/check.c
check.flags = -DHAVE_CONFIG_H -I$(SOURCE_FOLDER)/check/src

PINNED = $(foreach package,$(PACKAGES),$(package)=$($(package).version))
HEADER_LINKS = $(foreach package,$(PACKAGES),$(subst =,=$(package)/,$($(package).headers)))
# Named after what it holds, so that a new library is fetched.
FETCHED := $(SOURCE_FOLDER)/fetched-$(firstword $(shell echo $(PINNED) $(HEADER_LINKS) | cksum))
library_objects = $(foreach package,$(1),$($(package).files:%=$(BUILD)/libraries/$(package)/%.o))

ifeq ($(LIBRARIES),private)
LIBRARY_INCLUDES = -isystem $(SOURCE_FOLDER)/include -DLIBXML_STATIC -DCJSON_HIDE_SYMBOLS -DZSTDLIB_VISIBLE=
HEADERS_READY = $(FETCHED)
CORE_ARCHIVE = $(BUILD)/libraries/core.a
ADDON_ARCHIVE = $(BUILD)/libraries/addon.a
else
XML_CFLAGS ?= $(call headers,libxml-2.0)
XML_LIBS ?= $(shell pkg-config --libs libxml-2.0)
LIBRARY_INCLUDES = $(XML_CFLAGS)
CORE_LIBS = $(foreach package,$(CORE_PACKAGES),$($(package).system))
ADDON_LIBS = $(foreach package,$(ADDON_PACKAGES),$($(package).system))
endif

$(FETCHED):
	@tools/fetch-sources $(SOURCE_FOLDER) $(PINNED)
	@cd $(SOURCE_FOLDER) && rm -rf include && mkdir include && \
	    for link in $(HEADER_LINKS); do ln -s ../$${link#*=} include/$${link%=*}; done
	@cd $(SOURCE_FOLDER)/libxml2/include/libxml && sed -E -e 's/@WITH_($(libxml2.features))@/1/; s/@WITH_\w+@/0/' \
	    -e 's/@VERSION@/$(libxml2.version)/; s/@LIBXML_VERSION_NUMBER@/20914/; s/@\w+@//' xmlversion.h.in > xmlversion.h
	@cd $(SOURCE_FOLDER)/check/src && sed -E 's/@\w+@/0/' check.h.in > check.h && \
	    echo '#include <stdint.h>' > check_stdint.h
	@touch $@

package_of = $(firstword $(subst /, ,$(1)))
$(BUILD)/libraries/%.o: $(FETCHED)
	@mkdir -p $(@D)
	@echo "CC $*"
	@$(if $(filter %.cpp,$*),$(CXX),$(CC)) $(CODE_FLAGS) -O2 -w -DNDEBUG -Ipackaging/libraries/$(call package_of,$*) \
	    $(LIBRARY_INCLUDES) $($(call package_of,$*).flags) -c $(SOURCE_FOLDER)/$* -o $@

$(BUILD)/libraries/core.a: $(call library_objects,$(CORE_PACKAGES))
$(BUILD)/libraries/addon.a: $(call library_objects,$(ADDON_PACKAGES))
$(BUILD)/libraries/check.a: $(call library_objects,check)
$(BUILD)/libraries/%.a:
	@rm -f $@ && $(AR) rcs $@ $^

# $(call copy_licences,PACKAGES,FOLDER)
copy_licences = $(if $(CORE_ARCHIVE),mkdir -p $(2) $(foreach package,$(1),\
    && cp $(SOURCE_FOLDER)/$(package)/debian/copyright $(2)/$(package).txt),true)
