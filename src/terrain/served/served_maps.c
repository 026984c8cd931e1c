#include "terrain/served/served_maps.h"

#include <stdlib.h>

#include "base/number.h"
#include "terrain/served/mosaic.h"

enum { TEXELS = ES_MAP_TILE * ES_MAP_TILE, ROOT_STEPS = 2048 };

static const struct {
    es_map_layer layer;
    const char *service;
} SOURCES[] = {{ES_MAP_COLOUR, "blue_marble"},
               {ES_MAP_LIGHTS, "black_marble"},
               {ES_MAP_COLOUR, "viking"},
               {ES_MAP_COLOUR, "lroc"}};

static const es_service *service_for(const es_pack *pack, int naif_id, es_map_layer layer) {
    for (int i = 0; i < ES_COUNT(SOURCES); i++) {
        const es_service *service = es_service_named(SOURCES[i].service);
        if (SOURCES[i].layer == layer && service->naif_id == naif_id && es_pack_offers(pack, service->id))
            return service;
    }
    return NULL;
}

unsigned es_served_layers(const es_pack *pack, int naif_id) {
    return (service_for(pack, naif_id, ES_MAP_COLOUR) != NULL) |
           (service_for(pack, naif_id, ES_MAP_LIGHTS) != NULL) << 1;
}

/* A service's level that is as wide as a map's. */
static int levels_ahead(const es_service *service) {
    return !service->geographic;
}

es_status es_served_map_find(const es_pack *pack, int naif_id, es_map_layer layer, es_map *map,
                             es_error *error) {
    ES_TRY(es_map_find(pack, naif_id, layer, map, error));
    const es_service *service = service_for(pack, naif_id, layer);
    if (service && map->levels)
        map->levels = (int)fmax(map->levels, service->last_level - levels_ahead(service) + 1);
    return ES_OK;
}

/* Large. */
typedef struct refinement {
    es_map packed;
    uint8_t parent[4 * TEXELS], sea[4 * TEXELS]; /* the pack's finest tiles there; the second may be zeros */
    es_mosaic fine, coarse;
    float linear[256], share[256];
    uint8_t code_of_root[ROOT_STEPS + 1]; /* sRGB, by the square root of the light */
} refinement;

/* Between four texels of one of the pack's tiles. */
typedef struct spot {
    int texel;
    float across, down;
} spot;

static spot spot_at(double x, double y) {
    x = es_clamp(x, 0, ES_MAP_TILE - 1.001), y = es_clamp(y, 0, ES_MAP_TILE - 1.001);
    return (spot){(int)y * ES_MAP_TILE + (int)x, (float)(x - (int)x), (float)(y - (int)y)};
}

static float sample(const uint8_t *codes, int channels, spot at, const float values[256]) {
    const uint8_t *top = codes + (size_t)channels * at.texel, *bottom = top + (size_t)channels * ES_MAP_TILE;
    return (float)es_mix(es_mix(values[top[0]], values[top[channels]], at.across),
                         es_mix(values[bottom[0]], values[bottom[channels]], at.across), at.down);
}

static uint8_t code_of(const refinement *r, float light) {
    return light < 1 ? r->code_of_root[(int)(ROOT_STEPS * sqrtf(light) + 0.5F)] : UINT8_MAX;
}

/* A service's sea is nearly black, and the pack's land goes on under the water. Its night has the land in
 * blue. */
static es_rgb ratio_of(es_map_layer layer, es_rgb fine, es_rgb coarse, double water_share) {
    const float noise = 0.004F, night_land = 0.01F;
    if (layer == ES_MAP_LIGHTS)
        return es_grey((fmax(fine.r - night_land, 0) + noise) / (fmax(coarse.r - night_land, 0) + noise));
    if (water_share > 0 && fine.b > 1.5 * fine.r && es_luminance(fine) < 0.03) return es_grey(1);
    coarse = es_rgb_add(es_rgb_scale(coarse, 1 / fmax(1 - water_share, 0.3)), es_grey(noise));
    return (es_rgb){(float)es_clamp((fine.r + noise) / coarse.r, 0.25, 3),
                    (float)es_clamp((fine.g + noise) / coarse.g, 0.25, 3),
                    (float)es_clamp((fine.b + noise) / coarse.b, 0.25, 3)};
}

