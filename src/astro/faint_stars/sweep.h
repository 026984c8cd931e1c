/* What the two kinds of faint stars share while they answer a query. */
#ifndef ES_ASTRO_FAINT_STARS_SWEEP_H
#define ES_ASTRO_FAINT_STARS_SWEEP_H

#include "astro/faint_stars/format.h"
#include "astro/stars/star_batch.h"

/* Only the stars at hand are offered while this is ES_PENDING. */
es_status es_tycho_offer(const es_pack *pack, es_star_batch *batch, es_error *error);

void es_field_stars_offer(const es_field_model *model, es_star_batch *batch);

#endif
