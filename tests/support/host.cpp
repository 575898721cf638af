// A program with its own uses for libxml2 and meshoptimizer, which loads the library, checks a
// level, and unloads it. It prints what the library found, and what of its own state has changed.
#include <dlfcn.h>
#include <libxml/globals.h>
#include <libxml/parser.h>
#include <meshoptimizer.h>
#include <siontower.h>

#include <clocale>
#include <cstdio>
#include <cstdlib>
#include <string>

static int allocations, errors_heard, generic_errors_heard;

static void *allocate(size_t size) {
    allocations++;
    return std::malloc(size);
}

template <typename Error> static void hear(void *count, Error *) {
    ++*static_cast<int *>(count);
}

static void hear_generic(void *count, const char *, ...) {
    ++*static_cast<int *>(count);
}

static void require(bool holds, const char *what) {
    if (!holds)
        std::printf("changed: %s\n", what);
}

static void use_own_libraries() {
    int allocations_before = allocations, errors_before = errors_heard;
    const float corners[] = {0, 1, 2};
    unsigned remap[3];
    meshopt_generateVertexRemap(remap, nullptr, 3, corners, 3, sizeof *corners);
    require(allocations > allocations_before, "meshoptimizer's allocator");
    xmlFreeDoc(xmlReadDoc(BAD_CAST "<host><own></host>", "host.xml", nullptr, 0));
    require(errors_heard > errors_before, "libxml2's error handler");
    require(xmlGenericError == hear_generic && !generic_errors_heard, "libxml2's generic handler");
    require(*std::localeconv()->decimal_point == ',', "the locale");
}

#define FIND(name) auto name = reinterpret_cast<decltype(&::name)>(dlsym(library, #name))

static void check_level(void *library, const char *media, const char *id) {
    FIND(siontower_open);
    FIND(siontower_check);
    FIND(siontower_free);
    int errors_before = errors_heard;
    std::string last_error = xmlGetLastError()->message;
    siontower_error error;
    const siontower_project *project = siontower_open(media, &error);
    const siontower_report *report = project ? siontower_check(project, id, &error) : nullptr;
    if (report)
        std::printf("%zu errors\n", report->errors);
    else
        std::printf("failed\n");
    require(xmlGetLastError() && last_error == xmlGetLastError()->message, "libxml2's last error");
    require(errors_heard == errors_before, "the errors that the host hears");
    use_own_libraries();
    siontower_free(report);
    siontower_free(project);
}

int main(int count, char **arguments) {
    std::setlocale(LC_ALL, "");
    meshopt_setAllocator(allocate, std::free);
    xmlSetStructuredErrorFunc(&errors_heard, hear);
    xmlSetGenericErrorFunc(&generic_errors_heard, hear_generic);
    use_own_libraries();
    void *library = count == 4 ? dlopen(arguments[1], RTLD_NOW) : nullptr;
    if (!library)
        return EXIT_FAILURE;
    check_level(library, arguments[2], arguments[3]);
    dlclose(library);
    require(!dlopen(arguments[1], RTLD_NOW | RTLD_NOLOAD), "the libraries that are loaded");
    use_own_libraries();
    return EXIT_SUCCESS;
}
