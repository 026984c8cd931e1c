/* What a live frame leaves to other threads, and what it may be withheld for. */
#ifndef ES_RENDER_PATIENCE_H
#define ES_RENDER_PATIENCE_H

#include <stdbool.h>

typedef enum es_awaited { ES_AWAIT_NOTHING, ES_AWAIT_SHADERS, ES_AWAIT_GROUND_TOO } es_awaited;

/* Zero does everything itself, at once. */
typedef struct es_patience {
    bool delegates; /* the making of patches */
    es_awaited awaits;
} es_patience;

#endif
