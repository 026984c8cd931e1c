/* What a view's scenes need that is costly to make, kept from one frame to the next. */
#ifndef ES_SCENE_CACHE_H
#define ES_SCENE_CACHE_H

#include "atmosphere/clouds/field.h"
#include "scene/scene.h"
#include "terrain/patches/orders.h"

/* A moving view and its settled picture draw the same ground in turn, so each keeps its patches. */
enum { ES_PATCH_CACHES = 2 };

static inline int es_patch_cache_index(es_quality quality) {
    return quality == ES_QUALITY_HIGH;
}

/* Large. Zero is an empty one, once `most_patches` is set. */
typedef struct es_scene_cache {
    int most_patches; /* that the GPU has room for */
    es_patch_cache patches[ES_PATCH_CACHES];
    es_patch_orders orders;
    es_cloud_field *clouds;    /* NULL while the picture has none */
    unsigned cloud_generation; /* counts the fields that have been allocated */
    es_sight_memory sights;
} es_scene_cache;

/* The patches for a quality. Changing between low and medium empties them. */
es_patch_cache *es_scene_cache_patches(es_scene_cache *cache, es_quality quality);

/* Gives a scene its relief and its volumetric clouds, for as long as the environment stays the same. Without
 * them es_scene_share_at_lens sees neither. */
es_status es_scene_use_cache(es_scene *scene, es_scene_cache *cache, es_error *error);

void es_scene_cache_release(es_scene_cache *cache);

#endif
