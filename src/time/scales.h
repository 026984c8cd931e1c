/* Between Terrestrial Time, the civil clock and the Earth's rotation.
 * The civil clock is UT1 before 1972 and UTC from then on, with no leap seconds after the last known one. */
#ifndef ES_TIME_SCALES_H
#define ES_TIME_SCALES_H

#include <stdbool.h>

#include "time/instant.h"

#define ES_UNIX_EPOCH_DAY 2440588

/* A reading of the civil clock at Greenwich. */
typedef struct es_civil {
    int day;       /* the Julian day number of the date */
    double second; /* since its midnight; 86,400 or more only during a leap second */
} es_civil;

es_instant es_instant_of_civil(es_civil civil);
es_civil es_civil_of(es_instant at);
bool es_day_has_leap_second(int day);

/* The nearest instant at which the civil clock shows a whole number of those parts of a second. */
es_instant es_instant_rounded(es_instant at, int parts_a_second);

/* Unix time counts 86,400 s to every day, so a leap second reads as the second after it. */
es_instant es_instant_of_unix(double unix_s);
double es_unix_of(es_instant at);

/* TT - UT1 in seconds: observed in 1657-2023, from ancient eclipses before, and TT - UTC after. */
double es_delta_t(es_instant at);

/* TDB - TT in seconds, to 50 microseconds: the yearly term, from the eccentricity of the Earth's orbit. */
double es_tdb_minus_tt(es_instant at);

#endif
