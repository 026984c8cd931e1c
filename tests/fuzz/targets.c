#include "fuzz/targets.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const fuzz_target *fuzz_target_named(const char *name) {
    const fuzz_target *lists[] = {text_targets, file_targets};
    for (int list = 0; list < ES_COUNT(lists); list++)
        for (const fuzz_target *target = lists[list]; target->name; target++)
            if (strcmp(target->name, name) == 0) return target;
    return NULL;
}

bool fuzz_run(const fuzz_target *target, es_bytes input) {
    uint8_t *copy = calloc(input.size + (target->is_text || !input.size), 1);
    if (!copy) abort();
    memcpy(copy, input.data, input.size);
    const bool accepted = target->run((es_bytes){copy, input.size});
    free(copy);
    return accepted;
}

void fuzz_require(bool kept, const char *promise) {
    if (kept) return;
    fprintf(stderr, "Broken: %s\n", promise);
    abort();
}

bool fuzz_accepted(es_status status, const es_error *error) {
    fuzz_require(status == ES_OK || error->message[0], "a failure has a message");
    return status == ES_OK;
}
