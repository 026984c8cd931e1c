/* Whether a body's relief shows in a scene, and how finely it is to be drawn. */
#ifndef ES_SCENE_RELIEF_VIEW_H
#define ES_SCENE_RELIEF_VIEW_H

#include "scene/globe_view.h"
#include "terrain/patches/selection.h"

typedef enum es_shadows { ES_NO_SHADOWS, ES_SHADOWS_OF_STAR, ES_SHADOWS_OF_NEIGHBOUR } es_shadows;

typedef struct es_relief_view {
    double fade; /* 0 where the ellipsoid serves, and then nothing else is set */
    es_terrain terrain;
    es_ground_view ground; /* of the whole picture, so that its tiles agree; without the budget */
    double budget_share;   /* of the cache */
    es_shadows shadows;
    bool from_afar;
    es_vec3 radii_m;   /* of globe space */
    double eye_excess; /* the square of the eye's distance there, less 1 */
    int samples_across, samples_up;
} es_relief_view;

/* ES_PENDING while the heights are on their way. */
es_status es_relief_view_of(es_relief_view *view, const es_scene *scene, const es_scene_body *body,
                            const es_globe_view *globe, es_error *error);

/* Sizes the cache for a quality, within the most patches that the GPU can hold. */
void es_relief_shape_cache(es_patch_cache *cache, es_quality quality, int most);

#endif
