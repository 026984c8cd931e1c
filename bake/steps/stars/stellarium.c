/* Stellarium's star files, whose zones subdivide an icosahedron. Positions are offsets in a zone's plane. */
#include <stdlib.h>
#include <string.h>

#include "stars.h"

enum { FACES = 20, FULL_RECORD = 28, SHORT_RECORD = 10, MOST_SPECTRA = 1 << 16, NO_COLOUR = 16 };
#define MAGIC 0x835f040aU

typedef struct file_header {
    uint32_t magic;
    int32_t type, major, minor, level, brightest_mmag, range_mmag, steps;
} file_header;

typedef struct zone {
    es_vec3 corner[3], centre, east, north;
} zone;

/* One record's fields, in the file's own units. */
typedef struct record {
    int64_t x, y, dx, dy, colour, magnitude, hip, spectrum, parallax;
} record;

static zone face(int index) {
    static const int corners[FACES][3] = {{1, 0, 10}, {0, 1, 9},  {0, 9, 6},   {9, 8, 6},   {0, 7, 10},
                                          {6, 7, 0},  {7, 6, 3},  {6, 8, 3},   {11, 10, 7}, {7, 3, 11},
                                          {3, 2, 11}, {2, 3, 8},  {10, 11, 4}, {2, 4, 11},  {5, 4, 2},
                                          {2, 8, 5},  {4, 1, 10}, {4, 5, 1},   {5, 9, 1},   {8, 9, 5}};
    const double golden = (1 + sqrt(5)) / 2, b = 1 / sqrt(1 + golden * golden), a = b * golden;
    const es_vec3 vertices[] = {{a, -b, 0}, {a, b, 0},   {-a, b, 0}, {-a, -b, 0}, {0, a, -b}, {0, a, b},
                                {0, -a, b}, {0, -a, -b}, {-b, 0, a}, {b, 0, a},   {b, 0, -a}, {-b, 0, -a}};
    const int *c = corners[index];
    return (zone){.corner = {vertices[c[0]], vertices[c[1]], vertices[c[2]]}};
}

static zone zone_at(int level, int index) {
    zone z = face(index >> 2 * level);
    while (level--) {
        const es_vec3 *c = z.corner;
        const es_vec3 e0 = es_unit(es_add(c[1], c[2])), e1 = es_unit(es_add(c[2], c[0]));
        const es_vec3 e2 = es_unit(es_add(c[0], c[1]));
        const es_vec3 children[4][3] = {{c[0], e2, e1}, {e2, c[1], e0}, {e1, e0, c[2]}, {e0, e1, e2}};
        memcpy(z.corner, children[index >> 2 * level & 3], sizeof z.corner);
    }
    z.centre = es_unit(es_add(es_add(z.corner[0], z.corner[1]), z.corner[2]));
    z.east = es_unit(es_cross((es_vec3){0, 0, 1}, z.centre));
    z.north = es_cross(z.centre, z.east);
    return z;
}

/* The largest offset that any zone of a level needs. */
static double full_scale(int level) {
    double largest = 0;
    for (int index = 0; index < FACES << 2 * level; index++) {
        const zone z = zone_at(level, index);
        for (int i = 0; i < 3; i++) {
            const double x = es_dot(z.corner[i], z.east), y = es_dot(z.corner[i], z.north);
            largest = fmax(largest, fmax(fabs(x), fabs(y)) / sqrt(1 - x * x - y * y));
        }
    }
    return largest;
}

static int64_t take(const uint8_t *bytes, int *bit, int count) {
    int64_t value = 0;
    for (int i = 0; i < count; i++, ++*bit) value |= (int64_t)(bytes[*bit / 8] >> *bit % 8 & 1) << i;
    return value;
}

static int64_t take_signed(const uint8_t *bytes, int *bit, int count) {
    const int64_t value = take(bytes, bit, count), half = (int64_t)1 << (count - 1);
    return value < half ? value : value - 2 * half;
}

