// Lets the extension carry libxml2 inside itself, hidden. Blender may have loaded another version,
// whose symbols would otherwise take the place of ours.
#include <libxml/xmlversion.h>
#include <stdio.h>

// Debian builds libxml2.a for programs, which reach these three directly. A shared object cannot,
// so the linker's --wrap points libxml2 at copies.
// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
FILE *__wrap_stdin, *__wrap_stdout, *__wrap_stderr;
extern FILE *__real_stdin __attribute__((visibility("default")));
extern FILE *__real_stdout __attribute__((visibility("default")));
extern FILE *__real_stderr __attribute__((visibility("default")));
// NOLINTEND(bugprone-reserved-identifier)

__attribute__((constructor)) static void copy_standard_streams(void) {
    __wrap_stdin = __real_stdin;
    __wrap_stdout = __real_stdout;
    __wrap_stderr = __real_stderr;
}

// libxml2 turns to ICU only for a declared encoding, which we ignore as the game does. ICU is 30
// MB, so it is left out: no converter opens, and the rest is then never called.
#ifdef LIBXML_ICU_ENABLED
#include <unicode/utypes.h>

void *ucnv_open(const char *name, UErrorCode *status) {
    *status = U_UNSUPPORTED_ERROR;
    return NULL;
}

#define NEVER_CALLED(function)                                                                     \
    void function(void) {                                                                          \
    }
NEVER_CALLED(ucnv_close)
NEVER_CALLED(ucnv_convertEx)
NEVER_CALLED(ucnv_setFromUCallBack)
NEVER_CALLED(ucnv_setToUCallBack)
NEVER_CALLED(UCNV_FROM_U_CALLBACK_STOP)
NEVER_CALLED(UCNV_TO_U_CALLBACK_STOP)
#endif
