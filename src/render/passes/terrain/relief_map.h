/* The relief in each pixel of a frame, drawn from a selection of patches. relief.glsl has its layout. */
#ifndef ES_RENDER_PASSES_TERRAIN_RELIEF_MAP_H
#define ES_RENDER_PASSES_TERRAIN_RELIEF_MAP_H

#include "render/passes/drawing.h"
#include "render/passes/terrain/materials.h"
#include "render/passes/terrain/patch_atlas.h"
#include "render/passes/terrain/prop_cards.h"
#include "scene/relief_view.h"

/* Large. Zero is an empty one. */
typedef struct es_relief_map {
    es_selection selection;
    es_patch_atlas atlases[ES_PATCH_CACHES];
    int count; /* of the selection's quarters that meet the frame */
    es_quarter_instance instances[4 * ES_MOST_PATCHES], in_block[4 * ES_MOST_PATCHES];
    es_extent extents[4 * ES_MOST_PATCHES];
    es_prop_cards props;
    es_target hits; /* the nearest triangle at each sample of one block */
    es_target pixels;
    es_pixel_box box;  /* the part of `pixels` that can hold any relief */
    uint64_t contents; /* a hash of what it shows */
    int columns_drawn; /* of that, from the left */
} es_relief_map;

/* Sends the GPU the patches made so far, so that the frame which completes a selection does not send them
 * all. */
void es_relief_map_preload(es_relief_map *map, const es_drawing *drawing, const es_patch_cache *patches);

/* Sends the GPU what `selection`, which was made from `patches`, has in the frame, and finds `box`. */
void es_relief_map_list(es_relief_map *map, es_drawing *drawing, const es_relief_view *view,
                        const es_patch_cache *patches, const es_projection *frame);

/* Then brings at least the first `columns` up to date with that list. */
void es_relief_map_draw(es_relief_map *map, es_drawing *drawing, const es_relief_view *view,
                        const es_patch_cache *patches, const es_projection *frame,
                        const es_materials *materials, int columns);

#endif
