/* Where the Sun stands in a place's day, and what hosts call that. */
#ifndef ES_DAYLIGHT_PHASE_H
#define ES_DAYLIGHT_PHASE_H

#include "astro/sight.h"
#include "earthshine/sky.h"

/* Radians. The altitude is airless, and the hour angle runs from -pi through noon to pi on any world. */
typedef struct es_sun_course {
    double altitude, hour_angle;
} es_sun_course;

/* For the place under the observer. */
es_sun_course es_sun_course_of(const es_observer *observer);

es_day_phase es_day_phase_of(es_sun_course sun);

/* Fills in the phase and the five factors. */
void es_day_factors(es_sun_course sun, es_daylight *daylight);

#endif
