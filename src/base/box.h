/* Rectangles of pixels. The origin is the lower left corner, and one with no width is empty. */
#ifndef ES_BASE_BOX_H
#define ES_BASE_BOX_H

#include <math.h>

typedef struct es_pixel_box {
    int x, y, width, height;
} es_pixel_box;

/* The least box that holds both. */
static inline es_pixel_box es_box_union(es_pixel_box a, es_pixel_box b) {
    if (!a.width || !b.width) return a.width ? a : b;
    const int x = a.x < b.x ? a.x : b.x, y = a.y < b.y ? a.y : b.y;
    return (es_pixel_box){x, y, (int)fmax(a.x + a.width, b.x + b.width) - x,
                          (int)fmax(a.y + a.height, b.y + b.height) - y};
}

/* What they have in common. */
static inline es_pixel_box es_box_overlap(es_pixel_box a, es_pixel_box b) {
    const int x = a.x > b.x ? a.x : b.x, y = a.y > b.y ? a.y : b.y;
    const int width = (int)fmin(a.x + a.width, b.x + b.width) - x,
              height = (int)fmin(a.y + a.height, b.y + b.height) - y;
    return width > 0 && height > 0 ? (es_pixel_box){x, y, width, height} : (es_pixel_box){0};
}

static inline es_pixel_box es_box_grown(es_pixel_box box, int margin) {
    if (!box.width) return box;
    return (es_pixel_box){box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin};
}

#endif
