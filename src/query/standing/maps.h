/* Standing lines as files for a map or a GPS receiver. */
#ifndef ES_QUERY_STANDING_MAPS_H
#define ES_QUERY_STANDING_MAPS_H

#include "query/planning/stand.h"

/* GPX 1.1 or GeoJSON. It has the landmark, and for each rising or setting its best spot and its line with a
 * time at every point. The caller frees `*text`. */
es_status es_standings_map(const es_standing_question *asked, const es_standings *found, es_map_format format,
                           char **text, es_error *error);

#endif
