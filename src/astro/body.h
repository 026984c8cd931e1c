/* What a body is: everything about it that does not change with time. */
#ifndef ES_ASTRO_BODY_H
#define ES_ASTRO_BODY_H

#include <stdbool.h>
#include <stdint.h>

#include "astro/motion/motion.h"
#include "base/colour.h"

enum { ES_NAME_TEXT = 64, ES_ADDRESS_TEXT = 128 };

typedef enum es_body_kind {
    ES_STAR,
    ES_PLANET,
    ES_MOON,
    ES_DWARF,
    ES_ASTEROID,
    ES_COMET,
    ES_SATELLITE
} es_body_kind;

static inline bool es_is_minor_kind(es_body_kind kind) {
    return kind == ES_DWARF || kind == ES_ASTEROID || kind == ES_COMET;
}

/* What is seen from outside, which decides how it scatters light and what its relief is like. */
typedef enum es_surface_kind {
    ES_SURFACE_STELLAR,
    ES_SURFACE_ROCK,      /* airless regolith: the Moon, Mercury, asteroids */
    ES_SURFACE_ICE,       /* frozen and bright: Europa, Pluto; a projected one may have air */
    ES_SURFACE_DESERT,    /* dry ground under air: Mars */
    ES_SURFACE_TEMPERATE, /* land and sea under air: the Earth */
    ES_SURFACE_VEILED,    /* ground under unbroken cloud or haze: Venus, Titan */
    ES_SURFACE_GAS,       /* no ground: the giants */
} es_surface_kind;

typedef enum es_air_kind {
    ES_AIR_NONE,
    ES_AIR_EARTH,
    ES_AIR_MARS,
    ES_AIR_VENUS,
    ES_AIR_TITAN,
    ES_AIR_JUPITER,
    ES_AIR_SATURN,
    ES_AIR_URANUS,
    ES_AIR_NEPTUNE,
    ES_AIR_DERIVED, /* from the body's pressure and temperature */
} es_air_kind;

/* Uniform rotation. Bodies with a fuller model have their mean values here. */
typedef struct es_spin {
    es_vec3 pole;          /* ICRF */
    double meridian_j2000; /* the IAU's W, from the equator's node on the ICRF equator */
    double rate_rad_s;
} es_spin;

typedef enum es_ring_kind { ES_RINGS_NONE, ES_RINGS_SATURN, ES_RINGS_URANUS, ES_RINGS_SEEDED } es_ring_kind;

/* What nobody has measured of a real body, and it has a usual value for so that it can be drawn. */
enum {
    ES_ASSUMED_SIZE = 1,
    ES_ASSUMED_ALBEDO = 2,
    ES_ASSUMED_COLOUR = 4,
    ES_ASSUMED_POLE = 8,
    ES_ASSUMED_DAY = 16
};

typedef struct es_body {
    char name[ES_NAME_TEXT];
    char designation[ES_NAME_TEXT]; /* another name that it is known by, such as "Jupiter I"; may be empty */
    char path[ES_NAME_TEXT];        /* the address's `b:` part, such as "3.1"; empty for the star */
    es_body_kind kind;
    int parent;     /* the body that it is said to circle: an earlier index in its system, or -1 */
    bool projected; /* worked out from its star, not measured; of a discovered planet, its looks are */
    int assumed;    /* a sum of ES_ASSUMED_ flags */
    uint64_t seed;  /* for detail that nobody has measured */

    es_vec3 radii_m; /* along the prime meridian, 90 degrees east, and the pole */
    double gm_m3_s2; /* 0 where unknown */
    es_motion motion;
    es_orbit orbit; /* about its parent: mean elements, where its motion is not a conic */
    es_spin spin;
    int naif_id; /* picks the fuller models of rotation and brightness; 0 for none */

    es_surface_kind surface;
    double geometric_albedo;
    es_rgb tint;          /* luminance 1: the disc's mean reflectance, or a star's own light */
    double absolute_vmag; /* a star's at 10 pc; any other body's at 1 au and zero phase */
    double phase_slope;   /* G of the H-G law, for bodies with no law of their own */
    /* A comet with its coma has V = coma_vmag + 5 log(distance) + coma_slope log(distance from the star), in
     * au. The slope is 0 for a body with no coma. */
    double coma_vmag, coma_slope;
    double temperature_k; /* a star's effective temperature, or at the surface; 0 where unknown */

    es_air_kind air;
    double pressure_pa;
    double sea_share; /* of the surface; seas lie at height zero */
    es_ring_kind rings;
    double ring_inner_m, ring_outer_m;

    const struct es_variable *variable;   /* of a star whose light changes; else NULL */
    const struct es_exoplanet *discovery; /* what was measured of another star's planet; else NULL */
} es_body;

/* Nobody has seen it at all. */
static inline bool es_is_invented(const es_body *body) {
    return body->projected && !body->discovery;
}

static inline double es_largest_radius(const es_body *body) {
    return fmax(body->radii_m.x, fmax(body->radii_m.y, body->radii_m.z));
}

#endif
