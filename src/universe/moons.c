#include "universe/moons.h"

#include "universe/solar.h"

static const es_moon_motion motions[] = {{901, {-0.678, 0.727, -0.107}, 19596e3, 2.141, 0.98371, 0, 0, NULL}};

const es_moon_motion *es_moon_motion_of(int naif_id) {
    for (int i = 0; i < ES_COUNT(motions); i++)
        if (motions[i].naif_id == naif_id) return &motions[i];
    return NULL;
}
