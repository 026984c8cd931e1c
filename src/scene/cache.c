#include "scene/cache.h"

#include <stdlib.h>

#include "scene/relief_view.h"
#include "scene/scene_clouds.h"

es_patch_cache *es_scene_cache_patches(es_scene_cache *cache, es_quality quality) {
    es_patch_cache *patches = &cache->patches[es_patch_cache_index(quality)];
    es_relief_shape_cache(patches, quality, cache->most_patches);
    return patches;
}

static void use_ground(es_scene *scene, es_scene_cache *cache) {
    if (!scene->home) return;
    const es_globe_view globe = es_globe_view_of(scene, scene->home);
    es_relief_view view;
    /* Drawing it reports any failure. */
    if (es_relief_view_of(&view, scene, scene->home, &globe, NULL) != ES_OK || view.fade < 0.5) return;
    scene->patches = es_scene_cache_patches(cache, scene->quality);
    scene->terrain = view.terrain;
}

es_status es_scene_use_cache(es_scene *scene, es_scene_cache *cache, es_error *error) {
    const es_cloud_settings *clouds = &scene->environment->clouds;
    use_ground(scene, cache);
    if (clouds->coverage <= 0 || clouds->quality == ES_CLOUDS_OFF) {
        free(cache->clouds);
        cache->clouds = NULL;
    }
    es_cloud_layer layer;
    if (!es_scene_clouds(scene, &layer)) return ES_OK;
    if (!cache->clouds) {
        cache->clouds = calloc(1, sizeof *cache->clouds);
        cache->cloud_generation++;
    }
    if (!cache->clouds || !es_cloud_field_shape(cache->clouds, clouds->seed, clouds->coverage))
        return es_out_of_memory(error);
    scene->cloud_field = cache->clouds;
    return ES_OK;
}

void es_scene_cache_release(es_scene_cache *cache) {
    for (int index = 0; index < ES_PATCH_CACHES; index++) es_patch_cache_release(&cache->patches[index]);
    free(cache->clouds);
    cache->clouds = NULL;
}
