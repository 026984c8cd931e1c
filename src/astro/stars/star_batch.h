/* Hands a query the stars that it asked for, a batch at a time. */
#ifndef ES_ASTRO_STARS_STAR_BATCH_H
#define ES_ASTRO_STARS_STAR_BATCH_H

#include "astro/stars/stars.h"

enum { ES_BATCH_STARS = 128, ES_COLOUR_CODES = 256, ES_MAGNITUDE_STEPS = 64 };

typedef struct es_star_batch {
    const es_star_query *query;
    double least_cos, least_lux;
    es_rgb colours[ES_COLOUR_CODES];
    double coarse_lux[ES_MAGNITUDE_STEPS], fine_share[ES_MAGNITUDE_STEPS]; /* by a code's two halves */
    es_seen_star stars[ES_BATCH_STARS];
    int count;
} es_star_batch;

void es_star_batch_begin(es_star_batch *batch, const es_star_query *query);
void es_star_batch_flush(es_star_batch *batch);

/* Of a magnitude as the pack codes it. */
static inline double es_star_batch_lux(const es_star_batch *batch, unsigned code) {
    return batch->coarse_lux[code / ES_MAGNITUDE_STEPS % ES_MAGNITUDE_STEPS] *
           batch->fine_share[code % ES_MAGNITUDE_STEPS];
}

/* Keeps it if it is in the cone, bright enough, and not the eye's own. */
static inline void es_star_batch_offer(es_star_batch *batch, es_vec3 direction, double lux,
                                       const es_rgb *colour, es_system_id id) {
    const es_star_query *query = batch->query;
    batch->stars[batch->count] = (es_seen_star){direction, es_rgb_scale(*colour, lux), id};
    batch->count += (es_dot(direction, query->axis) >= batch->least_cos) & (lux > batch->least_lux) &
                    (id != query->eye.system->id);
    if (batch->count == ES_BATCH_STARS) es_star_batch_flush(batch);
}

#endif
