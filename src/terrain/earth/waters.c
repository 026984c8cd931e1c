#include "terrain/earth/waters.h"

enum { MOST_SAMPLES = ES_MOST_GRID_SIDE * ES_MOST_GRID_SIDE, FIRST_REGION_LEVEL = 6, FIRST_FINE_LEVEL = 9 };

/* Cells are up to 1.4 times narrower than their level's spacing, so the reach spans this many. */
static const double MARGIN_CELLS = 3.6;
/* The lines have points on whole degrees, and so do some samples. This much keeps them apart. */
static const double ASIDE_CELLS = 1.234e-5;

static es_shore_set set_for(int level) {
    return level >= FIRST_FINE_LEVEL     ? ES_SHORES_FINE
           : level >= FIRST_REGION_LEVEL ? ES_SHORES_REGION
                                         : ES_SHORES_WORLD;
}

static es_shore_box box_round(const es_terrain *earth, es_vec3 place, double radius) {
    const es_vec3 up = es_level_of_place(&earth->body, place);
    return es_shore_box_round(es_latitude(up), es_longitude(up), 1.01 * radius); /* for the flattening */
}

typedef struct marking {
    const es_terrain *earth;
    const es_terrain_grid *grid;
    const es_vec3 *places;
    float apart[MOST_SAMPLES]; /* the square of the angle to the nearest line */
    es_water nearest[MOST_SAMPLES];
    es_water
        change[MOST_SAMPLES]; /* from the sample before it in its row, or for a row's first from that below */
} marking;

typedef struct line_point {
    es_vec3 place;
    double x, y; /* in cells from the first sample */
    bool in_front;
} line_point;

static void measure_from_edge(marking *work, const line_point *from, const line_point *to, es_water water) {
    const int side = work->grid->side;
    const int left = (int)fmax(ceil(fmin(from->x, to->x) - MARGIN_CELLS), 0),
              right = (int)fmin(floor(fmax(from->x, to->x) + MARGIN_CELLS), side - 1),
              bottom = (int)fmax(ceil(fmin(from->y, to->y) - MARGIN_CELLS), 0),
              top = (int)fmin(floor(fmax(from->y, to->y) + MARGIN_CELLS), side - 1);
    const es_vec3 edge = es_sub(to->place, from->place),
                  per_length = es_scale(edge, 1 / (es_dot(edge, edge) + 1e-30));
    for (int row = bottom; row <= top; row++)
        for (int at = row * side + left; at <= row * side + right; at++) {
            const es_vec3 offset = es_sub(work->places[at], from->place);
            const double along = es_dot(offset, per_length);
            const es_vec3 off = es_add_scaled(offset, edge, along < 0 ? 0 : along > 1 ? -1 : -along);
            const float apart = (float)es_dot(off, off);
            if (apart < work->apart[at]) work->apart[at] = apart, work->nearest[at] = water;
        }
}

static void note_crossings(marking *work, const line_point *from, const line_point *to, es_water water) {
    const int side = work->grid->side, end = (int)fmin(ceil(fmax(from->y, to->y)), side);
    for (int row = (int)fmax(ceil(fmin(from->y, to->y)), 0); row < end; row++) {
        const double x = es_mix(from->x, to->x, (row - from->y) / (to->y - from->y));
        if (x > 0 && x <= side - 1) work->change[row * side + (int)ceil(x)] ^= water;
    }
    if ((from->x > 0) == (to->x > 0)) return;
    const double y = es_mix(from->y, to->y, from->x / (from->x - to->x));
    if (y > 0 && y <= side - 1) work->change[(ptrdiff_t)ceil(y) * side] ^= water;
}

