/* A GLES 3.0 context with no display. */
#ifndef ES_NATIVE_GRAPHICS_H
#define ES_NATIVE_GRAPHICS_H

#include "earthshine/status.h"

typedef struct graphics {
    void *display, *context;
} graphics;

/* Makes it current on the calling thread: on a GPU if there is one, else on Mesa's software driver. */
es_status graphics_open(graphics *gl, es_error *error);
void graphics_close(graphics *gl);

#endif
