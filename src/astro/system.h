/* A system is a tree of bodies and barycentres, with a list of the bodies that light it. Vectors are metres
 * on ICRF axes. */
#ifndef ES_ASTRO_SYSTEM_H
#define ES_ASTRO_SYSTEM_H

#include "astro/body.h"
#include "astro/seed.h"
#include "earthshine/status.h"

typedef struct es_world es_world;
typedef struct es_swarm es_swarm;

/* Names a star for good. Zero is the Sun; the catalogue gives the other values their meaning. */
typedef uint64_t es_system_id;
#define ES_SOL ((es_system_id)0)

/* The body that a system is named after: the one that the star catalogue lists. In a pair the other star
 * comes next. */
enum { ES_PRIMARY, ES_COMPANION };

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

/* Anything with an address. */
typedef struct es_object {
    es_system_id system;
    int body;
    int feature; /* a named place on that body, as astro/features/features.h numbers them; 0 for the body */
} es_object;

static inline es_object es_object_of(es_system_id system, int body) {
    return (es_object){.system = system, .body = body};
}

static inline bool es_same_object(es_object a, es_object b) {
    return a.system == b.system && a.body == b.body && a.feature == b.feature;
}

/* A body of the Solar System. */
static inline es_object es_solar_object(int body) {
    return es_object_of(ES_SOL, body);
}
static inline bool es_is_solar(es_object object) {
    return object.system == ES_SOL;
}
static inline bool es_is_sun(es_object object) {
    return es_same_object(object, es_solar_object(ES_SUN));
}
static inline bool es_is_earth(es_object object) {
    return es_same_object(object, es_solar_object(ES_EARTH));
}

/* A star or a deep-sky object, which is seen from afar without opening its system. */
static inline bool es_is_catalogued(es_object object) {
    return object.body == ES_PRIMARY;
}

typedef struct es_barycentre {
    es_motion motion;
    es_orbit orbit;
} es_barycentre;

/* A rule of the generator, which gives a star no more than this. It bounds no other kind of system. */
enum { ES_GENERATED_WORLDS = 47, ES_GENERATED_BODIES = 2 + ES_GENERATED_WORLDS };

/* A plain value that the caller owns and may copy. Reach its bodies through es_system_body. */
typedef struct es_system {
    const es_world *world;
    es_seed seed; /* of what is projected: the world's, or a picture's own */
    es_system_id id;
    es_state barycentre; /* from the Solar System's, at J2000; it moves in a straight line */

    int body_count;        /* those that are always there. A swarm's members take the indices after them */
    const es_body *bodies; /* held by the world; NULL where they are `generated` */
    const es_barycentre *barycentres;
    const int *lights; /* the bodies that shine */
    int light_count;
    es_system_id companion;  /* the second light's own id, if there is one */
    es_ephemeris *ephemeris; /* NULL for none */
    es_swarm *swarm;         /* NULL for none */
    es_body generated[ES_GENERATED_BODIES];
} es_system;

/* From the provider of that kind of id. ES_BAD_INPUT for an id that names no star; ES_PENDING while the
 * star's part of the catalogue is on its way. */
es_status es_system_open(const es_world *world, es_system_id id, es_system *system, es_error *error);
es_status es_system_open_seeded(const es_world *world, es_seed seed, es_system_id id, es_system *system,
                                es_error *error);

/* The indices of the pack's listed comets and asteroids start here, past any swarm's. */
enum { ES_FIRST_LISTED = 1 << 28 };
static inline bool es_is_listed(int body) {
    return body >= ES_FIRST_LISTED;
}

/* Those of the Earth's artificial satellites lie between. */
enum { ES_FIRST_SATELLITE = 1 << 27 };
static inline bool es_is_satellite(int body) {
    return body >= ES_FIRST_SATELLITE && body < ES_FIRST_LISTED;
}

/* One past the `body_count` is a body once es_system_promote has made it one, as resolving a name does. */
const es_body *es_system_body(const es_system *system, int body);
es_status es_system_promote(const es_system *system, int body, es_error *error);

static inline es_object es_system_object(const es_system *system, int body) {
    return es_object_of(system->id, body);
}

/* Geometric, from the system's barycentre. */
es_state es_body_state(const es_system *system, es_node body, es_instant at);

/* The same from its parent's centre. Zero for a body that has no parent. */
es_state es_body_state_from_parent(const es_system *system, int body, es_instant at);

/* The star that a body circles, or its planet does. For a star it is itself. */
int es_star_of_body(const es_system *system, int body);

/* The light that gives a body most at that time. For a light it is itself. */
int es_light_of(const es_system *system, int body, es_instant at);

/* The rotation from ICRF axes to the body's own: x through the prime meridian, z through the north pole. */
es_mat3 es_body_orientation(const es_system *system, int body, es_instant at);

/* How long after the epoch of its elements a body is asked for. */
typedef struct es_elements_age {
    double days;       /* negative before it; NAN for a body that elements do not place */
    const char *doubt; /* why its place may be wrong, as a clause; NULL if it can be trusted */
} es_elements_age;

es_elements_age es_age_of(const es_system *system, int body, es_instant at);

/* For a body that is asked for or that shows in a picture. It warns the host, once, if its place at that time
 * is doubtful, and is ES_PENDING while that place is not final. ES_BAD_INPUT for a satellite that cannot be
 * placed then. */
es_status es_body_check_date(const es_system *system, int body, es_instant at, es_error *error);

/* The whole disc's light at a phase angle, over that at zero phase, by the body's published law. */
double es_body_phase_law(const es_body *body, double phase_angle);

#endif
