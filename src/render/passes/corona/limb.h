/* The mountains on the edge of a body's disc. */
#ifndef ES_RENDER_PASSES_CORONA_LIMB_H
#define ES_RENDER_PASSES_CORONA_LIMB_H

#include "scene/scene.h"

enum { ES_LIMB_SAMPLES = 1024 };

/* How far the limb stands over its valleys, as a share of the radius, from -180 degrees round the first two
 * rows of `icrf_to_disc`. Valleys set an eclipse's contacts, so those keep their times. `known` is false for
 * a body with no measured heights. May be ES_PENDING. */
es_status es_limb_profile(const es_pack *pack, const es_scene_body *seen, es_mat3 icrf_to_disc,
                          float rises[ES_LIMB_SAMPLES], bool *known, es_error *error);

#endif
