/* Tycho-2's stars by their numbers (Høg et al. 2000). */
#ifndef ES_ASTRO_FAINT_STARS_TYCHO_H
#define ES_ASTRO_FAINT_STARS_TYCHO_H

#include "astro/pack.h"
#include "astro/stars/star.h"

/* The star of an ES_ID_TYCHO id. One that the tiers have comes with its id there. ES_BAD_INPUT if there is
 * none to V 12. */
es_status es_tycho_star(const es_pack *pack, es_system_id id, es_star *star, es_error *error);

#endif
