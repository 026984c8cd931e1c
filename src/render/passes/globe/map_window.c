#include "render/passes/globe/map_window.h"

#include <stdlib.h>

#include "terrain/painted_maps.h"
#include "terrain/served/served_maps.h"

enum { MOST_TILES = 64, DETAIL_LEVELS = 5 };

/* In terrain patches that take about as long to make. */
enum { TILE_COST = 4, PAINTED_TILE_COST = 32 };

static es_map_window window_over(es_map_region region, int level) {
    const int columns = es_map_columns(level), rows = es_map_rows(level);
    const int first = (int)floor(region.left * columns), row = (int)fmin(floor(region.top * rows), rows - 1);
    const int wide = (int)floor(region.right * columns) - first + 1;
    return (es_map_window){.level = level,
                           .column = wide < columns ? (first % columns + columns) % columns : 0,
                           .columns = wide < columns ? wide : columns,
                           .row = row,
                           .rows = (int)fmin(floor(region.bottom * rows), rows - 1) - row + 1};
}

static bool holds(const es_map_window *window, es_map_region region) {
    if (!window->texture.id) return false;
    const es_map_window needed = window_over(region, window->level);
    const int columns = es_map_columns(window->level),
              east = (needed.column - window->column + columns) % columns;
    return (window->columns == columns || east + needed.columns <= window->columns) &&
           needed.row >= window->row && needed.row + needed.rows <= window->row + window->rows;
}

/* A larger window gives the same picture but for rounding, which only the live view may overlook. */
static bool serves(const es_map_window *window, const es_map_window *wanted, const es_drawing *drawing,
                   es_map_region region) {
    return holds(window, region) &&
           (!drawing->scene->still || (window->level == wanted->level && window->columns == wanted->columns &&
                                       window->rows == wanted->rows));
}

/* The level whose texels are about a pixel, or the finest that fits. */
static es_map_window wanted_window(const es_map *map, const es_drawing *drawing, es_map_region region) {
    const bool high = drawing->scene->quality == ES_QUALITY_HIGH;
    const double exact = log2(ES_TAU / (region.finest * ES_MAP_TILE));
    for (int level = (int)es_clamp(ceil(exact - (high ? 0.2 : 0.5)), 0, map->levels - 1);; level--) {
        const es_map_window window = window_over(region, level);
        const int longest = ES_MAP_TILE * (window.columns > window.rows ? window.columns : window.rows);
        if (level == 0 || (window.columns * window.rows <= (high ? MOST_TILES : MOST_TILES / 2) &&
                           longest <= drawing->gpu->largest_texture))
            return window;
    }
}

static void release_window(es_gpu *gpu, es_map_window *window) {
    es_texture_release(gpu, &window->texture);
    *window = (es_map_window){0};
}

/* True once every tile is in. */
static bool fill(es_map_window *window, const es_map *map, es_drawing *drawing, const es_body *body) {
    const int tile_height = es_map_tile_height(window->level), count = window->columns * window->rows;
    const uint64_t all = UINT64_MAX >> (MOST_TILES - count);
    if (window->loaded == all) return true;
    uint8_t *pixels = es_drawing_allocate(drawing, (size_t)ES_MAP_TILE * tile_height * map->channels);
    if (!pixels) return false;
    es_texture_ensure(
        drawing->gpu, &window->texture,
        (es_texture){.width = window->columns * ES_MAP_TILE,
                     .height = window->rows * tile_height,
                     .levels = window->level ? DETAIL_LEVELS : es_full_levels(ES_MAP_TILE),
                     .format = map->channels == 1 ? ES_R8 : ES_RGBA8,
                     .repeats = window->columns == es_map_columns(window->level) ? ES_REPEAT_X : 0});
    for (int tile = 0; tile < count; tile++) {
        if (window->loaded >> tile & 1) continue;
        if (!es_drawing_afford(drawing, body->projected ? PAINTED_TILE_COST : TILE_COST)) break;
        const int x = tile % window->columns, y = tile / window->columns;
        const int column = (window->column + x) % es_map_columns(window->level), row = window->row + y;
        es_error error;
        if (body->projected)
            es_painted_tile(body, map, window->level, column, row, pixels);
        else if (!es_drawing_accept(
                     drawing,
                     es_served_map_tile(drawing->pack, map, window->level, column, row, pixels, &error),
                     &error))
            continue;
        es_texture_write_box(&window->texture,
                             (es_pixel_box){x * ES_MAP_TILE, y * tile_height, ES_MAP_TILE, tile_height},
                             pixels);
        window->loaded |= UINT64_C(1) << tile;
    }
    free(pixels);
    if (window->loaded == all) es_texture_make_levels(&window->texture);
    return window->loaded == all;
}

const es_map_window *es_map_windows_show(es_map_windows *windows, es_drawing *drawing, const es_body *body,
                                         es_map_region region) {
    if (!windows->map.levels) return NULL;
    windows->whole.columns = windows->whole.rows = 1;
    if (!fill(&windows->whole, &windows->map, drawing, body)) return NULL;
    const es_map_window wanted = wanted_window(&windows->map, drawing, region);
    const bool usable = serves(&windows->detail, &wanted, drawing, region);
    if (wanted.level == 0 || (drawing->scene->still && drawing->exposure->surroundings_only))
        return &windows->whole;
    /* A meter's small drawing takes what the picture has, and a moving view what it had at rest. */
    const int finer = windows->detail.level - wanted.level;
    if (usable && (finer == 0 || finer == 1 || drawing->exposure->surroundings_only)) return &windows->detail;
    if (drawing->exposure->surroundings_only) return &windows->whole;

    if (windows->arriving.level != wanted.level || !serves(&windows->arriving, &wanted, drawing, region)) {
        release_window(drawing->gpu, &windows->arriving);
        windows->arriving = wanted;
    }
    if (!fill(&windows->arriving, &windows->map, drawing, body))
        return usable ? &windows->detail : &windows->whole;
    release_window(drawing->gpu, &windows->detail);
    windows->detail = windows->arriving;
    windows->arriving = (es_map_window){0};
    return &windows->detail;
}

void es_map_window_place(const es_map_window *window, float place[4]) {
    const float columns = (float)es_map_columns(window->level), rows = (float)es_map_rows(window->level);
    place[0] = (float)window->column / columns;
    place[1] = (float)window->row / rows;
    place[2] = columns / (float)window->columns;
    place[3] = rows / (float)window->rows;
}

void es_map_windows_trim(es_gpu *gpu, es_map_windows *windows) {
    release_window(gpu, &windows->detail);
    release_window(gpu, &windows->arriving);
}

void es_map_windows_release(es_gpu *gpu, es_map_windows *windows) {
    es_map_windows_trim(gpu, windows);
    release_window(gpu, &windows->whole);
    windows->map = (es_map){0};
}
