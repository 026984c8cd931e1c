/* The height of the ground on any solid body: measured where it has been, seeded below that. */
#ifndef ES_TERRAIN_TERRAIN_H
#define ES_TERRAIN_TERRAIN_H

#include "astro/sight.h"
#include "terrain/dem.h"
#include "terrain/earth/shores.h"
#include "terrain/landforms/landforms.h"
#include "terrain/maps.h"

typedef enum es_terrain_kind { ES_TERRAIN_OFF, ES_TERRAIN_MEASURED, ES_TERRAIN_DETAILED } es_terrain_kind;

typedef struct es_terrain_settings {
    es_terrain_kind kind;
    es_dem *dem; /* the Earth's heights from files and tiles, or NULL */

    /* A site whose elevation the user gave. The ground near it is eased to that; with ES_TERRAIN_OFF the
     * whole ellipsoid is raised to it. */
    bool pinned;
    double pin_latitude, pin_longitude, pin_height_m;
    bool sited;     /* the pin's place is the camera's site, with an elevation or without */
    double floor_m; /* 0, or under all the ground of the depression that the camera is in */
} es_terrain_settings;

/* What seeded relief is like on one body. */
typedef struct es_geology {
    double broad_m;          /* the scale of its continents and basins */
    double mountains;        /* from 0 for none to 1 for the Earth's */
    double erosion;          /* the slope that gullies add across a hillside, over its own */
    double craters;          /* from 0 for none to 1 where each new one erases an old one */
    double largest_crater_m; /* in radius */
    double complex_crater_m; /* craters of a larger radius have flat floors */
    double rocks;            /* from 0 for none to 1 for a stony plain of Mars */
    double widest_mottle;    /* in radians: wider patches of light and dark are the map's to show */
    double highest_m;        /* its real summit, which seeded ridges must not overtop; or INFINITY */
    double datum_m;          /* of its seas, in the seeded heights */
} es_geology;

enum { ES_SITE_LEVELS = 16 };

/* What a given elevation changes of the Earth round its site. */
typedef struct es_site_changes {
    double lift_m;                 /* of the summit over the built-in heights; negative for a basin */
    float hills_m[ES_SITE_LEVELS]; /* the part of that which each level of grid.h adds */
    es_water moved_water;          /* a lake that takes another level, or 0 */
    double moved_to_m;
    double islet_m; /* the radius of ground that is kept dry */
} es_site_changes;

/* A plain value, valid for as long as the world and the settings' `dem`. */
typedef struct es_terrain {
    es_body body;
    es_terrain_settings settings;
    bool smooth;         /* the ellipsoid and nothing else */
    es_heights measured; /* of width 0 where there are none */
    es_landforms landforms;
    bool mapped;           /* its ground has a colour map */
    const es_pack *shores; /* the Earth's, or NULL */
    es_site_changes site;
    es_geology geology;
    double radius_m;
    int measured_level, dem_level, finest_level; /* of grid.h; -1 where there is no such data */
    double sea_level_m;                          /* -INFINITY on a dry world, or with `shores` */
    es_vec3 pin;
    double pin_lift_m, pin_reach;
} es_terrain;

/* ES_PENDING while measured heights are on their way; `terrain` is then the smooth ellipsoid, and usable. */
es_status es_terrain_open(es_terrain *terrain, const es_system *system, int body,
                          const es_terrain_settings *settings, es_error *error);

/* Makes a copy of another engine's terrain read this one's data. May be ES_PENDING. */
es_status es_terrain_move(es_terrain *terrain, const es_pack *pack, es_dem *dem, es_error *error);

/* Asks for the shorelines that a height at a geodetic place needs. ES_PENDING while they are on their way. */
es_status es_terrain_await(const es_terrain *terrain, double latitude, double longitude, es_error *error);

/* No drawn ground is further than this above or below the ellipsoid. 0 where it is smooth. */
double es_terrain_relief_m(const es_body *body, const es_terrain_settings *settings);

/* Above the ellipsoid; -INFINITY on a dry world. */
double es_terrain_sea_level_m(const es_body *body, const es_terrain_settings *settings);

/* Of the drawn ground or sea above the ellipsoid, at a geodetic place. About 0.1 ms. */
double es_terrain_height(const es_terrain *terrain, double latitude, double longitude);

/* The same with what is narrower than `footprint_m` smoothed away, which is quicker. */
double es_terrain_height_over(const es_terrain *terrain, double latitude, double longitude,
                              double footprint_m);

/* The altitude of the skyline from an eye, toward an azimuth, without
 * refraction. */
double es_terrain_skyline(const es_terrain *terrain, es_place eye, double azimuth, double *crest_arc);
/* That of the ground so many radians away. The skyline's own distance goes to `crest_arc`, unless that is
 * NULL. */
double es_terrain_altitude(const es_terrain *terrain, es_place eye, double azimuth, double arc);

typedef enum es_site_kind {
    ES_SITE_SUMMIT,
    ES_SITE_BASIN,
    ES_SITE_SHORE,
    ES_SITE_STEEPEST,
    ES_SITE_CUBE_CORNER,
    ES_SITE_POLE,
    ES_SITE_KINDS
} es_site_kind;

/* Searches the terrain, in about a tenth of a second. The summit is the highest ground and the basin the
 * lowest dry ground. On a dry world the shore is where the ground crosses the datum. The site's height is
 * NAN, but for dry ground under sea level. May be ES_PENDING. */
es_status es_terrain_site(const es_terrain *terrain, es_site_kind kind, es_place *site, es_error *error);

#endif
