/* A GL context with a studio in it, for commands that write pictures. */
#ifndef ES_NATIVE_DARKROOM_H
#define ES_NATIVE_DARKROOM_H

#include "api/studio.h"
#include "earthshine/headless.h"
#include "earthshine/image.h"

/* It must stay where it is while open. */
typedef struct darkroom {
    es_headless *gl;
    es_view *view;
    es_studio *studio; /* the view's */
} darkroom;

es_status darkroom_open(darkroom *room, const es_observatory *observatory, es_error *error);
void darkroom_close(darkroom *room);

/* The picture with its link inside, in the format of the path's extension. `frame` may be NULL. */
es_status darkroom_write(darkroom *room, const es_observatory *observatory,
                         const es_photograph_options *frame, const char *path, es_error *error);

#endif
