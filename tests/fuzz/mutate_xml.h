#pragma once

#include <stddef.h>
#include <stdint.h>

// libFuzzer's own, for any bytes.
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);

// Changes an input in place, to no more than `most` bytes. Returns its size.
size_t mutate_xml(uint8_t *data, size_t size, size_t most, unsigned seed);
