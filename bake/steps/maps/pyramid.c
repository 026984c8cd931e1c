#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/colour.h"
#include "maps.h"

enum { MOST_MAPS = 128 };

static es_map maps[MOST_MAPS];
static atomic_int map_count;

static float value_of(uint8_t code, bool is_srgb) {
    return is_srgb ? linear_of_code(code) : (float)code / 255;
}

es_rgb mean_of_map(const image *picture, bool is_srgb) {
    double sums[3] = {0}, area = 0;
    for (int y = 0; y < picture->height; y++) {
        const double weight = cos(row_latitude(y, picture->height));
        for (int x = 0; x < picture->width; x++)
            for (int channel = 0; channel < picture->channels; channel++)
                sums[channel] += weight * value_of(image_at(picture, x, y)[channel], is_srgb);
        area += weight * picture->width;
    }
    return es_rgb_scale(picture->channels == 1 ? es_grey(sums[0]) : (es_rgb){sums[0], sums[1], sums[2]},
                        1 / area);
}

/* Averages light, not codes, so that every level is as bright as the others. */
static void halve(image *picture, bool is_srgb) {
    const image half = image_new(picture->width / 2, picture->height / 2, picture->channels);
    for (int y = 0; y < half.height; y++)
        for (int x = 0; x < half.width; x++)
            for (int channel = 0; channel < half.channels; channel++) {
                double mean = 0;
                for (int corner = 0; corner < 4; corner++)
                    mean += value_of(image_at(picture, 2 * x + corner % 2, 2 * y + corner / 2)[channel],
                                     is_srgb) /
                            4;
                image_at(&half, x, y)[channel] = is_srgb ? code_of_linear(mean) : rounded_code(255 * mean);
            }
    free(picture->codes);
    *picture = half;
}

static void write_level(const es_map *map, int level, const image *picture) {
    const image tile = image_new(ES_MAP_TILE, es_map_tile_height(level), picture->channels);
    const bake_when when = map->naif_id == NAIF_EARTH && level == 0 ? BAKE_CORE : BAKE_LATER;
    /* A small map is magnified more, and slopes show every error under a low Sun. */
    const int quality = map->layer == ES_MAP_NORMALS || map->levels <= 2 ? 97 : 91;
    for (int row = 0; row < es_map_rows(level); row++)
        for (int column = 0; column < es_map_columns(level); column++) {
            for (int y = 0; y < tile.height; y++)
                memcpy(image_at(&tile, 0, y), image_at(picture, column * tile.width, row * tile.height + y),
                       (size_t)tile.width * tile.channels);
            char name[ES_PACK_NAME_TEXT];
            es_map_tile_name(map, level, column, row, name);
            image_write(name, when, &tile, quality);
        }
    free(tile.codes);
}

void write_pyramid(int naif_id, es_map_layer layer, double scale, image picture) {
    const bool is_srgb = layer == ES_MAP_COLOUR || layer == ES_MAP_LIGHTS;
    const int top = (int)lround(log2((double)picture.width / ES_MAP_TILE));
    if (picture.width != es_map_width(top)) image_resize(&picture, es_map_width(top), es_map_height(top));
    const int index = map_count++;
    if (index >= MOST_MAPS) bake_fail("there are too many maps");
    maps[index] = (es_map){.naif_id = naif_id,
                           .layer = layer,
                           .levels = top + 1,
                           .channels = picture.channels == 1 ? 1 : 4,
                           .mean = mean_of_map(&picture, is_srgb),
                           .scale = scale};
    for (int level = top; level >= 0; level--) {
        write_level(&maps[index], level, &picture);
        halve(&picture, is_srgb);
    }
    free(picture.codes);
}

static int compare_maps(const void *a, const void *b) {
    const es_map *first = a, *second = b;
    return first->naif_id != second->naif_id ? first->naif_id - second->naif_id
                                             : first->layer - second->layer;
}

void write_map_index(void) {
    qsort(maps, map_count, sizeof *maps, compare_maps);
    bake_write(ES_MAP_INDEX, BAKE_CORE, maps, map_count * sizeof *maps);
}
