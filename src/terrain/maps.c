#include "terrain/maps.h"

#include <math.h>
#include <stdio.h>

enum { MOST_LEVELS = 8 };

es_status es_map_find(const es_pack *pack, int naif_id, es_map_layer layer, es_map *map, es_error *error) {
    *map = (es_map){.naif_id = naif_id, .layer = layer};
    es_bytes index;
    ES_TRY(es_pack_read(pack, ES_MAP_INDEX, &index, error));
    const es_map *maps = (const es_map *)index.data;
    for (size_t at = 0; at < index.size / sizeof *maps; at++) {
        if (maps[at].naif_id != naif_id || maps[at].layer != (int)layer) continue;
        if (maps[at].levels < 1 || maps[at].levels > MOST_LEVELS ||
            (maps[at].channels != 1 && maps[at].channels != 4))
            return es_pack_damaged(error, ES_MAP_INDEX);
        *map = maps[at];
    }
    return ES_OK;
}

void es_map_tile_name(const es_map *map, int level, int column, int row, char name[ES_PACK_NAME_TEXT]) {
    static const char *const layers[ES_MAP_LAYERS] = {"colour", "clouds", "lights", "sea", "normals"};
    snprintf(name, ES_PACK_NAME_TEXT, "maps/%d/%s-%d-%d-%d.%s", map->naif_id, layers[map->layer], level, row,
             column, map->layer == ES_MAP_SEA ? "png" : "jpg");
}

es_status es_map_tile(const es_pack *pack, const es_map *map, int level, int column, int row, uint8_t *pixels,
                      es_error *error) {
    char name[ES_PACK_NAME_TEXT];
    es_map_tile_name(map, level, column, row, name);
    return es_pack_decode(pack, name, ES_MAP_TILE, es_map_tile_height(level), map->channels, pixels, error);
}

es_status es_heights_open(const es_pack *pack, int naif_id, es_heights *heights, es_error *error) {
    *heights = (es_heights){0};
    char name[ES_PACK_NAME_TEXT];
    snprintf(name, sizeof name, ES_HEIGHTS_NAME, naif_id);
    if (!es_pack_has(pack, name)) return ES_OK;
    es_bytes grid;
    ES_TRY(es_pack_read(pack, name, &grid, error));
    const size_t rows = (size_t)sqrt((double)grid.size / (2 * sizeof(int16_t)));
    if (!rows || 2 * rows * rows * sizeof(int16_t) != grid.size) return es_pack_damaged(error, name);
    *heights = (es_heights){(int)(2 * rows), (int)rows, (const int16_t *)grid.data};
    return ES_OK;
}

es_status es_ring_profile_open(const es_pack *pack, int naif_id, const es_ring_profile **profile,
                               es_error *error) {
    *profile = NULL;
    char name[ES_PACK_NAME_TEXT];
    snprintf(name, sizeof name, ES_RINGS_NAME, naif_id);
    if (!es_pack_has(pack, name)) return ES_OK;
    es_bytes table;
    ES_TRY(es_pack_read(pack, name, &table, error));
    if (table.size != sizeof **profile) return es_pack_damaged(error, name);
    *profile = (const es_ring_profile *)table.data;
    return ES_OK;
}
