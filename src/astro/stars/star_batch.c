#include "astro/stars/star_batch.h"

#include "astro/catalogue/format.h"
#include "astro/stars/starlight.h"

void es_star_batch_begin(es_star_batch *batch, const es_star_query *query) {
    batch->query = query;
    batch->least_cos = query->half_angle < ES_PI ? cos(query->half_angle) - 1e-15 : -2;
    batch->least_lux = es_lux_of_vmag(query->faintest_vmag);
    batch->count = 0;
    for (int code = 0; code < ES_COLOUR_CODES; code++)
        batch->colours[code] = es_star_rgb(ES_B_V_OF_CODE(code));
    for (int step = 0; step < ES_MAGNITUDE_STEPS; step++) {
        batch->coarse_lux[step] = es_lux_of_vmag(ES_VMAG_OF_CODE(step * ES_MAGNITUDE_STEPS));
        batch->fine_share[step] = es_lux_of_vmag(ES_VMAG_OF_CODE(step)) / batch->coarse_lux[0];
    }
}

void es_star_batch_flush(es_star_batch *batch) {
    if (batch->count) batch->query->visit(batch->query->user, batch->stars, batch->count);
    batch->count = 0;
}
