/* Sites that are found in a world's own terrain. */
#ifndef ES_RIG_SITES_H
#define ES_RIG_SITES_H

#include "rig/observatory.h"

/* summit, basin, shore, steepest, corner or pole. */
bool es_derived_site_parse(const char *text, es_site_kind *kind);

/* Refuses a height over the ellipsoid that is as deep as the body's centre. */
es_status es_depth_check(const es_body *body, double height_m, es_error *error);

/* The same for the ground, which must also lie under the orbit arm's floor. NAN passes. */
es_status es_ground_elevation_check(const es_body *body, double elevation_m, es_error *error);

/* Moves the ground arm there. ES_PENDING while measured heights are on their way. */
es_status es_derived_site_find(es_observatory *observatory, es_site_kind kind, es_error *error);

#endif
