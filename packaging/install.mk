# The shared library, `make install` and the .deb. Installing needs neither Blender nor Recast:
# the add-on's zip comes along only if it has been built.

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
SHARE = $(DESTDIR)$(PREFIX)/share
SONAME = libsiontower.so.1
SHARED_LIBRARY = -shared -Wl,-soname,$(SONAME)
RELEASE = sion-tower-tools
DEB_ROOT = $(abspath $(BUILD))/deb
ARCHITECTURE = $(shell dpkg --print-architecture)

.PHONY: library install deb

library: $(BUILD)/$(SONAME)

$(BUILD)/$(SONAME): $(call objects,validator/api/*.c) $(LIBRARY_OBJECTS) $(CORE_ARCHIVE)
	$(call link,$(CC),$(SHARED_LIBRARY))

$(BUILD)/stvalidate.1: packaging/man.awk validator/cli/help.txt
	@mkdir -p $(@D)
	@awk -v version=$(VERSION) -f $^ > $@

install: stvalidate library $(BUILD)/stvalidate.1
	install -D $(BUILD)/stvalidate -t "$(DESTDIR)$(PREFIX)/bin"
	install -Dm644 $(BUILD)/$(SONAME) -t "$(DESTDIR)$(LIBDIR)"
	ln -sf $(SONAME) "$(DESTDIR)$(LIBDIR)/libsiontower.so"
	install -Dm644 validator/include/siontower.h -t "$(DESTDIR)$(PREFIX)/include"
	install -d "$(DESTDIR)$(LIBDIR)/pkgconfig"
	{ printf 'prefix=%s\nlibdir=%s\nversion=%s\n' "$(PREFIX)" "$(LIBDIR)" $(VERSION); \
	    cat packaging/siontower.pc.in; } > "$(DESTDIR)$(LIBDIR)/pkgconfig/siontower.pc"
	install -Dm644 schemas/* -t "$(SHARE)/siontower/schemas"
	install -Dm644 validator/python/stvalidate.py $(wildcard $(BUILD)/sion_tower.zip) -t "$(SHARE)/siontower"
	install -Dm644 $(BUILD)/stvalidate.1 -t "$(SHARE)/man/man1"
	install -Dm644 packaging/completion.bash "$(SHARE)/bash-completion/completions/stvalidate"
	install -Dm644 README.md CHANGELOG.md -t "$(SHARE)/doc/$(RELEASE)"
	install -Dm644 LICENSE "$(SHARE)/doc/$(RELEASE)/copyright"
	$(call copy_licences,$(CORE_PACKAGES),"$(SHARE)/doc/$(RELEASE)/licences")
	cp -r docs examples "$(SHARE)/doc/$(RELEASE)"

deb: all
	rm -rf $(DEB_ROOT)
	@$(MAKE) -s install DESTDIR=$(DEB_ROOT)/tree PREFIX=/usr LIBDIR=/usr/lib/$(shell $(CC) -print-multiarch)
	@mkdir -p $(BUILD)/dist $(DEB_ROOT)/debian $(DEB_ROOT)/tree/DEBIAN && touch $(DEB_ROOT)/debian/control
	@strip $(DEB_ROOT)/tree/usr/bin/stvalidate $(DEB_ROOT)/tree/usr/lib/*/$(SONAME)
	@echo 'activate-noawait ldconfig' > $(DEB_ROOT)/tree/DEBIAN/triggers
	@needs=$$(cd $(DEB_ROOT) && dpkg-shlibdeps -O tree/usr/bin/stvalidate | cut -d= -f2-) && \
	    sed "s/@VERSION@/$(VERSION)/; s/@ARCHITECTURE@/$(ARCHITECTURE)/; s/@DEPENDS@/$$needs/" \
	    packaging/control.in > $(DEB_ROOT)/tree/DEBIAN/control
	dpkg-deb --root-owner-group --build $(DEB_ROOT)/tree $(BUILD)/dist
