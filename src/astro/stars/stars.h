/* Everything outside the eye's own system: stars in three dimensions, and deep-sky directions.
 * Stars, or the barycentres of pairs, move in straight lines, and each is where the Sun's observers see it:
 * no light time passes between systems. Vectors are on ICRS axes. */
#ifndef ES_ASTRO_STARS_STARS_H
#define ES_ASTRO_STARS_STARS_H

#include "astro/system.h"

/* Where the stars are seen from. */
typedef struct es_star_eye {
    const es_system *system;
    es_vec3 position_m; /* from that system's barycentre */
    es_instant at;
} es_star_eye;

typedef struct es_seen_star {
    es_vec3 direction; /* unit, astrometric: proper motion and parallax, but no aberration */
    es_rgb lux;        /* at the eye, above any air */
    es_system_id id;
} es_seen_star;

typedef struct es_star_query {
    es_star_eye eye;
    es_vec3 axis; /* unit */
    double half_angle;
    double faintest_vmag; /* as the eye sees it; INFINITY for all */
    void (*visit)(void *user, const es_seen_star *stars, int count);
    void *user;
    bool as_listed; /* the catalogue's rows alone: no pair orbits, no star varies, and none is added */
} es_star_query;

/* Calls `visit`, in batches and always in the same order, with every star in the cone that is bright enough,
 * but for the eye's own. `*complete_vmag`, which may be NULL, is `faintest_vmag`, or brighter while some of
 * the catalogue is on its way: the status is then ES_PENDING, and the stars at hand have been visited. */
es_status es_stars_visit(const es_star_query *query, double *complete_vmag, es_error *error);

/* One star or deep-sky object of any system but the eye's. */
typedef struct es_far_sight {
    es_vec3 astrometric; /* unit */
    double distance_m;   /* NAN for a deep-sky object */
    double vmag;         /* NAN where it has none */
} es_far_sight;

es_status es_see_far(const es_star_eye *eye, es_system_id id, es_far_sight *sight, es_error *error);

/* A deep-sky object has an id so that it can be named and aimed at, but it does not open as a system. */
bool es_is_deep_sky(es_system_id id);

#endif
