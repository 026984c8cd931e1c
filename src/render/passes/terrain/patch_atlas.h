/* The cache's patches on the GPU, each in its slot of four atlases, and the mesh that draws a quarter of
 * one. */
#ifndef ES_RENDER_PASSES_TERRAIN_PATCH_ATLAS_H
#define ES_RENDER_PASSES_TERRAIN_PATCH_ATLAS_H

#include "gpu/gpu.h"
#include "terrain/patches/patch_cache.h"

/* As terrain.vert.glsl takes a quarter. */
typedef struct es_quarter_instance {
    float in_camera[4], from_eye[4], from_centre[4], lengths[4];
} es_quarter_instance;

/* Zero is an empty one. */
typedef struct es_patch_atlas {
    es_texture vertices, relief, colour, hollow;
    es_mesh mesh;
    int mesh_cells;
} es_patch_atlas;

/* The most patches that this GPU's atlases can hold. */
int es_patch_atlas_room(const es_gpu *gpu);

/* Sizes it for the cache. */
void es_patch_atlas_ensure(es_patch_atlas *atlas, es_gpu *gpu, const es_patch_cache *cache);

/* Sends what is new of a patch, and returns whether anything was. New shadows wait for `with_shadows`. */
bool es_patch_atlas_upload(const es_patch_atlas *atlas, es_patch *patch, bool with_shadows);

/* With terrain.vert.glsl current. */
void es_patch_atlas_draw(es_patch_atlas *atlas, es_gpu *gpu, const es_target *target,
                         const es_quarter_instance *instances, int count);

#endif
