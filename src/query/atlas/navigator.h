/* The neighbourhood as a list to browse, and as dots on a scale. */
#ifndef ES_QUERY_ATLAS_NAVIGATOR_H
#define ES_QUERY_ATLAS_NAVIGATOR_H

#include <cjson/cJSON.h>

#include "astro/system.h"

typedef struct es_navigator {
    const es_system *here; /* the centre, and the one system that is unfolded by default */
    double radius_ly;
    unsigned kinds;       /* a bit for each es_body_kind to show; none shows all */
    const cJSON *toggled; /* a list of the addresses of stars whose fold the reader has changed, or NULL */
} es_navigator;

/* A list of {name, address, kind, projected, depth, expandable, expanded}, with `distance_ly` and `colour`
 * for stars. Systems come by distance and bodies by orbit. A star whose kind is off stays if something under
 * it does, and a moon whose planet is gone takes its place. May be ES_PENDING. */
es_status es_navigator_rows(const es_navigator *navigator, cJSON **rows, es_error *error);

/* The nearest and the brightest real stars, by distance: {name, address, distance_ly, colour, position},
 * where `position` is the square root of the distance over the radius. May be ES_PENDING. */
es_status es_navigator_rail(const es_navigator *navigator, cJSON **stars, es_error *error);

#endif
