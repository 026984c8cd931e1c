/* What follows from a body's own figures, whether it was measured or projected. */
#ifndef ES_ASTRO_BODY_CLASS_H
#define ES_ASTRO_BODY_CLASS_H

#include "astro/body.h"

#define ES_EARTH_RADIUS_M 6371e3
#define ES_EARTH_GM_M3_S2 3.98600436e14
#define ES_GRAVITATION 6.6743e-11 /* CODATA 2018 */

typedef enum es_body_class {
    ES_CLASS_ROCKY,
    ES_CLASS_ICY,
    ES_CLASS_ICE_GIANT,
    ES_CLASS_GAS_GIANT,
    ES_CLASS_STELLAR
} es_body_class;

es_body_class es_class_of(const es_body *body);
/* "rocky", "icy", "ice-giant", "gas-giant" or "star". */
const char *es_class_name(es_body_class class);

static inline bool es_is_giant(es_body_class class) {
    return class == ES_CLASS_ICE_GIANT || class == ES_CLASS_GAS_GIANT;
}

/* It has ground to stand on. */
static inline bool es_is_landable(const es_body *body) {
    return body->surface != ES_SURFACE_STELLAR && body->surface != ES_SURFACE_GAS &&
           body->kind != ES_SATELLITE;
}

/* Of the sphere with its volume. */
static inline double es_mean_radius(const es_body *body) {
    return cbrt(body->radii_m.x * body->radii_m.y * body->radii_m.z);
}

/* In kg/m3; 0 where its mass is unknown. */
static inline double es_density(const es_body *body) {
    return body->gm_m3_s2 / ES_GRAVITATION /
           (4 * ES_PI / 3 * body->radii_m.x * body->radii_m.y * body->radii_m.z);
}

/* Negative for an open orbit. */
static inline double es_semi_major_axis(const es_body *body) {
    return body->orbit.periapsis_m / (1 - body->orbit.eccentricity);
}

/* It keeps one face to its parent. */
bool es_is_locked(const es_body *body);

/* Of a fast rotator with no greenhouse. `sunlight` is over the Earth's 1,361 W/m2. */
static inline double es_equilibrium_temperature(double sunlight, double bond_albedo) {
    return 278.3 * sqrt(sqrt(sunlight * (1 - bond_albedo)));
}

/* The light, over the Earth's, between which a world of the Earth's mass can keep liquid water: the maximum
 * and runaway greenhouse of Kopparapu et al. (2014). A star outside their 2,600 to 7,200 K takes the nearer
 * end's. */
typedef struct es_habitable_zone {
    double least_sunlight, most_sunlight;
} es_habitable_zone;

es_habitable_zone es_habitable_zone_of(double star_temperature_k);

#endif
