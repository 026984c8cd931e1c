/* Sites that are found in a world's own terrain. */
#ifndef ES_RIG_SITES_H
#define ES_RIG_SITES_H

#include "rig/observatory.h"

/* summit, basin, shore, steepest, corner or pole. */
bool es_derived_site_parse(const char *text, es_site_kind *kind);

/* Moves the ground arm's latitude and longitude there. ES_PENDING while measured heights are on their way. */
es_status es_derived_site_find(es_observatory *observatory, es_site_kind kind, es_error *error);

#endif
