/* Making and passing on errors. */
#ifndef ES_BASE_STATUS_H
#define ES_BASE_STATUS_H

#include "earthshine/status.h"

/* Fills `error`, which may be NULL, from a printf format. */
void es_describe(es_error *error, es_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* es_describe, with `status` as its value. A macro, so that static analysis sees which status it is. */
#define es_fail(error, status, ...) (es_describe((error), (status), __VA_ARGS__), (status))
#define es_out_of_memory(error) es_fail((error), ES_NO_MEMORY, "out of memory")

/* Returns from the calling function unless `call` succeeds. */
#define ES_TRY(call)                                                                                         \
    do {                                                                                                     \
        const es_status tried_ = (call);                                                                     \
        if (tried_ != ES_OK) return tried_;                                                                  \
    } while (0)

#define ES_COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

#endif
