#include "xml/libxml2.h"

#include "base/fail.h"

#include <libxml/globals.h>

// libxml2 2.15 deprecates these variables, and has no other way to read them.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

// libxml2 2.9 sends some errors to the thread's handler even if the parser has its own.
void st_xml_listening(st_xml_listener listener, void (*work)(void *context), void *context) {
    st_xml_listener earlier = {xmlStructuredError, xmlStructuredErrorContext};
    // The last error is moved aside and back, so that its strings stay where they are.
    xmlError *last = (xmlError *)xmlGetLastError(), kept = {0};
    if (last) {
        kept = *last;
        *last = (xmlError){0};
    }
    xmlSetStructuredErrorFunc(listener.context, listener.hear);
    st_error error;
    bool succeeded = st_try(work, context, &error);
    xmlSetStructuredErrorFunc(earlier.context, earlier.hear);
    xmlResetLastError();
    if (last)
        *last = kept;
    if (!succeeded)
        st_fail("%s", error.message);
}
