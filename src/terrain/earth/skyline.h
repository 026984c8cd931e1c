/* The skyline that measured heights make for an eye on the Earth. Invented relief has no part in it. */
#ifndef ES_TERRAIN_EARTH_SKYLINE_H
#define ES_TERRAIN_EARTH_SKYLINE_H

#include "terrain/terrain.h"

enum { ES_SKYLINE_STEPS = 1440, ES_SKYLINE_REACH_M = 400000 };

/* The ground that makes the skyline in one direction. */
typedef struct es_crest {
    float geometric;  /* its altitude along a straight ray */
    float seen;       /* the same along a ray that the air bends */
    float distance_m; /* NAN where it is not known */
} es_crest;

/* Of real ground or water above sea level, with what is narrower than `footprint_m` perhaps smoothed away. */
double es_real_ground_m(const es_terrain *earth, double latitude, double longitude, double footprint_m);

/* May be ES_PENDING. */
es_status es_real_water_at(const es_system *sol, const es_terrain *earth, es_place place, bool *wet,
                           es_error *error);

/* The highest ground toward an azimuth, no further than `farthest_m`. The eye's height is above sea level. */
es_crest es_crest_toward(const es_terrain *earth, es_place eye, double azimuth, double farthest_m);

/* At even steps from north through east. The terrain's es_dem keeps the last one. May be ES_PENDING. */
es_status es_skyline_survey(const es_terrain *earth, es_place eye, es_crest crests[ES_SKYLINE_STEPS],
                            es_error *error);

#endif
