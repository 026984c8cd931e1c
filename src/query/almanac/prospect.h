/* What a watcher wants to know of one object at a glance, and what to show a watcher first. */
#ifndef ES_QUERY_ALMANAC_PROSPECT_H
#define ES_QUERY_ALMANAC_PROSPECT_H

#include "astro/catalogue/constellations.h"
#include "query/almanac/spans.h"
#include "rig/observatory.h"

typedef struct es_prospect {
    es_sight sight;
    const es_constellation *constellation;
    es_horizontal toward; /* from the ground */
    bool under_horizon;
    /* From the Earth's ground: its present or next time over a level horizon, in seconds from the picture's
     * time. An end is infinite if it is over a day away. Both are NAN if it does not rise, or `timed` is off.
     */
    bool timed;
    es_span up;
} es_prospect;

/* May be ES_PENDING. */
es_status es_prospect_of(const es_observatory *observatory, es_object object, es_prospect *prospect,
                         es_error *error);

/* From the Earth's ground: the name of the Moon, a planet or a bright star that is well placed, or else of
 * the Sun. May be ES_PENDING. */
es_status es_first_sight(const es_observatory *observatory, const char **name, es_horizontal *toward,
                         es_error *error);

#endif
