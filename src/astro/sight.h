/* Where things appear from somewhere. Vectors are metres on ICRF axes. */
#ifndef ES_ASTRO_SIGHT_H
#define ES_ASTRO_SIGHT_H

#include "astro/system.h"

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

/* A body's motion and axes at one instant, which all the eyes on it share. */
typedef struct es_body_frame {
    const es_system *system;
    int body;
    es_instant at;
    es_state state;
    es_mat3 icrf_to_body;
} es_body_frame;

es_body_frame es_body_frame_at(const es_system *system, int body, es_instant at);
es_observer es_observer_in(const es_body_frame *frame, es_place place);

/* Turning with the body: both of those at once. */
es_observer es_observer_on(const es_system *system, int body, es_place place, es_instant at);
/* Moving with the body's centre, so that the body appears exactly at -offset_m, as it was when its light
 * left. Beyond the planets the eye slows to rest, so that the stars do not swing with the body's year. */
es_observer es_observer_near(const es_system *system, int body, es_vec3 offset_m, es_instant at);

/* A place in the body's own axes, and back. */
es_vec3 es_place_position(const es_body *body, es_place place);
es_place es_place_at(const es_body *body, es_vec3 position_m);

typedef struct es_sight {
    es_instant emitted;  /* when the light left it */
    es_state state;      /* its own at that instant, from the system's barycentre */
    es_vec3 astrometric; /* unit: light time only */
    es_vec3 apparent;    /* unit: with deflection and aberration, without air */
    double distance_m;
    int star;          /* the light that gives it most; itself for a light */
    es_vec3 to_star_m; /* from the body to that */
    double phase_angle;
    double vmag;       /* above the air and outside any eclipse, with its rings or its coma */
    double globe_vmag; /* the same for the solid body alone */
} es_sight;

/* A body of the observer's own system. */
es_sight es_see(const es_observer *observer, int body);

/* The same sight by the light of another of its system's stars alone. */
es_sight es_sight_lit_by(const es_system *system, int body, es_sight sight, int star);

/* The light that gives the anchor most. */
es_sight es_see_star(const es_observer *observer);

/* Anything with an address. A deep-sky object's distance is NAN, and so may its magnitude be. */
es_status es_see_object(const es_observer *observer, es_object object, es_sight *sight, es_error *error);

/* Radians, without air. Azimuth runs from north through east, in [0, 2 pi). */
typedef struct es_horizontal {
    double azimuth, altitude;
} es_horizontal;

es_horizontal es_horizontal_of(const es_observer *observer, es_vec3 apparent);

/* How long ago light left a body that moves straight through `apart_m`, now, at `velocity_m_s`. */
double es_light_time(es_vec3 apart_m, es_vec3 velocity_m_s);

/* An astrometric direction as the moving observer sees it, and back. */
es_vec3 es_aberrate(const es_observer *observer, es_vec3 astrometric);
es_vec3 es_unaberrate(const es_observer *observer, es_vec3 apparent);

#endif
