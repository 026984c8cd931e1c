#include "terrain/earth/shores.h"

#include <stdio.h>
#include <string.h>

#include "base/units.h"
#include "base/vector.h"

static const double METRES_A_DEGREE = 111195;

void es_shore_tile_name(es_shore_set set, int column, int row, char name[ES_PACK_NAME_TEXT]) {
    snprintf(name, ES_PACK_NAME_TEXT, "shores/%d-%d-%d.bin", set, row, column);
}

es_shore_box es_shore_box_round(double latitude, double longitude, double radius) {
    const double across = fabs(latitude) + radius < ES_PI / 2 ? asin(sin(radius) / cos(latitude)) : ES_PI;
    return (es_shore_box){(longitude - across) / ES_DEGREE, (longitude + across) / ES_DEGREE,
                          (latitude - radius) / ES_DEGREE, (latitude + radius) / ES_DEGREE};
}

/* The last tile that was read. It has no bytes where it has no lines. */
typedef struct reader {
    const es_pack *pack;
    es_shore_set set;
    int column, row;
    es_status status;
    es_bytes bytes;
} reader;

typedef struct bin {
    int west, south; /* degrees */
    es_water water;
    unsigned crossed;
    const uint8_t *runs, *end;
} bin;

static es_status read_tile(reader *tile, int column, int row, es_error *error) {
    if (tile->column == column && tile->row == row) return tile->status;
    const es_shore_layout layout = es_shore_layout_of(tile->set);
    char name[ES_PACK_NAME_TEXT];
    es_shore_tile_name(tile->set, column, row, name);
    *tile = (reader){tile->pack, tile->set, column, row, ES_OK, {0}};
    if (tile->set != ES_SHORES_WORLD && !es_pack_has(tile->pack, name)) return ES_OK;
    tile->status = es_pack_read(tile->pack, name, &tile->bytes, error);
    const size_t bins = (size_t)layout.tile_columns * layout.tile_rows;
    if (tile->status == ES_OK &&
        (tile->bytes.size < (bins + 1) * sizeof(es_shore_bin) ||
         ((const es_shore_bin *)tile->bytes.data)[bins].first_byte != tile->bytes.size))
        tile->status = es_pack_damaged(error, name);
    return tile->status;
}

static es_status read_bin(reader *tile, int west, int south, bin *found, es_error *error) {
    const es_shore_layout layout = es_shore_layout_of(tile->set);
    const int x = (west + 900) % 360, y = south + 90;
    *found = (bin){.west = x - 180, .south = south};
    ES_TRY(read_tile(tile, x / layout.tile_columns, y / layout.tile_rows, error));
    if (!tile->bytes.size) return ES_OK;
    const es_shore_bin *entry = (const es_shore_bin *)tile->bytes.data +
                                (ptrdiff_t)(y % layout.tile_rows) * layout.tile_columns +
                                x % layout.tile_columns;
    found->water = entry->water;
    found->crossed = entry->crossed;
    found->runs = tile->bytes.data + entry[0].first_byte;
    found->end = tile->bytes.data + entry[1].first_byte;
    return ES_OK;
}

/* Visits the runs that may meet a box, which is given in degrees from the bin's corner. */
static void visit_bin(const bin *at, es_shore_set set, es_shore_box box, es_shore_visitor *visit,
                      void *context) {
    const double step = 1.0 / es_shore_layout_of(set).steps;
    const int west = (int)floor(box.west * ES_SHORE_BOUND_STEPS),
              east = (int)ceil(box.east * ES_SHORE_BOUND_STEPS),
              south = (int)floor(box.south * ES_SHORE_BOUND_STEPS),
              north = (int)ceil(box.north * ES_SHORE_BOUND_STEPS);
    for (const uint8_t *bytes = at->runs; bytes != at->end;) {
        const es_shore_header *header = (const es_shore_header *)bytes;
        const int8_t *move = (const int8_t *)(header + 1);
        bytes += sizeof *header + (size_t)2 * header->moves;
        if (header->east < west || header->west > east || header->north < south || header->south > north)
            continue;
        es_shore_run run;
        run.water = header->water;
        run.count = header->moves + 1;
        run.longitudes[0] = at->west + header->x * step;
        run.latitudes[0] = at->south + header->y * step;
        for (int point = 1; point < run.count; point++, move += 2) {
            run.longitudes[point] = run.longitudes[point - 1] + move[0] * step;
            run.latitudes[point] = run.latitudes[point - 1] + move[1] * step;
        }
        visit(context, &run);
    }
}

