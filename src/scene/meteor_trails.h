/* The meteors that one sample of a picture holds, as short pieces of their paths. */
#ifndef ES_SCENE_METEOR_TRAILS_H
#define ES_SCENE_METEOR_TRAILS_H

#include "scene/scene.h"

typedef struct es_trail_piece {
    es_vec3 from, to; /* unit, airless, on ICRF axes */
    es_rgb lux;       /* above the air, while it shines */
    double share;     /* of the sample's time that it does */
} es_trail_piece;

typedef struct es_trail_query {
    const es_scene *scene; /* as the sample begins */
    double sample_s, shutter_s;
    es_cone sky;
    double faintest_vmag; /* of a point that shows, if it lasts the whole exposure */
    void (*visit)(void *user, const es_trail_piece *piece);
    void *user;
} es_trail_query;

/* None unless the eye is low over the Earth and the environment asks for them. */
es_status es_meteor_trails_visit(const es_trail_query *query, es_error *error);

#endif
