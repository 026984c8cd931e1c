/* Time zones' borders, from geo-tz. Its index is a quadtree over the Earth, whose leaves name a zone or point
 * to the polygons that share them, in Geobuf. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "astro/body_class.h"
#include "places/format.h"
#include "protobuf.h"
#include "table_writer.h"

#define SOURCE "geo-tz/data/timezones.geojson"
#define TOLERANCE_M 75.0
#define GEOBUF_DEG 1e-6

enum { CELLS = ES_ZONE_TILES * ES_ZONE_CELLS };

/* Geobuf's tags, each within the one before. */
enum {
    COLLECTION = 4,
    FEATURE = 1,
    GEOMETRY = 1,
    PROPERTY = 13,
    TEXT = 1,
    TYPE = 1,
    LENGTHS = 2,
    COORDINATES = 3
};
enum { POLYGON = 4, MULTIPOLYGON = 5 };

typedef struct square {
    int x, y, side; /* in CELLS across the Earth */
} square;

typedef struct point {
    double x, y; /* metres from the square's south west corner */
    bool kept;
} point;

typedef struct baker {
    es_bytes polygons;
    const cJSON *names;
    table_writer tiles[ES_ZONE_TILES][ES_ZONE_TILES];
} baker;

static table_writer *tile_of(baker *b, square in) {
    if (in.side > ES_ZONE_CELLS || in.side < 1) bake_fail("a leaf of geo-tz's index has an unexpected size");
    return &b->tiles[in.y / ES_ZONE_CELLS][in.x / ES_ZONE_CELLS];
}

/* Each name is stored once in a tile, so that equal offsets mean the same zone. */
static uint32_t name_in(table_writer *tile, const char *zone) {
    for (size_t at = 0; at < tile->text.size; at += strlen(tile->text.bytes + at) + 1)
        if (!strcmp(tile->text.bytes + at, zone)) return (uint32_t)at;
    return table_add_text(tile, zone);
}

static void add_ring(baker *b, square in, const char *zone, const es_zone_corner *corners, int count) {
    table_writer *tile = tile_of(b, in);
    if (count > UINT16_MAX) bake_fail("a border of %s has too many corners", zone);
    *(es_zone_ring *)growing_add(&tile->rows, sizeof(es_zone_ring)) =
        (es_zone_ring){.x = (uint16_t)(in.x % ES_ZONE_CELLS),
                       .y = (uint16_t)(in.y % ES_ZONE_CELLS),
                       .side = (uint16_t)in.side,
                       .count = (uint16_t)count,
                       .first = (uint32_t)(tile->groups.size / sizeof *corners),
                       .zone = name_in(tile, zone)};
    if (count) memcpy(growing_add(&tile->groups, count * sizeof *corners), corners, count * sizeof *corners);
}

static double distance_to_segment(point p, point a, point b) {
    const double dx = b.x - a.x, dy = b.y - a.y;
    const double share =
        es_clamp(((p.x - a.x) * dx + (p.y - a.y) * dy) / fmax(dx * dx + dy * dy, 1e-9), 0, 1);
    return sqrt(es_square(a.x + share * dx - p.x) + es_square(a.y + share * dy - p.y));
}

/* Douglas and Peucker's (1973). */
static void simplify(point *first, point *last) {
    point *farthest = NULL;
    double most_m = TOLERANCE_M;
    first->kept = last->kept = true;
    for (point *p = first + 1; p < last; p++) {
        const double off_m = distance_to_segment(*p, *first, *last);
        if (off_m > most_m) most_m = off_m, farthest = p;
    }
    if (!farthest) return;
    simplify(first, farthest);
    simplify(farthest, last);
}

static uint16_t step_of(double share) {
    return (uint16_t)lround(es_clamp(share, 0, 1) * ES_ZONE_STEPS);
}

/* A ring's coordinates are differences, from zero at its start. It does not repeat its first corner. */
static void read_ring(baker *b, square in, const char *zone, es_bytes *coordinates, int count) {
    const double south_deg = ES_ZONES_SOUTH_DEG * (1 - 2.0 * in.y / CELLS),
                 west_deg = ES_ZONES_WEST_DEG * (1 - 2.0 * in.x / CELLS);
    const double high_deg = -2 * ES_ZONES_SOUTH_DEG * in.side / CELLS,
                 wide_deg = -2 * ES_ZONES_WEST_DEG * in.side / CELLS;
    const double north_m = ES_DEGREE * ES_EARTH_RADIUS_M, /* in a degree */
        east_m = north_m * cos((south_deg + high_deg / 2) * ES_DEGREE);
    point *points = bake_allocate((size_t)count + 1, sizeof *points);
    int64_t x = 0, y = 0;
    for (int i = 0; i < count; i++) {
        x += protobuf_signed(protobuf_varint(coordinates));
        y += protobuf_signed(protobuf_varint(coordinates));
        points[i] = (point){.x = ((double)x * GEOBUF_DEG - west_deg) * east_m,
                            .y = ((double)y * GEOBUF_DEG - south_deg) * north_m};
    }
    points[count] = points[0];
    simplify(points, points + count);
    es_zone_corner *corners = bake_allocate((size_t)count, sizeof *corners);
    int kept = 0;
    for (const point *p = points; p < points + count; p++)
        if (p->kept)
            corners[kept++] =
                (es_zone_corner){step_of(p->x / (wide_deg * east_m)), step_of(p->y / (high_deg * north_m))};
    if (kept >= 3) add_ring(b, in, zone, corners, kept);
    free(corners);
    free(points);
}

