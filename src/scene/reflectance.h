/* How a surface scatters light. Each point follows the lunar-Lambert law (McEwen 1991),
 *     I/F = albedo x level x (2 share mu0 / (mu0 + mu) + (1 - share) mu0),
 * and `level` is solved at each phase angle so that the whole disc follows the body's published phase law. */
#ifndef ES_SCENE_REFLECTANCE_H
#define ES_SCENE_REFLECTANCE_H

#include "astro/system.h"

typedef struct es_reflectance {
    double level;
    double share; /* 1 scatters like regolith, evenly to the limb; 0 like matte paint */
} es_reflectance;

/* `albedo` in the law above is then the geometric albedo. */
es_reflectance es_reflectance_at(const es_body *body, double phase_angle);

/* From outside, only the top of its clouds is seen. */
static inline bool es_has_deck(const es_body *body) {
    return body->surface == ES_SURFACE_GAS || body->surface == ES_SURFACE_VEILED;
}

#endif
