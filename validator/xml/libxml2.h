// What differs between versions of libxml2, and the state that it shares with a host program.
#pragma once

#include <libxml/parser.h>
#include <libxml/valid.h>
#include <libxml/xmlerror.h>

#if LIBXML_VERSION >= 21200
typedef const xmlError st_xml_error;
#else
typedef xmlError st_xml_error;
#endif

#define ST_XML(string) ((const xmlChar *)(string))

typedef struct {
    xmlStructuredErrorFunc hear;
    void *context;
} st_xml_listener;

// Runs `work` with libxml2's errors going to `listener`. Even if it fails, the thread's error
// handler and last error are afterwards what they were.
void st_xml_listening(st_xml_listener listener, void (*work)(void *context), void *context);
