/* A GL context with a studio in it, for commands that write pictures. */
#ifndef ES_NATIVE_DARKROOM_H
#define ES_NATIVE_DARKROOM_H

#include "api/studio.h"
#include "native/graphics.h"

/* It must stay where it is while open. */
typedef struct darkroom {
    graphics gl;
    es_studio studio;
} darkroom;

es_status darkroom_open(darkroom *room, const es_settings *settings, es_error *error);
void darkroom_close(darkroom *room);

/* What a frame of a time-lapse has beyond its picture. */
typedef struct darkroom_frame {
    double metered_cd_m2; /* above 0, it stands in for the meter */
    const char *mark;     /* as in picture_header */
} darkroom_frame;

/* The picture with its link inside, in the format of the path's extension. `frame` may be NULL. */
es_status darkroom_write(darkroom *room, const es_observatory *observatory, const darkroom_frame *frame,
                         const char *path, es_error *error);

#endif
