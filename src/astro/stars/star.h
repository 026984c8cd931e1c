/* One star, measured or projected: what is known of it, and what follows from that. */
#ifndef ES_ASTRO_STARS_STAR_H
#define ES_ASTRO_STARS_STAR_H

#include "astro/system.h"

typedef struct es_star {
    es_system_id id;
    es_state state; /* from the Solar System's barycentre at J2000, on ICRS axes */
    double absolute_vmag, b_v;
    const char *spectrum;  /* the MK type, in the pack; empty where none is on record */
    double parallax_error; /* radians; 0 where unknown */
    uint32_t hd, hr, sao;  /* 0 where it has none */
    /* Where one of these is false, the value stands in for a measurement. */
    bool has_parallax, has_radial_velocity, has_colour;
    bool projected;
    /* In the pack, and NULL for most stars. Generator 1 has no planets from it. */
    const struct es_pair *pair;
    const struct es_variable *variable;
    const struct es_planet_host *host;
    const struct es_exoplanet *planets;
} es_star;

typedef void (*es_star_visitor)(void *user, const es_star *star);

/* The Sun too. ES_BAD_INPUT for an id that names no star; may be ES_PENDING. */
es_status es_star_get(const es_world *world, es_seed seed, es_system_id id, es_star *star, es_error *error);

es_star es_star_of_sun(void);

static inline bool es_star_is_sun(const es_star *star) {
    return es_is_sun(es_object_of(star->id, ES_PRIMARY));
}

static inline es_vec3 es_position_at(es_state at_j2000, es_instant at) {
    return es_add_scaled(at_j2000.position_m, at_j2000.velocity_m_s, es_days_since_j2000(at) * ES_DAY_S);
}

/* Apparent less absolute magnitude. */
static inline double es_distance_modulus(double distance_m) {
    return 5 * log10(distance_m / (10 * ES_PARSEC_M));
}

#endif
