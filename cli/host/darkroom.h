/* A GL context with a studio in it, for commands that write pictures. */
#ifndef CLI_HOST_DARKROOM_H
#define CLI_HOST_DARKROOM_H

#include "host/graphics.h"
#include "view/studio.h"

/* It must stay where it is while open. */
typedef struct darkroom {
    graphics gl;
    es_studio studio;
} darkroom;

es_status darkroom_open(darkroom *room, const es_settings *settings, es_error *error);
void darkroom_close(darkroom *room);

/* The picture with its link inside, in the format of the path's extension. Above 0, `metered_cd_m2` stands in
 * for the meter. */
es_status darkroom_write(darkroom *room, const es_observatory *observatory, double metered_cd_m2,
                         const char *path, es_error *error);

#endif
