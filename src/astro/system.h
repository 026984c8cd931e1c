/* A star with its bodies, and where they are. Vectors are metres on ICRF axes. */
#ifndef ES_ASTRO_SYSTEM_H
#define ES_ASTRO_SYSTEM_H

#include "astro/body.h"
#include "earthshine/status.h"

typedef struct es_world es_world;

/* Names a star for good. Zero is the Sun; the catalogue gives the other values their meaning. */
typedef uint64_t es_system_id;
#define ES_SOL ((es_system_id)0)

/* Anything with an address. Body 0 is the star. */
typedef struct es_object {
    es_system_id system;
    int body;
} es_object;

typedef struct es_state {
    es_vec3 position_m, velocity_m_s;
} es_state;

static inline es_state es_state_add(es_state a, es_state b) {
    return (es_state){es_add(a.position_m, b.position_m), es_add(a.velocity_m_s, b.velocity_m_s)};
}
static inline es_state es_state_sub(es_state a, es_state b) {
    return (es_state){es_sub(a.position_m, b.position_m), es_sub(a.velocity_m_s, b.velocity_m_s)};
}

enum { ES_MOST_PROJECTED_BODIES = 48, ES_MOST_BODIES = 512 };

/* The Solar System's first bodies, by index. A planet's index is its number. */
enum {
    ES_SUN,
    ES_MERCURY,
    ES_VENUS,
    ES_EARTH,
    ES_MARS,
    ES_JUPITER,
    ES_SATURN,
    ES_URANUS,
    ES_NEPTUNE,
    ES_PLUTO,
    ES_LUNA
};

/* A plain value that the caller owns and may copy. Reach its bodies through es_system_body. */
typedef struct es_system {
    const es_world *world;
    uint64_t seed; /* of what is projected: the world's, or a picture's own */
    es_system_id id;
    es_state barycentre; /* from the Solar System's, at J2000; it moves in a straight line */
    int body_count;
    es_body own_bodies[ES_MOST_PROJECTED_BODIES]; /* unused for the Sun, whose bodies the world holds */
} es_system;

/* ES_PENDING while the star's part of the catalogue is on its way. */
es_status es_system_open(const es_world *world, es_system_id id, es_system *system, es_error *error);
es_status es_system_open_seeded(const es_world *world, uint64_t seed, es_system_id id, es_system *system,
                                es_error *error);
const es_body *es_system_body(const es_system *system, int body);

/* Geometric, from the system's barycentre. */
es_state es_body_state(const es_system *system, int body, es_instant at);

/* The same from its parent's centre. Zero for the star. */
es_state es_body_state_from_parent(const es_system *system, int body, es_instant at);

/* The rotation from ICRF axes to the body's own: x through the prime meridian, z through the north pole. */
es_mat3 es_body_orientation(const es_system *system, int body, es_instant at);

/* The whole disc's light at a phase angle, over that at zero phase, by the body's published law. */
double es_body_phase_law(const es_body *body, double phase_angle);

#endif
