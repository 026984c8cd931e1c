/* Where tonight's showpieces come from, and how those sources weigh them. */
#ifndef ES_QUERY_PLANNING_TONIGHT_SOURCES_H
#define ES_QUERY_PLANNING_TONIGHT_SOURCES_H

#include "base/number.h"
#include "query/planning/tonight/night_sky.h"
#include "query/planning/tonight/tonight.h"

/* Each adds its own, in any order, to a night that has steps. May be ES_PENDING. */
typedef es_status es_showpiece_source(const es_night_sky *sky, es_tonight *tonight, es_error *error);
es_showpiece_source es_tonight_worlds, es_tonight_comets, es_tonight_events, es_tonight_showers,
    es_tonight_deep_sky;

/* One look at something, which is clear of the skyline. */
typedef struct es_glance {
    const es_night_sky *sky;
    const es_sky_step *step;
    es_vec3 toward;
    es_sight sight;
} es_glance;

/* What it is worth then, before its height and the hour count; 0 if it is not to be seen. */
typedef double es_rating(const es_glance *glance, const void *subject, es_aid *aid);

/* Begins a showpiece at its best step, with a plan that follows it, and gives that glance. Its worth is 0 if
 * it has none. */
es_showpiece es_showpiece_at_best(const es_night_sky *sky, const es_sky_target *target, es_rating *rating,
                                  const void *subject, es_glance *best);

/* How easily any of some glows is seen, from 0 for not at all to 1, and the least aid that shows it. */
double es_ease_of_seeing(const es_glance *glance, const es_glow *glows, int count, es_aid *aid);

/* Unless it is worth nothing. One with no name takes its object's. */
es_status es_tonight_add(const es_night_sky *sky, es_tonight *tonight, const es_showpiece *piece,
                         es_error *error);

/* Adds a phrase to the summary. */
#define es_showpiece_say(piece, ...) es_append((piece)->summary, sizeof(piece)->summary, ", ", __VA_ARGS__)

#endif
