/* Every satellite that an eye can see in a cone, without making bodies of them. */
#ifndef ES_ASTRO_SATELLITES_SIGHTINGS_H
#define ES_ASTRO_SATELLITES_SIGHTINGS_H

#include "astro/sight.h"

enum { ES_MOST_SIGHTING_STEPS = 256 };

/* One satellite through one step of the time asked about. */
typedef struct es_sighting {
    int body;
    int step;
    es_vec3 from, to; /* unit, apparent */
    es_rgb lux;       /* at the eye, above the air, with the Earth's shadow */
} es_sighting;

typedef struct es_sighting_query {
    const es_observer *first, *last; /* the eye as that time begins and ends, which may be the same */
    int steps;                       /* 1 to ES_MOST_SIGHTING_STEPS */
    es_vec3 axis;                    /* unit */
    double half_angle, faintest_vmag;
    void (*visit)(void *user, const es_sighting *sighting);
    void *user;
} es_sighting_query;

/* In the order of their indices. It leaves out those behind the Earth, those that have decayed, and those
 * whose elements do not serve that time; the host is told once if most of a user's file is of the last kind.
 */
void es_sightings_visit(const es_sighting_query *query);

#endif
