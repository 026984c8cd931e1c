/* The height of the ground on any solid body: measured where it has been, seeded below that. */
#ifndef ES_UNIVERSE_TERRAIN_H
#define ES_UNIVERSE_TERRAIN_H

#include "universe/system.h"

typedef struct es_dem es_dem;

typedef enum es_terrain_kind { ES_TERRAIN_OFF, ES_TERRAIN_MEASURED, ES_TERRAIN_DETAILED } es_terrain_kind;

typedef struct es_terrain_settings {
    es_terrain_kind kind;
    const es_dem *dem; /* the user's own heights for the Earth, or NULL */

    /* A site whose elevation the user gave. The ground near it is eased to that; with ES_TERRAIN_OFF the
     * whole ellipsoid is raised to it. */
    bool pinned;
    double pin_latitude, pin_longitude, pin_height_m;
} es_terrain_settings;

/* A plain value, valid for as long as the world and the settings' `dem`. */
typedef struct es_terrain {
    es_body body;
    es_terrain_settings settings;
} es_terrain;

/* ES_PENDING while measured heights are on their way; `terrain` is then the smooth ellipsoid, and usable. */
es_status es_terrain_open(es_terrain *terrain, const es_system *system, int body,
                          const es_terrain_settings *settings, es_error *error);

/* No drawn ground is further than this above or below the ellipsoid. 0 where it is smooth. */
double es_terrain_relief_m(const es_body *body, const es_terrain_settings *settings);

/* Of the drawn ground or sea above the ellipsoid, at a geodetic place. */
double es_terrain_height(const es_terrain *terrain, double latitude, double longitude);

#endif
