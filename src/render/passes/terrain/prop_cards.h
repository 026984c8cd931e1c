/* Stones and trees, drawn as cards among the terrain's triangles. */
#ifndef ES_RENDER_PASSES_TERRAIN_PROP_CARDS_H
#define ES_RENDER_PASSES_TERRAIN_PROP_CARDS_H

#include "render/passes/drawing.h"
#include "scene/relief_view.h"
#include "terrain/patches/props.h"

/* Zero is an empty one. */
typedef struct es_prop_cards {
    es_props all[ES_PROP_KINDS], picked;
    es_pixel_box *boxes[ES_PROP_KINDS]; /* that each can touch, with its shadow */
    es_mesh mesh;
} es_prop_cards;

/* How far they can reach past the ground's own outline. */
double es_prop_cards_reach_px(const es_scene *scene, const es_relief_view *view);

/* Only a picture at high quality has any. */
void es_prop_cards_gather(es_prop_cards *cards, es_drawing *drawing, const es_relief_view *view,
                          const es_selection *selection, const es_projection *frame);

static inline bool es_prop_cards_any(const es_prop_cards *cards) {
    return cards->all[ES_STONE].count || cards->all[ES_TREE].count;
}

/* Picks those that meet a block, and returns whether any do. Then draw them with prop.vert.glsl current. */
bool es_prop_cards_pick(es_prop_cards *cards, es_gpu *gpu, es_prop_kind kind, es_pixel_box block);
void es_prop_cards_draw(es_prop_cards *cards, es_gpu *gpu, es_prop_kind kind, const es_relief_view *view,
                        const es_target *samples);

void es_prop_cards_release(es_prop_cards *cards);

#endif
