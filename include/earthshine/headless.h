/* A GLES 3.0 context with no display, for a program that takes pictures and has no window. */
#ifndef EARTHSHINE_HEADLESS_H
#define EARTHSHINE_HEADLESS_H

#include "earthshine/status.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct es_headless es_headless;

/* Makes it current on the calling thread: on a GPU if there is one, else on Mesa's software driver. */
ES_API es_status es_headless_open(es_headless **context, es_error *error);
/* On the same thread, after the views that have drawn in it are closed. Accepts NULL. */
ES_API void es_headless_close(es_headless *context);

#ifdef __cplusplus
}
#endif

#endif
