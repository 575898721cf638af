#include "fuzz/mutate_xml.h"
#include "fuzz/targets.h"

#include <stdlib.h>

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    return size && *data == '<' ? mutate_xml(data, size, most, seed)
                                : LLVMFuzzerMutate(data, size, most);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_one(getenv("FUZZ_TARGET"), (st_span){(const char *)data, size});
    return 0;
}
