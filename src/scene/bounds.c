#include "scene/bounds.h"

#include "base/units.h"

/* Cuts the box into cells and keeps the span of those that come near the cone. */
static es_pixel_box narrow(const es_projection *projection, es_cone cone, es_pixel_box box) {
    /* Few cells close in on a small cone soonest, and many fit it best. */
    const int cells = 8 * cone.half_angle * projection->y_per_radian + 32 < box.height ? 5 : 16;
    const int cell_x = (box.width + cells - 1) / cells, cell_y = (box.height + cells - 1) / cells;
    const double slack =
        (1 + projection->distortion.swell) *
        hypot((cell_x / 2.0 + 1) / projection->x_per_radian, (cell_y / 2.0 + 1) / projection->y_per_radian);
    if (cone.half_angle + slack >= ES_PI) return box;
    const double chord = 2 * sin((cone.half_angle + slack) / 2);
    const int right = box.x + box.width, top = box.y + box.height;
    int low_x = right, low_y = top, high_x = box.x, high_y = box.y;
    for (int y = box.y; y < top; y += cell_y)
        for (int x = box.x; x < right; x += cell_x) {
            const es_vec3 apart =
                es_sub(es_unproject(projection, x + cell_x / 2.0, y + cell_y / 2.0), cone.axis);
            if (es_dot(apart, apart) > chord * chord) continue;
            if (x < low_x) low_x = x;
            if (y < low_y) low_y = y;
            if (x + cell_x > high_x) high_x = x + cell_x < right ? x + cell_x : right;
            if (y + cell_y > high_y) high_y = y + cell_y < top ? y + cell_y : top;
        }
    return high_x > low_x ? (es_pixel_box){low_x, low_y, high_x - low_x, high_y - low_y} : (es_pixel_box){0};
}

es_pixel_box es_cone_bounds(const es_projection *projection, es_cone cone) {
    const es_cone frame = es_projection_cone(projection, 1);
    if (es_angle(frame.axis, cone.axis) > frame.half_angle + cone.half_angle) return (es_pixel_box){0};
    es_pixel_box box = {0, 0, projection->width, projection->height};
    for (;;) {
        const es_pixel_box inner = narrow(projection, cone, box);
        if (inner.width == 0 || (double)inner.width * inner.height > 0.7 * box.width * box.height)
            return inner;
        box = inner;
    }
}
