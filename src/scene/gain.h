/* What an exposure gives one body on top of its scale. Outside Enhanced each gain is 1. */
#ifndef ES_SCENE_GAIN_H
#define ES_SCENE_GAIN_H

#include "camera/exposure.h"
#include "scene/scene.h"

/* The albedo that Enhanced exposes a body for. */
double es_exposed_albedo(const es_body *body);

/* For all of its light, whether as a point or as a disc. */
double es_body_gain(const es_scene *scene, const es_scene_body *body, const es_exposure *exposure);

/* On top of that, for the light that its neighbour throws on it. */
double es_shine_gain(const es_scene *scene, const es_scene_body *body, const es_exposure *exposure);

#endif
