/* What a body looks like, on the GPU: its maps and its rings. The last few bodies' are kept. */
#ifndef ES_RENDER_PASSES_GLOBE_APPEARANCE_H
#define ES_RENDER_PASSES_GLOBE_APPEARANCE_H

#include "render/passes/globe/map_window.h"

enum { ES_APPEARANCES = 12, ES_PHASE_STEPS = 24 };

typedef struct es_appearance {
    uint64_t key;
    unsigned last_drawn; /* 0 for a free one */
    es_map_windows layers[ES_MAP_LAYERS];
    const es_map_window *shown[ES_MAP_LAYERS];
    double drift;   /* of its map eastward, as a share of a turn */
    bool magnified; /* the colour map's texels are larger than the pixels that show them */
    es_texture rings;
    double ring_inner_m, ring_outer_m;
    float phase_table[ES_PHASE_STEPS][4];
} es_appearance;

typedef struct es_appearances {
    es_appearance kept[ES_APPEARANCES];
} es_appearances;

/* Loads what a view of `region` needs of the layers that have their bit set. */
es_appearance *es_appearance_of(es_appearances *all, es_drawing *drawing, const es_body *body,
                                es_map_region region, unsigned layers);

/* Sets what surface.glsl and ring_profile.glsl need. `whole` takes the coarse maps of the whole body. */
void es_appearance_bind(const es_appearance *appearance, es_gpu *gpu, const es_body *body, bool whole);
/* The same for maps.glsl alone. */
void es_appearance_bind_maps(const es_appearance *appearance, es_gpu *gpu, bool whole);

#endif
