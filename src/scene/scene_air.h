/* The air of a scene's bodies. */
#ifndef ES_SCENE_SCENE_AIR_H
#define ES_SCENE_SCENE_AIR_H

#include "atmosphere/air.h"
#include "atmosphere/aurora.h"
#include "atmosphere/towns/skyglow.h"
#include "scene/scene.h"

/* The air that is drawn on `body`, or false for none. The environment's coefficients are the anchor's only.
 * Needs the scene's pose, environment and `eye`. */
bool es_scene_air(const es_scene *scene, const es_body *body, es_air *air);

/* The share of today's lamps that light the home's air now, and the eye that sees them. 0 by day. */
double es_scene_towns(const es_scene *scene, es_town_eye *eye);

/* False where none can be seen. */
bool es_scene_aurora(const es_scene *scene, es_aurora *aurora);

/* The share of the towns' lamps that an eye in orbit is shown as points, were it night. */
double es_scene_towns_from_orbit(const es_scene *scene);

#endif
