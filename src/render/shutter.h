/* How much moves while the shutter is open, and so how many instants must be drawn. */
#ifndef ES_RENDER_SHUTTER_H
#define ES_RENDER_SHUTTER_H

#include "scene/scene.h"

typedef struct es_shutter_plan {
    int instants;    /* at least 1 */
    bool streaks;    /* points are drawn from each instant to the next */
    double sky_px;   /* the length of the longest star trail */
    double edges_px; /* the same for the ground and for resolved bodies */
    double cloud_px; /* and for the nearest cloud */
} es_shutter_plan;

/* The motion of the first part of a shutter, `sample_s` long and ending at `soon`, stands for all of it. */
double es_shutter_sample_s(double shutter_s);
es_shutter_plan es_shutter_plan_of(const es_scene *opening, const es_pose *soon, double shutter_s,
                                   int most_instants);

#endif
