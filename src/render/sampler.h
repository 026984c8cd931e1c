/* The samples whose mean is a picture. The live view, stills and the meter all take theirs from here. */
#ifndef ES_RENDER_SAMPLER_H
#define ES_RENDER_SAMPLER_H

#include "scene/scene.h"

typedef struct es_sampler {
    int count; /* at least 1 */
    double shutter_s;
    int repeats; /* openings of the shutter after the first; `count` is of them all */
    double every_s;
    bool streaks;    /* points are drawn from each sample to the next */
    double sky_px;   /* the length of the longest star trail */
    double edges_px; /* the same for the ground and for resolved bodies */
    double cloud_px; /* and for the nearest cloud */
} es_sampler;

#define ES_ONE_SAMPLE ((es_sampler){.count = 1})

typedef struct es_sample {
    /* Its share of the shutter. It is drawn as that begins, and points streak to its end. */
    double from_s, to_s;
    double weight; /* in the mean of it and those before it */
    double dither; /* from 0 to 1: where marches begin */
} es_sample;

es_sample es_sampler_at(const es_sampler *sampler, int index);

/* The motion in this first part of a shutter stands for all of it. */
double es_shutter_trial_s(double shutter_s);

/* As many samples as the motion needs, up to `most`. `soon` is the pose after es_shutter_trial_s. */
es_sampler es_sampler_of(const es_scene *opening, const es_pose *soon, double shutter_s, int most);

/* The same for a shutter that opens several times. Each opening has at least one sample. */
es_sampler es_sampler_repeated(const es_sampler *once, int openings, double every_s, int most);

/* The few that a meter needs to follow the light through the same shutter. */
es_sampler es_sampler_for_meter(const es_sampler *picture);

#endif
