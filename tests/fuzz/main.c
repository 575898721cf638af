#include "fuzz/targets.h"

#include <stdint.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_one(getenv("FUZZ_TARGET"), (st_span){(const char *)data, size});
    return 0;
}
