#include "render/passes/globe/appearance.h"

#include <stdlib.h>

#include "astro/red_spot.h"
#include "base/random.h"
#include "render/passes/globe/ring_texture.h"
#include "scene/reflectance.h"
#include "terrain/painted_maps.h"
#include "terrain/patches/palette.h"
#include "terrain/served/served_maps.h"

enum { DRAWINGS_TO_KEEP_DETAIL = 120 };

static void release_appearance(es_gpu *gpu, es_appearance *appearance) {
    for (int layer = 0; layer < ES_MAP_LAYERS; layer++)
        es_map_windows_release(gpu, &appearance->layers[layer]);
    es_texture_release(gpu, &appearance->rings);
    appearance->last_drawn = 0;
}

/* Steps are even in the square root of the phase angle, to resolve the surge at opposition. */
static void tabulate_phases(es_appearance *appearance, const es_body *body) {
    es_reflectance from = es_reflectance_at(body, 0);
    for (int step = 0; step < ES_PHASE_STEPS; step++) {
        const es_reflectance to = es_reflectance_at(body, ES_PI * es_square((step + 1.0) / ES_PHASE_STEPS));
        float *row = appearance->phase_table[step];
        row[0] = (float)from.level;
        row[1] = (float)from.share;
        row[2] = (float)(to.level - from.level);
        row[3] = (float)(to.share - from.share);
        from = to;
    }
}

static es_appearance *find_or_make(es_appearances *all, es_drawing *drawing, const es_body *body) {
    uint64_t key = es_hash(body->seed, drawing->scene->pose.observer.system->id);
    for (const char *letter = body->path; *letter; letter++) key = es_hash(key, (uint8_t)*letter);
    key = es_hash(key, es_served_layers(drawing->pack, body->naif_id));
    es_appearance *found = NULL, *oldest = all->kept;
    for (es_appearance *appearance = all->kept; appearance < all->kept + ES_APPEARANCES; appearance++) {
        if (appearance->last_drawn && appearance->key == key) found = appearance;
        if (appearance->last_drawn < oldest->last_drawn) oldest = appearance;
    }
    /* A newcomer takes the room of whatever has just left the view. */
    for (es_appearance *appearance = all->kept; appearance < all->kept + ES_APPEARANCES; appearance++) {
        if (appearance == found ||
            drawing->number - appearance->last_drawn < (found ? DRAWINGS_TO_KEEP_DETAIL : 2))
            continue;
        for (int layer = 0; layer < ES_MAP_LAYERS; layer++)
            es_map_windows_trim(drawing->gpu, &appearance->layers[layer]);
    }
    if (found) return found;
    release_appearance(drawing->gpu, oldest);
    oldest->key = key;
    for (int layer = 0; layer < ES_MAP_LAYERS && body->naif_id; layer++) {
        es_error error;
        es_drawing_accept(
            drawing,
            es_served_map_find(drawing->pack, body->naif_id, layer, &oldest->layers[layer].map, &error),
            &error);
    }
    for (int layer = 0; layer < ES_MAP_LAYERS && body->projected; layer++)
        oldest->layers[layer].map = es_painted_map(body, layer);
    tabulate_phases(oldest, body);
    return oldest;
}

/* Jupiter's whole map turns with its Red Spot. */
static double map_drift(const es_scene *scene, const es_body *body) {
    const double spot_in_map = 90 * ES_DEGREE;
    if (body->air != ES_AIR_JUPITER || body->projected) return 0;
    const double spot = es_red_spot_longitude(scene->pose.observer.at, scene->environment->red_spot_deg);
    return remainder((spot - spot_in_map) / ES_TAU, 1);
}

