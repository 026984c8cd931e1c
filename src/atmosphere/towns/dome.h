/* The glow that towns give the air, as one eye has it. After Garstang (1986): their light is scattered once,
 * over a curved Earth, with the towns at the level of the ground under the eye. */
#ifndef ES_ATMOSPHERE_TOWNS_DOME_H
#define ES_ATMOSPHERE_TOWNS_DOME_H

#include "atmosphere/air.h"
#include "atmosphere/towns/rings.h"

/* Rows run from the nadir to the zenith, closest at the ground's horizon, which is row ES_DOME_BELOW. */
enum { ES_DOME_BELOW = 8, ES_DOME_ABOVE = 20, ES_DOME_ROWS = ES_DOME_BELOW + 1 + ES_DOME_ABOVE };

/* Heights are above the ellipsoid. */
typedef struct es_town_eye {
    double latitude, longitude, height_m, ground_m;
} es_town_eye;

typedef struct es_town_dome {
    double horizon; /* its altitude */
    /* In cd/m2, of a path that was endless: a ray has this times the share of light that it loses. Being so
     * smooth, it serves the haze at any distance. */
    float endless[ES_DOME_ROWS][ES_TOWN_SECTORS][4];
    es_rgb lost[ES_DOME_ROWS];
    es_rgb level_lux; /* on level ground at the eye */
} es_town_dome;

void es_town_dome_fill(es_town_dome *dome, const es_town_rings *rings, const es_medium *medium,
                       const es_town_eye *eye);

/* In cd/m2. `direction` is a unit vector toward east, north and up. */
es_rgb es_town_dome_radiance(const es_town_dome *dome, es_vec3 direction);

/* The same for the zenith alone, which takes far less. */
es_rgb es_town_zenith(const es_town_rings *rings, const es_medium *medium, const es_town_eye *eye);

/* A town's intensity toward a direction with that cosine from the zenith, in candelas for each lumen. */
double es_town_intensity(double zenith_cos);

#endif
