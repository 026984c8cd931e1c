/* Measures a body's light, and asks the look what an exposure gives it on top of its scale. */
#ifndef ES_SCENE_GAIN_H
#define ES_SCENE_GAIN_H

#include "camera/look/look.h"
#include "scene/scene.h"

/* The geometric albedo as the look takes it: NAN where dark seas and white clouds make a mean of no use. */
double es_exposed_reflectance(const es_body *body);

/* For all of its light, whether as a point or as a disc. */
double es_body_gain(const es_scene *scene, const es_scene_body *body, const es_exposure *exposure);

/* On top of that, for the light that its neighbour throws on it. */
double es_neighbour_gain(const es_scene *scene, const es_scene_body *body, const es_exposure *exposure);

#endif
