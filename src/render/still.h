/* Still pictures, in tiles where they are large. renderer.h describes these. */
#ifndef ES_RENDER_STILL_H
#define ES_RENDER_STILL_H

#include "render/frame.h"

/* Zero is a new one. */
typedef struct es_still_memory {
    es_target output;
    es_glare wide_glare;
} es_still_memory;

/* Each takes a frame that has begun, and leaves it to be ended. */
es_status es_still_photograph(es_frame *frame, es_still_memory *memory, es_sample_kind samples,
                              es_row_sink *sink, void *sink_user, es_error *error);
es_status es_still_meter(es_frame *frame, double *cd_m2, es_error *error);

#endif
