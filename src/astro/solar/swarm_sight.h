/* A swarm's members and the listed bodies as points of light, without making bodies of them. */
#ifndef ES_ASTRO_SOLAR_SWARM_SIGHT_H
#define ES_ASTRO_SOLAR_SWARM_SIGHT_H

#include "astro/sight.h"

typedef struct es_seen_member {
    int body;
    es_vec3 direction;           /* unit, astrometric */
    es_vec3 drift;               /* of that, each second */
    double distance_m, diameter; /* the second in radians */
    es_rgb lux;                  /* at the eye, above any air and outside any eclipse */
} es_seen_member;

/* It finds the members in a cone that pass any one of its tests. */
typedef struct es_swarm_query {
    const es_observer *eye;
    es_vec3 axis; /* unit */
    double half_angle;
    double faintest_vmag, faintest_comet_vmag; /* -INFINITY for no such test */
    double within_m;                           /* 0 for none */
    double least_diameter;                     /* radians; INFINITY for none */
    es_status (*visit)(void *user, const es_seen_member *member, es_error *error);
    void *user;
    bool bright_list_only;
} es_swarm_query;

/* In the order of their indices. Members below the system's `body_count` are left out. No result depends on
 * earlier calls, though one on the same day as the last is many times faster. ES_PENDING comes after all that
 * is at hand has been visited. */
es_status es_swarm_visit(const es_swarm_query *query, es_error *error);

/* A comet this bright may reach a frame with its tail from anywhere in the sky. */
#define ES_TAILED_COMET_VMAG 13.0

/* For a minor body below the system's `body_count`. If it cannot pass the query, `*is_rough` is set and
 * `*sight` is that of its conic. Otherwise the caller asks es_see, and ES_PENDING says that its answer is not
 * final. */
es_status es_minor_sight(const es_swarm_query *query, int body, es_sight *sight, bool *is_rough,
                         es_error *error);

#endif