es_status es_shores_visit(const es_pack *pack, es_shore_set set, es_shore_box box, es_shore_visitor *visit,
                          void *context, es_error *error) {
    reader tile = {.pack = pack, .set = set, .column = -1};
    const int first = (int)floor(box.west), last = (int)fmin(floor(box.east), first + 359);
    const bool all_round = box.east - box.west >= 359;
    es_status status = ES_OK;
    for (int south = (int)fmax(floor(box.south), -90); south <= box.north && south < 90; south++)
        for (int west = first; west <= last; west++) {
            bin at;
            const es_status read = read_bin(&tile, west, south, &at, error);
            if (read != ES_OK && read != ES_PENDING) return read;
            if (read == ES_PENDING) status = read;
            const es_shore_box part = {all_round ? 0 : box.west - west, all_round ? 1 : box.east - west,
                                       box.south - south, box.north - south};
            if (visit) visit_bin(&at, set, part, visit, context);
        }
    return status;
}

bool es_shores_may_cross(const es_pack *pack, es_shore_box box) {
    reader tile = {.pack = pack, .set = ES_SHORES_WORLD, .column = -1};
    for (int y = (int)fmax(4 * (box.south + 90), 0); y <= 4 * (box.north + 90) && y < 4 * 180; y++)
        for (int x = (int)(4 * (box.west + 720)); x <= 4 * (box.east + 720); x++) {
            bin at;
            if (read_bin(&tile, x / 4 - 720, y / 4 - 90, &at, NULL) != ES_OK ||
                at.crossed >> (y % 4 * 4 + x % 4) & 1)
                return true;
        }
    return false;
}

/* The way from a bin's centre to a point: along the parallel, and then along the meridian. */
typedef struct path {
    double from_x, from_y, to_x, to_y;
    es_water water;
} path;

/* Whether an edge crosses the line on which the second coordinate is `level`, between `from` and `to`. */
static bool crosses(const double *along, const double *up, double level, double from, double to) {
    if ((up[0] > level) == (up[1] > level)) return false;
    const double at = along[0] + (along[1] - along[0]) * (level - up[0]) / (up[1] - up[0]);
    return (at > from) != (at > to);
}

static void cross_run(void *context, const es_shore_run *run) {
    path *way = context;
    for (int point = 0; point + 1 < run->count; point++) {
        const double *x = &run->longitudes[point], *y = &run->latitudes[point];
        if (crosses(x, y, way->from_y, way->from_x, way->to_x) !=
            crosses(y, x, way->to_x, way->from_y, way->to_y))
            way->water ^= run->water;
    }
}

es_status es_shores_water_at(const es_pack *pack, es_shore_set set, double latitude, double longitude,
                             es_water *water, es_error *error) {
    /* The nudge, of a tenth of a millimetre, keeps a round coordinate off the lines' own points. */
    const double nudge = 1e-9, y = es_clamp(latitude / ES_DEGREE + nudge, -90 + nudge, 90 - nudge);
    const double east = remainder(longitude / ES_DEGREE, 360) + 1.3 * nudge;
    reader tile = {.pack = pack, .set = set, .column = -1};
    bin at;
    *water = 0;
    ES_TRY(read_bin(&tile, (int)floor(east), (int)floor(y), &at, error));
    if (!at.runs) return es_shores_water_at(pack, ES_SHORES_WORLD, latitude, longitude, water, error);
    const double step = 1.0 / es_shore_layout_of(set).steps, x = east - floor(east);
    const double centre_x = 0.5 + ES_SHORE_CENTRE_X * step, centre_y = 0.5 + ES_SHORE_CENTRE_Y * step;
    path way = {at.west + centre_x, at.south + centre_y, at.west + x, y, at.water};
    const es_shore_box box = {fmin(x, centre_x), fmax(x, centre_x), fmin(y - at.south, centre_y),
                              fmax(y - at.south, centre_y)};
    visit_bin(&at, set, box, cross_run, &way);
    if (way.water & ES_WATER_WET) *water = way.water;
    return ES_OK;
}

