/* Stars and unresolved bodies as points in the frame. They are placed in doubles, so no lens makes them
 * jitter. */
#ifndef ES_SCENE_POINTS_H
#define ES_SCENE_POINTS_H

#include "scene/gain.h"

typedef struct es_point {
    float x, y, end_x, end_y; /* pixels; the two places differ for a streak */
    float light[3];           /* exposed, as if it all fell on one pixel, before the air */
    float ray[3];             /* camera axes */
    int body;                 /* its slot; -1 for a star of another system, or a swarm's member */
} es_point;

/* Faint stars come first, then the other stars, then bodies from far to near. Zero is an empty list. */
typedef struct es_points {
    es_point *items;
    int count, capacity;
    int faint_count;      /* of stars that have no wings, and need only a small spot */
    int sky_count;        /* of those before the bodies */
    double complete_vmag; /* fainter stars were left out */
} es_points;

static inline double es_point_luminance(const es_point *point) {
    return es_luminance((es_rgb){point->light[0], point->light[1], point->light[2]});
}

/* With `later`, each point runs to where that scene has it. May be ES_PENDING, with the stars at hand. */
es_status es_points_gather(es_points *points, const es_scene *scene, const es_scene *later,
                           const es_exposure *exposure, es_error *error);
void es_points_release(es_points *points);

/* The astrometric directions that can reach the frame in either scene. */
es_cone es_sky_in_frame(const es_scene *scene, const es_scene *last, double margin_px);

/* How many of them are drawn before a body of the scene that they were gathered in. */
int es_points_behind(const es_points *points, const es_scene *scene, const es_scene_body *body);

/* A body's light passes from its point to its disc as it grows: this much of it is the disc's. */
double es_disc_share(const es_scene_body *body);

#endif
