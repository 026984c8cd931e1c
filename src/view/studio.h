/* Everything in a GL context that taking pictures needs. */
#ifndef ES_VIEW_STUDIO_H
#define ES_VIEW_STUDIO_H

#include "observatory/observatory.h"
#include "render/renderer.h"

/* Zero is a closed one. It must stay where it is while open. */
typedef struct es_studio {
    es_gpu gpu;
    es_renderer *renderer;
    bool half_float;
    const es_observatory *observatory; /* of the last shot */
} es_studio;

/* Needs a current context. Does nothing if it is open that way already. */
es_status es_studio_open(es_studio *studio, bool half_float, es_error *error);
void es_studio_close(es_studio *studio);

/* The shot that an observatory describes, which points into both. */
es_shot es_studio_shot(es_studio *studio, const es_observatory *observatory);

#endif