typedef struct nearest_shore {
    double longitude, latitude, narrowing; /* degrees, and the cosine of the latitude */
    double distance;                       /* in degrees of latitude */
} nearest_shore;

static void approach_run(void *context, const es_shore_run *run) {
    nearest_shore *from = context;
    for (int point = 0; point + 1 < run->count; point++) {
        const double *x = &run->longitudes[point], *y = &run->latitudes[point];
        const es_vec3 start = {remainder(x[0] - from->longitude, 360) * from->narrowing,
                               y[0] - from->latitude, 0},
                      edge = {(x[1] - x[0]) * from->narrowing, y[1] - y[0], 0};
        const double along = es_clamp(-es_dot(start, edge) / (es_dot(edge, edge) + 1e-30), 0, 1);
        from->distance = fmin(from->distance, es_length(es_add_scaled(start, edge, along)));
    }
}

/* Up to `most_m`; negative in the water. */
static es_status distance_inland(const es_pack *pack, double latitude, double longitude, double most_m,
                                 double *inland_m, es_error *error) {
    nearest_shore from = {longitude / ES_DEGREE, latitude / ES_DEGREE, cos(latitude),
                          most_m / METRES_A_DEGREE};
    es_water water = 0;
    ES_TRY(es_shores_water_at(pack, ES_SHORES_FINE, latitude, longitude, &water, error));
    ES_TRY(es_shores_visit(pack, ES_SHORES_FINE,
                           es_shore_box_round(latitude, longitude, from.distance * ES_DEGREE), approach_run,
                           &from, error));
    *inland_m = (water ? -from.distance : from.distance) * METRES_A_DEGREE;
    return ES_OK;
}

es_status es_shore_nearest_land(const es_pack *pack, double *latitude, double *longitude, double inland_m,
                                double reach_m, es_error *error) {
    const double from_latitude = *latitude, from_longitude = *longitude, enough_m = 0.999 * inland_m;
    double best_m = 0;
    ES_TRY(distance_inland(pack, from_latitude, from_longitude, inland_m, &best_m, error));
    if (best_m < 0) ES_TRY(distance_inland(pack, from_latitude, from_longitude, reach_m, &best_m, error));
    /* Rings of trial points, which end a few rings after the first that touches land. */
    double last_m = best_m < 0 ? reach_m : 4 * inland_m;
    for (int ring = 1 + (int)(fmax(-best_m, 0) / inland_m); ring * inland_m <= last_m && best_m < enough_m;
         ring++)
        for (int spoke = 0; spoke < 8 * ring && best_m < enough_m; spoke++) {
            const double azimuth = ES_TAU * spoke / (8 * ring),
                         arc = ring * inland_m / METRES_A_DEGREE * ES_DEGREE;
            const double north = from_latitude + arc * cos(azimuth),
                         east = remainder(from_longitude + arc * sin(azimuth) / cos(from_latitude), ES_TAU);
            double there_m = 0;
            ES_TRY(distance_inland(pack, north, east, inland_m, &there_m, error));
            if (there_m <= fmax(best_m, 0)) continue;
            last_m = fmin(last_m, (ring + 4) * inland_m);
            best_m = there_m, *latitude = north, *longitude = east;
        }
    return ES_OK;
}
