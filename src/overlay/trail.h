/* An object's path before and after the picture's time, with ticks of the local clock. */
#ifndef ES_OVERLAY_TRAIL_H
#define ES_OVERLAY_TRAIL_H

#include "overlay/labels.h"

enum { ES_TRAIL_STEPS = 96, ES_TRAIL_SAMPLES = ES_TRAIL_STEPS + 4 };

/* Where the object is at even steps. It is kept until the clock has moved by one. Zero is an empty one. */
typedef struct es_trail {
    uint64_t key;
    es_vec3 samples[ES_TRAIL_SAMPLES]; /* apparent, on the horizon's axes or the ICRF's; NAN where unknown */
} es_trail;

/* `labels` may be NULL. May be ES_PENDING. */
es_status es_trail_add(es_trail *trail, es_strokes *strokes, es_labels *labels, const es_canvas *canvas,
                       es_object object, const char *zone, es_error *error);

#endif
