/* Longitudes from the Sun along the ecliptic, from the Earth's centre: the Moon's phases, and oppositions. */
#ifndef ES_QUERY_ALMANAC_LUNATION_H
#define ES_QUERY_ALMANAC_LUNATION_H

#include "query/almanac/watch.h"

/* Seconds after `from` at which it has that longitude, or NAN if it does not within `length_s`, which is a
 * few days at most. */
double es_longitude_reached(const es_system *sol, const es_sky_target *target, double longitude,
                            es_instant from, double length_s);

/* The lit share of the Moon's disc. */
double es_moon_lit(const es_system *sol, es_instant at);

typedef struct es_moon_phase {
    const char *name; /* "new", "waxing_crescent", "first_quarter" and so on round to "waning_crescent" */
    double exact_s;   /* when a new, quarter or full Moon falls; NAN for the phases between */
} es_moon_phase;

/* The phase of a day: one of the four principal ones only if it falls within the day. */
es_moon_phase es_moon_phase_of(const es_system *sol, es_instant from, double length_s);

#endif
