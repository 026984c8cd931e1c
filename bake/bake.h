/* The baker's frame. Each bake/steps/NAME.c, with any bake/steps/NAME/ beside it, is a program that turns
 * data packages into files of the pack. Any failure here ends the program with a message. */
#ifndef BAKE_BAKE_H
#define BAKE_BAKE_H

#include <limits.h>

#include <cJSON.h>

#include "astro/pack.h"

/* Each step defines it. */
void bake_step(void);

_Noreturn void bake_fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* `call` passes `&error`, which this declares. */
#define BAKE_TRY(call)                                                                                       \
    do {                                                                                                     \
        es_error error = {0};                                                                                \
        if ((call) != ES_OK) bake_fail("%s", error.message);                                                 \
    } while (0)

/* Zeroed, and never NULL. */
void *bake_allocate(size_t count, size_t size);

/* A `source` is a package of setup/data.list and a path inside it: "d3-celestial/data/stars.14.json". */
void bake_source_path(const char *source, char path[PATH_MAX]);
/* Read-only, until the program ends. */
es_bytes bake_read(const char *source);
/* A copy with a final NUL, which the caller frees. */
char *bake_read_text(const char *source);
cJSON *bake_read_json(const char *source);

/* A browser has the `core` files before the world opens, and fetches the others when they are first read. */
typedef enum bake_when { BAKE_LATER, BAKE_CORE } bake_when;

/* Adds a file to the pack; any thread may. Files that the step no longer writes are removed. */
void bake_write(const char *name, bake_when when, const void *data, size_t size);

/* The pack as earlier steps have left it. cmake/bake.cmake says which steps those are. */
const es_host *bake_host(void);

#endif
