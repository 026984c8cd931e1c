/* Where things appear from somewhere. Vectors are metres on ICRF axes. */
#ifndef ES_ALMANAC_SIGHT_H
#define ES_ALMANAC_SIGHT_H

#include "universe/system.h"

/* Geodetic, on any body's ellipsoid. */
typedef struct es_place {
    double latitude, longitude, height_m;
} es_place;

/* An eye, held relative to a body so that it keeps its precision anywhere. */
typedef struct es_observer {
    const es_system *system;
    int anchor;
    es_instant at;
    es_vec3 offset_m;        /* from the anchor's centre */
    es_state state;          /* from the system's barycentre */
    es_mat3 icrf_to_horizon; /* rows: east, north and up at the place under the eye */
} es_observer;

/* Turning with the body. */
es_observer es_observer_on(const es_system *system, int body, es_place place, es_instant at);
/* Moving with the body's centre. */
es_observer es_observer_near(const es_system *system, int body, es_vec3 offset_m, es_instant at);

/* A place in the body's own axes, and back. */
es_vec3 es_place_position(const es_body *body, es_place place);
es_place es_place_at(const es_body *body, es_vec3 position_m);

/* A body of the observer's own system. */
typedef struct es_sight {
    es_instant emitted;  /* when the light left it */
    es_state state;      /* its own at that instant, from the system's barycentre */
    es_vec3 astrometric; /* unit: light time only */
    es_vec3 apparent;    /* unit: with deflection and aberration, without air */
    double distance_m;
    es_vec3 to_star_m; /* from the body to the star that lights it */
    double phase_angle;
    double vmag;       /* above the air and outside any eclipse, with its rings */
    double globe_vmag; /* the same without rings */
} es_sight;

es_sight es_see(const es_observer *observer, int body);

/* An astrometric direction as the moving observer sees it, and back. */
es_vec3 es_aberrate(const es_observer *observer, es_vec3 astrometric);
es_vec3 es_unaberrate(const es_observer *observer, es_vec3 apparent);

#endif
