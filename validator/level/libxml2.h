// What differs between versions of libxml2.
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