static record full_record(const uint8_t *bytes) {
    int bit = 0;
    record r = {.hip = take(bytes, &bit, 24)};
    bit += 8; /* the component's letter */
    r.x = take_signed(bytes, &bit, 32);
    r.y = take_signed(bytes, &bit, 32);
    r.colour = take(bytes, &bit, 8);
    r.magnitude = take(bytes, &bit, 8);
    r.spectrum = take(bytes, &bit, 16);
    r.dx = take_signed(bytes, &bit, 32);
    r.dy = take_signed(bytes, &bit, 32);
    r.parallax = take_signed(bytes, &bit, 32);
    return r;
}

static record short_record(const uint8_t *bytes) {
    int bit = 0;
    record r = {.x = take_signed(bytes, &bit, 20)};
    r.y = take_signed(bytes, &bit, 20);
    r.dx = take_signed(bytes, &bit, 14);
    r.dy = take_signed(bytes, &bit, 14);
    r.colour = take(bytes, &bit, 7);
    r.magnitude = take(bytes, &bit, 5);
    return r;
}

static star star_of(record r, const file_header *header, const zone *z, double step) {
    const es_vec3 point = es_add_scaled(es_add_scaled(z->centre, z->east, step * r.x), z->north, step * r.y);
    const es_vec3 direction = es_unit(point);
    /* Motions are in 0.1 mas a year, in the zone's plane. */
    const es_vec3 along = es_add_scaled(es_scale(z->east, r.dx), z->north, r.dy);
    const es_vec3 across = es_add_scaled(along, direction, -es_dot(along, direction));
    /* Magnitudes were rounded down to a step, so the middle of the step is the best guess. */
    const double mmag = header->brightest_mmag + (r.magnitude + 0.5) * header->range_mmag / header->steps;
    return (star){.direction = direction,
                  .motion = es_scale(across, 0.1 * ES_MAS / es_length(point)),
                  .parallax = r.parallax * 0.01 * ES_MAS,
                  .vmag = mmag / 1000,
                  .b_v = r.colour * 4.0 / 127 - 0.5,
                  .has_colour = r.colour != NO_COLOUR,
                  .hip = (uint32_t)r.hip};
}

static void read_file(const char *source, const char *const *spectra, growing *stars) {
    const es_bytes file = bake_read(source);
    const file_header *header = (const file_header *)file.data;
    if (file.size < sizeof *header || header->magic != MAGIC) bake_fail("%s is not a star file", source);
    const int zones = FACES << 2 * header->level;
    const size_t size = header->type ? SHORT_RECORD : FULL_RECORD;
    const double step = full_scale(header->level) / (header->type ? (1 << 19) - 1 : INT32_MAX);
    const uint32_t *counts = (const uint32_t *)(header + 1);
    const uint8_t *bytes = (const uint8_t *)(counts + zones);
    for (int index = 0; index < zones; index++) {
        const zone z = zone_at(header->level, index);
        if (bytes + counts[index] * size > file.data + file.size) bake_fail("%s is cut short", source);
        for (uint32_t i = 0; i < counts[index]; i++, bytes += size) {
            const record r = header->type ? short_record(bytes) : full_record(bytes);
            star *added = growing_add(stars, sizeof *added);
            *added = star_of(r, header, &z, step);
            added->spectrum = r.hip && spectra[r.spectrum] ? spectra[r.spectrum] : "";
        }
    }
}

star_list read_stellarium(void) {
    static const char *spectra[MOST_SPECTRA]; /* the stars point into this text to the end */
    char *cursor = bake_read_text(STELLARIUM_STARS "stars_hip_sp_0v0_4.cat");
    for (int i = 0; i < MOST_SPECTRA; i++) spectra[i] = next_line(&cursor);
    growing stars = {0};
    read_file(STELLARIUM_STARS "stars_0_0v0_8.cat", spectra, &stars);
    read_file(STELLARIUM_STARS "stars_1_0v0_8.cat", spectra, &stars);
    read_file(STELLARIUM_STARS "stars_2_0v0_8.cat", spectra, &stars);
    read_file(STELLARIUM_STARS "stars_3_1v0_4.cat", spectra, &stars);
    return (star_list){(star *)stars.bytes, stars.size / sizeof(star)};
}