static void add_run(void *context, const es_shore_run *run) {
    marking *work = context;
    const es_terrain_grid *grid = work->grid;
    line_point from = {0}, to;
    for (int point = 0; point < run->count; point++, from = to) {
        to.place = es_place_of_level(&work->earth->body, es_direction(run->longitudes[point] * ES_DEGREE,
                                                                      run->latitudes[point] * ES_DEGREE));
        to.in_front = es_grid_locate(grid->face, grid->level, to.place, &to.x, &to.y);
        to.x += ASIDE_CELLS - grid->x, to.y += ASIDE_CELLS - grid->y;
        if (!from.in_front || !to.in_front) continue;
        measure_from_edge(work, &from, &to, run->water);
        note_crossings(work, &from, &to, run->water);
    }
}

/* Turns the changes into each sample's difference from the first, and returns the one furthest from a line.
 */
static int add_up_changes(marking *work) {
    const int side = work->grid->side;
    int clearest = 0;
    for (int at = 1; at < side * side; at++) {
        work->change[at] ^= work->change[at % side ? at - 1 : at - side];
        if (work->apart[at] > work->apart[clearest]) clearest = at;
    }
    return clearest;
}

bool es_waters_mark(const es_terrain *earth, es_terrain_grid *grid, const es_vec3 *places) {
    const int side = grid->side, count = side * side;
    const double spacing = es_grid_spacing(grid->level), reach = spacing * ES_SHORE_REACH / ES_SHORE_STEPS;
    marking work;
    work.earth = earth, work.grid = grid, work.places = places;
    for (int at = 0; at < count; at++)
        work.apart[at] = (float)es_square(reach), work.nearest[at] = work.change[at] = 0;

    const es_vec3 middle = es_unit(es_add(places[0], places[count - 1]));
    const double radius = fmax(es_angle(middle, places[0]), fmax(es_angle(middle, places[side - 1]),
                                                                 es_angle(middle, places[count - side])));
    const es_shore_set set = set_for(grid->level);
    if (es_shores_visit(earth->shores, set, box_round(earth, middle, radius + reach), add_run, &work, NULL) !=
        ES_OK)
        return false;
    const int known = add_up_changes(&work);
    const es_vec3 up = es_level_of_place(&earth->body, places[known]);
    es_water first = 0;
    if (es_shores_water_at(earth->shores, set, es_latitude(up), es_longitude(up), &first, NULL) != ES_OK)
        return false;
    first ^= work.change[known];

    for (int at = 0; at < count; at++) {
        const es_water water = first ^ work.change[at];
        const bool wet = water & ES_WATER_WET;
        const int shore =
            work.nearest[at] ? es_shore_of_cells(sqrtf(work.apart[at]) / spacing) : ES_SHORE_REACH;
        grid->samples[at].shore = (int16_t)(wet ? -shore : shore);
        grid->samples[at].water = work.nearest[at] || !wet ? work.nearest[at] : water;
    }
    return true;
}

bool es_waters_ready(const es_terrain *earth, int level, double latitude, double longitude, double radius) {
    return level < FIRST_REGION_LEVEL || level > ES_LAST_SHORE_LEVEL ||
           es_shores_visit(earth->shores, set_for(level), es_shore_box_round(latitude, longitude, radius),
                           NULL, NULL, NULL) != ES_PENDING;
}

es_status es_waters_await(const es_terrain *earth, double latitude, double longitude, es_error *error) {
    const int levels[] = {FIRST_REGION_LEVEL, FIRST_FINE_LEVEL};
    es_status status = ES_OK;
    for (int index = 0; index < ES_COUNT(levels) && (status == ES_OK || status == ES_PENDING); index++) {
        const double radius = 2 * ES_WINDOW_SIDE * es_grid_spacing(levels[index]);
        const es_status read =
            es_shores_visit(earth->shores, set_for(levels[index]),
                            es_shore_box_round(latitude, longitude, radius), NULL, NULL, error);
        if (read != ES_OK) status = read;
    }
    return status;
}

bool es_waters_may_hide_land(const es_terrain *earth, int level, es_vec3 place, double radius) {
    return level < FIRST_FINE_LEVEL && es_shores_may_cross(earth->shores, box_round(earth, place, radius));
}
