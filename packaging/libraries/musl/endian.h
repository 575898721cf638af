// Every system that we build for is little-endian.
#pragma once

#define __LITTLE_ENDIAN 1234
#define __BYTE_ORDER __LITTLE_ENDIAN
