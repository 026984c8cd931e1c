/* What has been measured of the Earth's surface at a place. Invented relief has no part in it. */
#ifndef ES_TERRAIN_EARTH_GROUND_H
#define ES_TERRAIN_EARTH_GROUND_H

#include "terrain/terrain.h"

typedef enum es_cover { ES_COVER_LAND, ES_COVER_WATER, ES_COVER_ICE } es_cover;

typedef struct es_ground {
    es_cover cover;
    double elevation_m; /* above sea level */
} es_ground;

/* At a geodetic place, in radians, with the settings' heights and pin. May be ES_PENDING. */
es_status es_ground_at(const es_system *system, const es_terrain_settings *settings, double latitude,
                       double longitude, es_ground *ground, es_error *error);

/* 0, or where the ground at a geodetic place or within 10 km is below sea level, a height under all of it. */
double es_floor_near(const es_heights *heights, double latitude, double longitude, double ground_m);

/* "land", "water" or "ice". */
const char *es_cover_name(es_cover cover);

/* An equirectangular map of ice sheets, which the baker shares: a bit a texel, the lowest first. */
#define ES_ICE_NAME "maps/399/ice.bin"
enum { ES_ICE_WIDTH = 4096 };

#endif
