/* Simplifies the lines to one set's tolerance, and writes its tiles. */
#include <stdlib.h>
#include <string.h>

#include "base/units.h"
#include "base/vector.h"
#include "coasts.h"

static const struct {
    double tolerance_m, least_km2;
} DETAIL[ES_SHORE_SETS] = {{1500, 25}, {200, 0.4}, {15, 0}};

static const double METRES_A_STEP = 111195.0 / GSHHG_STEPS;

typedef struct point {
    int x, y;
} point;

typedef struct writer {
    const gshhg *shores;
    es_shore_set set;
    int steps;
    uint8_t *bytes; /* of all the bins' runs */
    size_t size, first_byte[BINS + 1];
    es_water south_of_centre[BINS], north_of_centre[BINS]; /* the lines that its middle meridian crosses */
    point run[ES_MOST_RUN_POINTS];
    int run_count;
} writer;

/* Douglas and Peucker's method: marks the points that must stay between two that do. */
static void simplify(const uint16_t *x, const uint16_t *y, bool *kept, int first, int last, double narrowing,
                     double tolerance) {
    const es_vec3 edge = {(x[last] - x[first]) * narrowing, y[last] - y[first], 0};
    const double per_length = 1 / (es_dot(edge, edge) + 1e-9);
    int farthest = -1;
    double most = es_square(tolerance);
    for (int index = first + 1; index < last; index++) {
        const es_vec3 to = {(x[index] - x[first]) * narrowing, y[index] - y[first], 0};
        const es_vec3 off = es_add_scaled(to, edge, -es_clamp(es_dot(to, edge) * per_length, 0, 1));
        if (es_dot(off, off) > most) most = es_dot(off, off), farthest = index;
    }
    if (farthest < 0) return;
    kept[farthest] = true;
    simplify(x, y, kept, first, farthest, narrowing, tolerance);
    simplify(x, y, kept, farthest, last, narrowing, tolerance);
}

static void end_run(writer *out, es_water water) {
    if (out->run_count < 2) return;
    point low = out->run[0], high = low;
    int8_t *move = (int8_t *)out->bytes + out->size + sizeof(es_shore_header);
    for (const point *to = out->run + 1; to < out->run + out->run_count; to++) {
        *move++ = (int8_t)(to->x - to[-1].x);
        *move++ = (int8_t)(to->y - to[-1].y);
        low = (point){to->x < low.x ? to->x : low.x, to->y < low.y ? to->y : low.y};
        high = (point){to->x > high.x ? to->x : high.x, to->y > high.y ? to->y : high.y};
    }
    const int coarse = out->steps / ES_SHORE_BOUND_STEPS;
    const es_shore_header header = {out->run[0].x,  out->run[0].y,
                                    water,          out->run_count - 1,
                                    low.x / coarse, (high.x + coarse - 1) / coarse,
                                    low.y / coarse, (high.y + coarse - 1) / coarse};
    memcpy(out->bytes + out->size, &header, sizeof header);
    out->size = (uint8_t *)move - out->bytes;
    out->run[0] = out->run[out->run_count - 1];
    out->run_count = 1;
}

static void move_to(writer *out, int bin, es_water water, point to) {
    const point from = out->run[out->run_count - 1];
    const double centre_x = 0.5 * out->steps + ES_SHORE_CENTRE_X,
                 centre_y = 0.5 * out->steps + ES_SHORE_CENTRE_Y;
    if ((from.x > centre_x) != (to.x > centre_x)) {
        const bool north = es_mix(from.y, to.y, (centre_x - from.x) / (to.x - from.x)) > centre_y;
        (north ? out->north_of_centre : out->south_of_centre)[bin] ^= water;
    }
    out->run[out->run_count++] = to;
    if (out->run_count == ES_MOST_RUN_POINTS) end_run(out, water);
}

/* In as many moves as a byte needs. */
static void line_to(writer *out, int bin, es_water water, point to) {
    const point from = out->run[out->run_count - 1];
    const int moves = (int)ceil(fmax(abs(to.x - from.x), abs(to.y - from.y)) / (INT8_MAX - 1));
    for (int move = 1; move <= moves; move++)
        move_to(out, bin, water,
                (point){(int)lround(es_mix(from.x, to.x, (double)move / moves)),
                        (int)lround(es_mix(from.y, to.y, (double)move / moves))});
}