static void refine(const refinement *r, int level, int column, int row, uint8_t *pixels) {
    const int channels = r->packed.channels, across = 1 << (level - r->packed.levels + 1);
    const double step = ES_TAU / es_map_width(level);
    for (int y = 0; y < ES_MAP_TILE; y++) {
        const double latitude = ES_PI / 2 - (row * ES_MAP_TILE + y + 0.5) * step,
                     parent_y = (row % across * ES_MAP_TILE + y + 0.5) / across - 0.5;
        const double fine_y = es_mosaic_row(&r->fine, latitude),
                     coarse_y = es_mosaic_row(&r->coarse, latitude);
        for (int x = 0; x < ES_MAP_TILE; x++, pixels += channels) {
            const double east = (column * ES_MAP_TILE + x + 0.5) * step,
                         parent_x = (column % across * ES_MAP_TILE + x + 0.5) / across - 0.5;
            const spot at = spot_at(parent_x, parent_y);
            es_rgb fine, coarse, ratio = es_grey(1);
            if (es_mosaic_at(&r->fine, east, fine_y, r->linear, &fine) &&
                es_mosaic_at(&r->coarse, east, coarse_y, r->linear, &coarse))
                ratio = ratio_of(r->packed.layer, fine, coarse, sample(r->sea, 4, at, r->share));
            const float ratios[3] = {ratio.r, ratio.g, ratio.b};
            for (int c = 0; c < channels; c++)
                pixels[c] = c == 3 ? UINT8_MAX
                                   : code_of(r, ratios[c] * sample(r->parent + c, channels, at, r->linear));
        }
    }
}

static es_status gather(refinement *r, const es_pack *pack, const es_service *service, int level, int column,
                        int row, es_error *error) {
    const int top = r->packed.levels - 1, up = level - top;
    es_map sea = {0};
    ES_TRY(es_map_tile(pack, &r->packed, top, column >> up, row >> up, r->parent, error));
    if (r->packed.layer == ES_MAP_COLOUR)
        ES_TRY(es_map_find(pack, r->packed.naif_id, ES_MAP_SEA, &sea, error));
    if (sea.levels == r->packed.levels)
        ES_TRY(es_map_tile(pack, &sea, top, column >> up, row >> up, r->sea, error));
    if (!service) return ES_OK;
    const double side = ES_TAU / es_map_columns(level);
    const es_mosaic_box box = {column * side, (column + 1) * side, ES_PI / 2 - (row + 1) * side,
                               ES_PI / 2 - row * side};
    /* Toward the poles Mercator's tiles are finer than they need be. */
    const int spare =
        service->geographic ? 0 : (int)-log2(fmax(cos(fmax(fabs(box.south), fabs(box.north))), 0.125));
    const int coarse = top + levels_ahead(service) - spare;
    const es_status status = es_mosaic_gather(&r->coarse, pack, service, box, coarse, coarse, error);
    if (status != ES_OK && status != ES_PENDING) return ES_OK;
    return es_mosaic_gather(&r->fine, pack, service, box, coarse + up, coarse + 1, error) == ES_PENDING
               ? ES_PENDING
               : status;
}

es_status es_served_map_tile(const es_pack *pack, const es_map *map, int level, int column, int row,
                             uint8_t *pixels, es_error *error) {
    es_map packed;
    ES_TRY(es_map_find(pack, map->naif_id, map->layer, &packed, error));
    if (level < packed.levels) return es_map_tile(pack, map, level, column, row, pixels, error);
    refinement *r = calloc(1, sizeof *r);
    if (!r) return es_out_of_memory(error);
    r->packed = packed;
    for (int code = 0; code < ES_COUNT(r->linear); code++)
        r->linear[code] = (float)es_srgb_decode(code / 255.0), r->share[code] = (float)code / 255;
    for (int root = 0; root <= ROOT_STEPS; root++)
        r->code_of_root[root] = (uint8_t)lround(255 * es_srgb_encode(es_square((double)root / ROOT_STEPS)));
    const es_status status =
        gather(r, pack, service_for(pack, map->naif_id, map->layer), level, column, row, error);
    if (status == ES_OK) refine(r, level, column, row, pixels);
    free(r);
    return status;
}
