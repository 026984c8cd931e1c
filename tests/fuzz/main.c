/* libFuzzer's entry, for the target that FUZZ_TARGET names. */
#include <stdlib.h>

#include "fuzz/targets.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *name = getenv("FUZZ_TARGET");
    const fuzz_target *target = name ? fuzz_target_named(name) : NULL;
    fuzz_require(target, "FUZZ_TARGET names a target");
    fuzz_run(target, (es_bytes){data, size});
    return 0;
}
