/* Where to stand, and when, for the Sun or the Moon to sit on a landmark. As it climbs or sinks, that spot
 * moves along a line on the ground: far away while it is low, and close by when it is high. */
#ifndef ES_QUERY_STANDING_STANDING_H
#define ES_QUERY_STANDING_STANDING_H

#include "atmosphere/environment.h"
#include "query/almanac/watch.h"
#include "terrain/terrain.h"

enum { ES_MOST_STANCES = 64, ES_FARTHEST_STANCE_M = 250000 };

typedef struct es_standing_search {
    const es_system *sol;
    const es_terrain *earth; /* its measured heights */
    const es_environment *environment;
    es_marker marker;
    int body;
    bool centred; /* its centre is on the landmark's top; else its lower limb is */
    es_instant from, to;
    double eye_m;         /* above the ground */
    double distance_m;    /* that is wanted, or NAN */
    const es_place *near; /* or NULL; else only spots within `reach_m` of it count */
    double reach_m;
    bool hidden_too; /* also those that the daylight hides */
} es_standing_search;

/* One point of a line. */
typedef struct es_stance {
    es_instant at;
    es_place ground;
    es_bearing top; /* of the landmark */
} es_stance;

/* One rising or setting. */
typedef struct es_standing {
    bool rising;
    int count;
    es_stance line[ES_MOST_STANCES]; /* from near to far */

    /* The best spot on the line, and what it has. */
    es_stance best;
    bool in_water;
    bool blocked;        /* ground hides the landmark's top, or from behind it the disc */
    double lowest_shown; /* the altitude of the lowest part of the landmark that ground leaves in sight */
    double shown_share;  /* of its height; NAN for a summit */
    double radius;       /* of the disc */
    double sun_altitude, moon_lit;
    bool outshines_sky;
} es_standing;

typedef struct es_standings {
    int count, capacity;
    es_standing *each; /* the caller frees it, whatever the status */
} es_standings;

/* In order of time. May be ES_PENDING. */
es_status es_standings_find(const es_standing_search *search, es_standings *found, es_error *error);

#endif