es_appearance *es_appearance_of(es_appearances *all, es_drawing *drawing, const es_body *body,
                                es_map_region region, unsigned layers) {
    es_appearance *appearance = find_or_make(all, drawing, body);
    appearance->last_drawn = drawing->number;
    appearance->drift = map_drift(drawing->scene, body);
    const double shift = appearance->drift + floor((region.left + region.right) / 2 - appearance->drift);
    if (appearance->drift != 0) region.left -= shift, region.right -= shift;
    for (int layer = 0; layer < ES_MAP_LAYERS; layer++)
        appearance->shown[layer] =
            layers >> layer & 1 ? es_map_windows_show(&appearance->layers[layer], drawing, body, region)
                                : NULL;
    const es_map_window *colour = appearance->shown[ES_MAP_COLOUR];
    appearance->magnified = colour && region.finest * es_map_width(colour->level) < 0.6 * ES_TAU;
    if (body->rings && !appearance->rings.id)
        es_ring_texture_load(&appearance->rings, drawing, body, &appearance->ring_inner_m,
                             &appearance->ring_outer_m);
    return appearance;
}

/* What a colour map's linear values are multiplied by to give the albedo. */
static es_rgb albedo_scale(const es_appearance *appearance, const es_body *body) {
    const es_rgb albedo =
        es_has_deck(body) ? es_rgb_scale(body->tint, body->geometric_albedo) : es_land_albedo(body);
    /* The ground under painted clouds is part sea and part land. */
    if (body->projected && body->surface == ES_SURFACE_TEMPERATE)
        return es_rgb_mix((es_rgb){0.2, 0.17, 0.1}, es_sea_albedo(body), body->sea_share);
    if (!appearance->shown[ES_MAP_COLOUR]) return albedo;
    if (body->surface == ES_SURFACE_TEMPERATE) return es_grey(1);
    const es_rgb mean = appearance->layers[ES_MAP_COLOUR].map.mean;
    return (es_rgb){albedo.r / mean.r, albedo.g / mean.g, albedo.b / mean.b};
}

void es_appearance_bind_maps(const es_appearance *appearance, es_gpu *gpu, bool whole) {
    static const char *const samplers[ES_MAP_LAYERS] = {[ES_MAP_COLOUR] = "colour_map",
                                                        [ES_MAP_CLOUDS] = "cloud_map",
                                                        [ES_MAP_LIGHTS] = "light_map",
                                                        [ES_MAP_SEA] = "sea_map",
                                                        [ES_MAP_NORMALS] = "slope_map"};
    float places[ES_MAP_LAYERS][4] = {{0}}, levels[ES_MAP_LAYERS][4] = {{0}};
    for (int layer = 0; layer < ES_MAP_LAYERS; layer++) {
        if (!appearance->shown[layer]) continue;
        const es_map_window *window = whole ? &appearance->layers[layer].whole : appearance->shown[layer];
        es_set_texture(gpu, samplers[layer], &window->texture);
        es_map_window_place(window, places[layer]);
        places[layer][0] += (float)appearance->drift;
        levels[layer][0] = (float)log2(es_map_width(window->level) / ES_TAU);
        levels[layer][1] = (float)appearance->layers[layer].map.scale;
    }
    es_set_vec4s(gpu, "map_windows", places[0], ES_MAP_LAYERS);
    es_set_vec4s(gpu, "map_scales", levels[0], ES_MAP_LAYERS);
}

void es_appearance_bind(const es_appearance *appearance, es_gpu *gpu, const es_body *body, bool whole) {
    es_appearance_bind_maps(appearance, gpu, whole);
    es_set_rgb(gpu, "albedo_scale", albedo_scale(appearance, body));
    es_set_vec4s(gpu, "phase_table", appearance->phase_table[0], ES_PHASE_STEPS);
    if (!appearance->rings.id) return;
    const double per_width = body->radii_m.x / (appearance->ring_outer_m - appearance->ring_inner_m);
    es_set_texture(gpu, "ring_profile", &appearance->rings);
    es_set_vec3(gpu, "ring_span",
                (es_vec3){appearance->ring_inner_m / body->radii_m.x, per_width,
                          appearance->rings.width * per_width});
}
