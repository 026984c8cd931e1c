/* The time of year, for the Earth's snow, ice and plants. */
#ifndef ES_SCENE_SEASON_H
#define ES_SCENE_SEASON_H

#include "scene/scene.h"

/* Of the year's turn since the north's coldest day. Both are 0 for a body or a picture without seasons. */
typedef struct es_season {
    double cos, sin;
} es_season;

es_season es_season_of(const es_scene *scene, const es_body *body);

#endif