static void add_segment(writer *out, int bin, const shore_segment *segment) {
    const shore_polygon *polygon = &out->shores->polygons[segment->polygon];
    if (!polygon->water || fabs(polygon->area_km2) < DETAIL[out->set].least_km2) return;
    const uint16_t *x = out->shores->x + segment->first, *y = out->shores->y + segment->first;
    bool *kept = bake_allocate(segment->count, sizeof *kept);
    kept[0] = kept[segment->count - 1] = true;
    simplify(x, y, kept, 0, segment->count - 1, cos((segment->south + 0.5) * ES_DEGREE),
             DETAIL[out->set].tolerance_m / METRES_A_STEP);
    const double scale = (double)out->steps / GSHHG_STEPS;
    out->run_count = 1;
    for (int index = 0; index < segment->count; index++) {
        const point to = {(int)lround(x[index] * scale), (int)lround(y[index] * scale)};
        if (index == 0) out->run[0] = to;
        if (kept[index]) line_to(out, bin, polygon->water, to);
    }
    end_run(out, polygon->water);
    free(kept);
}

/* Up each meridian from the south pole, which is land, to the north, which must then be sea. */
static void find_centres(const writer *out, es_water *centres) {
    for (int column = 0; column < 360; column++) {
        es_water water = 0;
        for (int bin = column; bin < BINS; bin += 360) {
            centres[bin] = water ^ out->south_of_centre[bin];
            water = centres[bin] ^ out->north_of_centre[bin];
        }
        if (water != ES_WATER_SEA) bake_fail("GSHHG's shores do not close at longitude %d", column - 180);
    }
}

static uint16_t parts_crossed(const gshhg *shores, int bin) {
    unsigned parts = 0;
    for (int index = shores->first_segment[bin]; index < shores->first_segment[bin + 1]; index++) {
        const shore_segment *segment = &shores->segments[index];
        for (int at = segment->first; at < segment->first + segment->count; at++)
            parts |= 1U << (4 * (shores->y[at] >> 14) + (shores->x[at] >> 14));
    }
    return (uint16_t)parts;
}

static void write_tile(const writer *out, const es_water *centres, int column, int row, uint8_t *file) {
    const es_shore_layout layout = es_shore_layout_of(out->set);
    const int count = layout.tile_columns * layout.tile_rows;
    es_shore_bin *bins = (es_shore_bin *)file;
    size_t size = (count + 1) * sizeof *bins;
    for (int index = 0; index < count; index++) {
        const int bin = (row * layout.tile_rows + index / layout.tile_columns) * 360 +
                        column * layout.tile_columns + index % layout.tile_columns;
        const size_t length = out->first_byte[bin + 1] - out->first_byte[bin];
        bins[index] = (es_shore_bin){(uint32_t)size, centres[bin], parts_crossed(out->shores, bin)};
        memcpy(file + size, out->bytes + out->first_byte[bin], length);
        size += length;
    }
    bins[count] = (es_shore_bin){.first_byte = (uint32_t)size};
    char name[ES_PACK_NAME_TEXT];
    es_shore_tile_name(out->set, column, row, name);
    if (size > bins[0].first_byte) bake_write(name, BAKE_LATER, file, size);
}

void write_shore_set(const gshhg *shores, es_shore_set set) {
    const size_t most_bytes = (size_t)64 << 20; /* over twice what the finest set takes */
    const es_shore_layout layout = es_shore_layout_of(set);
    writer *out = bake_allocate(1, sizeof *out);
    out->shores = shores, out->set = set, out->steps = layout.steps;
    out->bytes = bake_allocate(most_bytes, 1);
    for (int bin = 0; bin < BINS; bin++) {
        for (int index = shores->first_segment[bin]; index < shores->first_segment[bin + 1]; index++)
            add_segment(out, bin, &shores->segments[index]);
        out->first_byte[bin + 1] = out->size;
    }
    es_water *centres = bake_allocate(BINS, sizeof *centres);
    find_centres(out, centres);
    uint8_t *file = bake_allocate(out->size + (BINS + 1) * sizeof(es_shore_bin), 1);
    for (int row = 0; row < 180 / layout.tile_rows; row++)
        for (int column = 0; column < 360 / layout.tile_columns; column++)
            write_tile(out, centres, column, row, file);
    free(file), free(centres), free(out->bytes), free(out);
}
