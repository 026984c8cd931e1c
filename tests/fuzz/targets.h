/* One fuzz target for each parser. A target takes any bytes, and aborts if the parser breaks a promise. */
#ifndef TESTS_FUZZ_TARGETS_H
#define TESTS_FUZZ_TARGETS_H

#include <stdbool.h>

#include "earthshine/host.h"
#include "earthshine/status.h"

/* Its seeds are the lines of corpus/NAME.txt, or the files in corpus/NAME. */
typedef struct fuzz_target {
    const char *name;
    /* Returns whether the input was accepted. A zero follows the bytes of a text. */
    bool (*run)(es_bytes input);
    bool is_text;
} fuzz_target;

/* Each is ended by {0}. */
extern const fuzz_target text_targets[], file_targets[];

/* NULL if there is none. */
const fuzz_target *fuzz_target_named(const char *name);

/* On a copy that is exactly as long as it should be, so that a sanitizer sees any overrun. */
bool fuzz_run(const fuzz_target *target, es_bytes input);

void fuzz_require(bool kept, const char *promise);

/* Whether it is ES_OK. Any other status must come with a message. */
bool fuzz_accepted(es_status status, const es_error *error);

#endif
