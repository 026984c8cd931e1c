/* What is left of one night at a question's site, in steps, and how bright its sky is. Directions are unit
 * vectors toward east, north and up, without air. */
#ifndef ES_QUERY_PLANNING_TONIGHT_NIGHT_SKY_H
#define ES_QUERY_PLANNING_TONIGHT_NIGHT_SKY_H

#include "query/planning/question.h"

enum { ES_SKY_STEP_S = 600, ES_MOST_SKY_STEPS = 24 * 3600 / ES_SKY_STEP_S };

typedef struct es_sky_step {
    es_observer observer;
    double seconds; /* since noon */
    double sun_altitude;
    es_vec3 moon;
    double moon_vmag;
} es_sky_step;

/* Large: keep it off the stack. */
typedef struct es_night_sky {
    const es_question *question;
    int day_number; /* on which the night begins */
    es_instant noon;
    double extinction;  /* magnitudes for each air mass */
    double towns_cd_m2; /* at the zenith */
    int count;
    es_sky_step steps[ES_MOST_SKY_STEPS]; /* those with the Sun down */
} es_night_sky;

/* The whole night that begins on the question's date. With none, the rest of the night that holds its time,
 * or after dawn the next one. The question must have been stood. May be ES_PENDING. */
es_status es_night_sky_find(const es_question *question, es_night_sky *sky, es_error *error);

/* In magnitudes a square arcsecond, with twilight, moonlight and towns. Good to about half a magnitude. */
double es_sky_brightness(const es_night_sky *sky, const es_sky_step *step, es_vec3 toward);

/* The magnitudes that the air takes, beyond those that it takes at the zenith. */
double es_sky_dimming(const es_night_sky *sky, es_vec3 toward);

#endif
