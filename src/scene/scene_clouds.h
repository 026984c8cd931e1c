/* The volumetric clouds of a scene. They lie round its home. */
#ifndef ES_SCENE_SCENE_CLOUDS_H
#define ES_SCENE_SCENE_CLOUDS_H

#include "atmosphere/clouds/layer.h"
#include "atmosphere/clouds/sheets.h"
#include "scene/scene.h"

/* Never ES_CLOUDS_AS_FRAME. */
es_cloud_quality es_scene_cloud_quality(const es_scene *scene);

/* False where none are to be drawn: at coverage 0, with no air, or from too high. */
bool es_scene_clouds(const es_scene *scene, es_cloud_layer *layer);
bool es_scene_sheets(const es_scene *scene, es_cloud_sheets *sheets);

/* How fast the wind carries the nearest of them across the frame, in pixels a second. */
double es_scene_cloud_speed_px(const es_scene *scene);

/* How much light gets through them along a refracted ICRF direction: all, until the scene has a field. */
double es_scene_past_clouds(const es_scene *scene, es_vec3 seen);

#endif
