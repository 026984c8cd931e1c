/* How a body or a barycentre moves about its centre. */
#ifndef ES_ASTRO_MOTION_MOTION_H
#define ES_ASTRO_MOTION_MOTION_H

#include <stdbool.h>

#include "base/vector.h"
#include "time/instant.h"

typedef struct es_ephemeris es_ephemeris;
typedef struct es_moon_motion es_moon_motion;

typedef struct es_state {
    es_vec3 position_m, velocity_m_s;
} es_state;

static inline es_state es_state_add(es_state a, es_state b) {
    return (es_state){es_add(a.position_m, b.position_m), es_add(a.velocity_m_s, b.velocity_m_s)};
}
static inline es_state es_state_sub(es_state a, es_state b) {
    return (es_state){es_sub(a.position_m, b.position_m), es_sub(a.velocity_m_s, b.velocity_m_s)};
}

/* A conic, for any eccentricity. */
typedef struct es_orbit {
    double periapsis_m, eccentricity;
    double gm_m3_s2; /* of the pair */
    es_instant periapsis_time;
    es_mat3 icrf_to_plane; /* rows: toward periapsis, 90 degrees on, and the orbit's pole */
} es_orbit;

/* About the Sun, on the ecliptic of J2000, as the Minor Planet Center gives them: TT, au and degrees. */
typedef struct es_elements {
    double perihelion_jd, perihelion_au, eccentricity, inclination, node, perihelion_argument;
    double epoch_jd; /* when they osculated */
} es_elements;

/* A point of a system's tree. From zero up it is a body, by its index. ES_ROOT is the whole system's
 * barycentre, and below that are the barycentres of its parts. */
typedef int es_node;
enum { ES_ROOT = -1 };

static inline es_node es_barycentre_node(int barycentre) {
    return ES_ROOT - 1 - barycentre;
}

typedef enum es_motion_kind {
    ES_MOTION_AT_CENTRE,
    ES_MOTION_CONIC,
    ES_MOTION_MINOR,     /* under the planets' pull: see solar/minor_motion.h */
    ES_MOTION_SATELLITE, /* see satellites/flight.h */
    ES_MOTION_SERIES,    /* a moon's fitted series */
    ES_MOTION_PLANET_THEORY,
    ES_MOTION_EARTH_THEORY,
    ES_MOTION_LUNAR_THEORY,
} es_motion_kind;

typedef struct es_motion {
    es_motion_kind kind;
    es_node centre;
    int naif_id; /* an ephemeris that has this id at a time takes the motion's place; 0 for none */
    union {
        struct {
            es_elements elements;
            bool is_users; /* a built-in body was given them, in place of its own */
        } minor;
        struct {
            const es_moon_motion *terms;
            double scale; /* 1 for the moon, and negative for the planet that it swings */
        } series;
        int planet; /* 1 for Mercury to 8 for Neptune */
    };
} es_motion;

/* From its centre, on ICRF axes, without the ephemeris files. `orbit` is the mover's own conic. Only the
 * theories of the Earth and the Moon need `ephemeris`, for its cache. A minor body's is that of its conic. */
es_state es_motion_state(const es_motion *motion, const es_orbit *orbit, es_ephemeris *ephemeris,
                         es_instant at);

#endif
