/* One layer of a body's map on the GPU: all of its coarsest level, and a window of tiles over what is in
 * view. */
#ifndef ES_RENDER_PASSES_GLOBE_MAP_WINDOW_H
#define ES_RENDER_PASSES_GLOBE_MAP_WINDOW_H

#include "render/passes/drawing.h"
#include "scene/globe_view.h"
#include "terrain/maps.h"

typedef struct es_map_window {
    es_texture texture;
    int level, column, row, columns, rows; /* in tiles; columns wrap */
    uint64_t loaded;                       /* a bit a tile */
} es_map_window;

/* Zero is a layer that the body does not have. */
typedef struct es_map_windows {
    es_map map;
    es_map_window whole, detail, arriving;
} es_map_windows;

/* The sharpest window at hand that holds `region`, or NULL. Loads what it can of the ideal one. */
const es_map_window *es_map_windows_show(es_map_windows *windows, es_drawing *drawing, const es_body *body,
                                         es_map_region region);

/* As maps.glsl takes it: the window's corner in the map, and the map's size over the window's. */
void es_map_window_place(const es_map_window *window, float place[4]);

void es_map_windows_trim(es_gpu *gpu, es_map_windows *windows);
void es_map_windows_release(es_gpu *gpu, es_map_windows *windows);

#endif