static int count_corners(es_bytes coordinates) {
    int numbers = 0;
    for (; coordinates.size; numbers++) protobuf_varint(&coordinates);
    return numbers / 2;
}

/* `lengths` is left out for one ring. A polygon's lists its rings' lengths. A multipolygon's has the number
 * of polygons, and for each the number of its rings and then their lengths. */
static void read_geometry(baker *b, square in, const char *zone, es_bytes geometry) {
    es_bytes lengths = protobuf_member(geometry, LENGTHS),
             coordinates = protobuf_member(geometry, COORDINATES);
    uint64_t type = 0;
    for (protobuf_field field; protobuf_next(&geometry, &field);)
        if (field.tag == TYPE) type = field.number;
    if (type != POLYGON && type != MULTIPOLYGON) bake_fail("a border of %s is not a polygon", zone);
    if (!lengths.size) read_ring(b, in, zone, &coordinates, count_corners(coordinates));
    if (lengths.size && type == MULTIPOLYGON) protobuf_varint(&lengths);
    while (lengths.size)
        for (uint64_t rings = type == MULTIPOLYGON ? protobuf_varint(&lengths) : 1; rings > 0; rings--)
            read_ring(b, in, zone, &coordinates, (int)protobuf_varint(&lengths));
}

static void read_leaf(baker *b, square in, const cJSON *leaf) {
    const size_t at = (size_t)cJSON_GetNumberValue(cJSON_GetObjectItem(leaf, "pos")),
                 size = (size_t)cJSON_GetNumberValue(cJSON_GetObjectItem(leaf, "len"));
    if (at + size > b->polygons.size) bake_fail("geo-tz's index points past its data");
    es_bytes features = protobuf_member((es_bytes){b->polygons.data + at, size}, COLLECTION);
    for (protobuf_field feature; protobuf_next(&features, &feature);) {
        if (feature.tag != FEATURE) continue;
        const es_bytes name = protobuf_member(protobuf_member(feature.bytes, PROPERTY), TEXT);
        char zone[64];
        snprintf(zone, sizeof zone, "%.*s", (int)name.size, (const char *)name.data);
        read_geometry(b, in, zone, protobuf_member(feature.bytes, GEOMETRY));
    }
}

/* Where two zones claim a place, as in Xinjiang, the first has it. */
static void read_node(baker *b, square in, const cJSON *node) {
    const int half = in.side / 2;
    if (!node) return;
    if (cJSON_IsArray(node)) {
        add_ring(b, in, cJSON_GetStringValue(cJSON_GetArrayItem(b->names, node->child->valueint)), NULL, 0);
    } else if (cJSON_HasObjectItem(node, "pos")) {
        read_leaf(b, in, node);
    } else {
        read_node(b, (square){in.x + half, in.y + half, half}, cJSON_GetObjectItem(node, "a"));
        read_node(b, (square){in.x, in.y + half, half}, cJSON_GetObjectItem(node, "b"));
        read_node(b, (square){in.x, in.y, half}, cJSON_GetObjectItem(node, "c"));
        read_node(b, (square){in.x + half, in.y, half}, cJSON_GetObjectItem(node, "d"));
    }
}

void bake_step(void) {
    static baker b;
    cJSON *index = bake_read_json(SOURCE ".index.json");
    b.polygons = bake_read(SOURCE ".geo.dat");
    b.names = cJSON_GetObjectItem(index, "timezones");
    for (int y = 0; y < ES_ZONE_TILES; y++)
        for (int x = 0; x < ES_ZONE_TILES; x++)
            b.tiles[y][x] =
                (table_writer){.group_size = sizeof(es_zone_corner), .row_size = sizeof(es_zone_ring)};
    read_node(&b, (square){0, 0, CELLS}, cJSON_GetObjectItem(index, "lookup"));
    for (int y = 0; y < ES_ZONE_TILES; y++)
        for (int x = 0; x < ES_ZONE_TILES; x++) {
            char file[ES_PACK_NAME_TEXT];
            snprintf(file, sizeof file, ES_ZONES_FILE, y, x);
            table_write(&b.tiles[y][x], file, BAKE_LATER);
        }
    cJSON_Delete(index);
}
