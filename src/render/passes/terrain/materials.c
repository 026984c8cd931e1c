#include "render/passes/terrain/materials.h"

#include <stdio.h>

#include "base/random.h"
#include "render/passes/globe/pass.h"
#include "terrain/patches/palette.h"

es_materials es_materials_of(es_drawing *drawing, const es_body_plan *plan) {
    const es_body *body = plan->seen->body;
    const bool temperate = body->surface == ES_SURFACE_TEMPERATE;
    es_materials materials = {.plan = plan, .season = es_season_of(drawing->scene, body)};
    if (temperate && !body->projected && plan->to_light.width)
        materials.appearance = es_globe_appearance(drawing, plan);
    if (materials.appearance && !materials.appearance->shown[ES_MAP_COLOUR]) materials.appearance = NULL;
    const bool fine = drawing->scene->quality == ES_QUALITY_HIGH;
    snprintf(materials.defines, sizeof materials.defines, "INVENTED=%s %s%s%s%s",
             drawing->scene->pose.terrain.kind == ES_TERRAIN_DETAILED ? "1.0" : "0.0",
             temperate   ? "TEMPERATE"
             : body->air ? "DUSTY"
                         : "",
             materials.appearance ? " COLOUR_MAP" : "", fine ? " FINE_GROUND" : "",
             fine && materials.appearance ? " MAGNIFIED" : "");
    return materials;
}

uint64_t es_materials_key(const es_materials *materials) {
    const uint64_t key = es_hash_bytes(0, &materials->season, sizeof materials->season);
    if (!materials->appearance) return key;
    const es_map_window *window = materials->appearance->shown[ES_MAP_COLOUR];
    const int64_t place[] = {window->level, window->column, window->row, window->columns,
                             (int64_t)window->loaded};
    return es_hash_bytes(key ^ materials->appearance->key, place, sizeof place);
}

void es_materials_bind(const es_materials *materials, es_gpu *gpu, const es_relief_view *view) {
    static const es_mat3 ASKEW = {{{0.36, 0.48, -0.8}, {-0.8, 0.6, 0}, {0.48, 0.64, 0.6}}};
    const es_vec3 eye_m = es_apply(ASKEW, view->from_afar ? (es_vec3){0} : view->ground.eye_m);
    /* In steps that a float holds exactly, on any solid world. */
    const es_vec3 origin_m = {16 * round(eye_m.x / 16), 16 * round(eye_m.y / 16), 16 * round(eye_m.z / 16)};
    es_set_int(gpu, "unknown_zero", 0);
    es_set_mat3(gpu, "body_to_ground", ASKEW);
    es_set_vec3(gpu, "ground_origin", origin_m);
    es_set_vec3(gpu, "ground_eye", es_sub(eye_m, origin_m));
    es_set_rgb(gpu, "land_albedo", es_land_albedo(&view->terrain.body));
    es_set_vec2(gpu, "season", materials->season.cos, materials->season.sin);
    if (materials->appearance) es_appearance_bind_maps(materials->appearance, gpu, false);
}
