/* How every Earthshine function reports failure, and how a host can do the same. */
#ifndef EARTHSHINE_STATUS_H
#define EARTHSHINE_STATUS_H

#include "earthshine/export.h"

#ifdef __cplusplus
extern "C" {
#endif

/* New values are only ever appended. Treat one that you do not know as a failure. */
typedef enum es_status {
    ES_OK = 0,
    ES_BAD_INPUT, /* a value that the caller or the user gave */
    ES_BAD_DATA,  /* the data pack is missing or damaged */
    ES_NO_MEMORY,
    ES_GRAPHICS, /* no usable GL, or a shader failed */
    ES_IO,       /* the host could not read or write */
    ES_PENDING,  /* the host is still fetching data: call again when it has arrived */
} es_status;

/* Functions that take an es_error fill it when they fail. It may always be NULL. */
typedef struct es_error {
    es_status status;
    char message[1020]; /* UTF-8, for a person: what was wrong and what would be accepted */
} es_error;

/* For a host's own errors. Fills `error`, which may be NULL, from a printf format, whose arguments may
 * include the message that it replaces. Numbers are written with a full stop in any locale. */
ES_API void es_describe(es_error *error, es_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Returns `status`. If that is ES_BAD_INPUT, it first puts the name of what was wrong before the message. */
ES_API es_status es_blame(const char *name, es_status status, es_error *error);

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

#ifdef __cplusplus
}
#endif

#endif
