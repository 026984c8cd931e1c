/* The C side of materials.glsl and land_cover.glsl. */
#ifndef ES_RENDER_PASSES_TERRAIN_MATERIALS_H
#define ES_RENDER_PASSES_TERRAIN_MATERIALS_H

#include "render/passes/body_plan.h"
#include "render/passes/globe/appearance.h"
#include "scene/relief_view.h"
#include "scene/season.h"

typedef struct es_materials {
    const es_body_plan *plan;
    const es_appearance *appearance; /* the Earth's, whose map tells what covers it; else NULL */
    es_season season;
    char defines[80];
} es_materials;

es_materials es_materials_of(es_drawing *drawing, const es_body_plan *plan);

/* Changes with anything that would change how they look. */
uint64_t es_materials_key(const es_materials *materials);

void es_materials_bind(const es_materials *materials, es_gpu *gpu, const es_relief_view *view);

#endif
