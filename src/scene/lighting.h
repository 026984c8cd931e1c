/* Who lights and who shades each body of a scene. */
#ifndef ES_SCENE_LIGHTING_H
#define ES_SCENE_LIGHTING_H

#include "atmosphere/eclipse.h"
#include "scene/scene.h"

/* An occluder's shadow where it falls, with the light that its air bends. Both are on the same axes. */
es_umbra es_scene_umbra(const es_scene *scene, const es_occluder *occluder, const es_light *star);

/* What a body sends to the eye, above the air. Every body must have its sight. */
es_rgb es_scene_body_lux(const es_scene *scene, int index);

/* Fills in the body's star, neighbour and occluders. It must have its orientation too. */
void es_scene_light_body(es_scene *scene, int index);

#endif
