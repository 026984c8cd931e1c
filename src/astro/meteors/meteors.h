/* Single meteors over one place on the Earth. They are projected: their rates, radiants, speeds and range of
 * brightness are the measured ones, and each is drawn by chance from the seed and its ten seconds of time. So
 * a meteor is the same in every exposure that is open for it. */
#ifndef ES_ASTRO_METEORS_METEORS_H
#define ES_ASTRO_METEORS_METEORS_H

#include "astro/meteors/showers.h"
#include "astro/sight.h"
#include "base/colour.h"

typedef struct es_meteor {
    const es_shower *shower; /* NULL for a sporadic one */
    double begins_s;         /* after the observer's instant */
    double duration_s;
    es_vec3 start_m, run_m; /* from the eye, and from there to its end, on ICRF axes */
    double speed_m_s;
    double absolute_vmag; /* at its brightest, from 100 km */
    double peak;          /* the share of its path at which it is brightest */
    double flare;         /* the light of a burst near its end, as a share of that; mostly 0 */
} es_meteor;

typedef struct es_meteor_query {
    const es_observer *observer; /* on the Earth, under the meteors */
    double height_m;             /* its own */
    double from_s, to_s;         /* those that shine at any time between are visited */
    double faintest_vmag;        /* absolute */
    void (*visit)(void *user, const es_meteor *meteor);
    void *user;
} es_meteor_query;

/* Above this height an eye is among them, and none is made. */
#define ES_UNDER_METEORS_M 50e3

/* In a storm only the brightest are visited: about a hundred thousand at the most. */
void es_meteors_visit(const es_showers *showers, const es_meteor_query *query);

/* Its light at 100 km, in lux, at a share of its path. */
es_rgb es_meteor_lux(const es_meteor *meteor, double along);

#endif
