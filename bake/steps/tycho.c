/* Tycho-2's stars by region, and the index of their numbers. */
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "tycho_list.h"

enum { NUMBER_FILES = (ES_TYCHO_ZONES + ES_TYCHO_ZONES_A_FILE - 1) / ES_TYCHO_ZONES_A_FILE };

typedef struct filed {
    int cell;
    es_tycho_row row;
} filed;

static int compare_filed(const void *first, const void *second) {
    const filed *a = first, *b = second;
    if (a->cell != b->cell) return a->cell - b->cell;
    if (a->row.magnitude != b->row.magnitude) return a->row.magnitude - b->row.magnitude;
    return (a->row.number > b->row.number) - (a->row.number < b->row.number);
}

/* How far along one of a square's sides a direction meets its plane. */
static double along(const es_sky_square *square, es_vec3 side, es_vec3 direction) {
    const es_vec3 out = es_cross(square->side_x, square->side_y);
    const es_vec3 point = es_scale(direction, es_dot(square->corner, out) / es_dot(direction, out));
    return es_dot(es_sub(point, square->corner), side) / es_dot(side, side);
}

static filed file_star(const tycho_star *star) {
    const es_sky_cell cell = es_sky_cell_at(star->direction, ES_TYCHO_CELL_LEVEL);
    const es_sky_square square = es_sky_square_of(cell);
    es_tycho_row row = {.number = star->number,
                        .magnitude = (uint16_t)es_code_of_vmag(star->vmag),
                        .colour = (uint8_t)es_code_of_b_v(star->b_v),
                        .has_colour = star->has_colour};
    for (int axis = 0; axis < 2; axis++) {
        const es_vec3 side = axis ? square.side_y : square.side_x;
        const double now = along(&square, side, star->direction);
        const double steps =
            (along(&square, side, es_add(star->direction, star->motion)) - now) / ES_TYCHO_MOTION_STEP;
        if (fabs(steps) > INT16_MAX || es_length(star->motion) > ES_TYCHO_FASTEST)
            bake_fail("a Tycho star moves by %g arcsec a year", es_length(star->motion) / ES_ARCSEC);
        row.place[axis] = (uint16_t)lround(es_clamp(now, 0, 1) * UINT16_MAX);
        row.motion[axis] = (int16_t)lround(steps);
    }
    return (filed){es_sky_cell_index(cell), row};
}

static void note_region(es_tycho_zone *zone, int region) {
    if (memchr(zone->regions, region, zone->count)) return;
    if (zone->count == ES_COUNT(zone->regions)) bake_fail("a Tycho zone touches too many regions");
    zone->regions[zone->count++] = (uint8_t)region;
}

static void write_regions(const filed *star, const filed *end, es_tycho_zone *zones) {
    for (int region = 0; region < ES_SKY_CELLS(ES_TYCHO_REGION_LEVEL); region++) {
        table_writer table = {.group_size = sizeof(uint32_t), .row_size = sizeof(es_tycho_row)};
        for (int cell = 0; cell < ES_TYCHO_REGION_CELLS; cell++) {
            for (; star < end && star->cell == region * ES_TYCHO_REGION_CELLS + cell; star++) {
                *(es_tycho_row *)growing_add(&table.rows, sizeof star->row) = star->row;
                note_region(&zones[es_tycho_parts_of(star->row.number).zone], region);
            }
            *(uint32_t *)growing_add(&table.groups, sizeof(uint32_t)) = table.rows.size / sizeof star->row;
        }
        char name[ES_PACK_NAME_TEXT];
        es_format(name, sizeof name, ES_TYCHO_FILE, region);
        table_write(&table, name, BAKE_LATER);
    }
}

static int compare_aliases(const void *first, const void *second) {
    const es_tycho_alias *a = first, *b = second;
    return (a->number > b->number) - (a->number < b->number);
}

static void write_numbers(const tycho_list *list, const es_tycho_zone *zones) {
    table_writer tables[NUMBER_FILES] = {0};
    for (const tycho_star *star = list->stars; star < list->stars + list->count; star++) {
        if (!star->twin) continue;
        growing *rows = &tables[es_tycho_parts_of(star->number).zone / ES_TYCHO_ZONES_A_FILE].rows;
        *(es_tycho_alias *)growing_add(rows, sizeof(es_tycho_alias)) =
            (es_tycho_alias){star->number, (uint32_t)star->twin, (uint32_t)(star->twin >> 32)};
    }
    for (size_t file = 0; file < NUMBER_FILES; file++) {
        table_writer *table = &tables[file];
        table->group_size = sizeof *zones, table->row_size = sizeof(es_tycho_alias);
        const size_t size = ES_TYCHO_ZONES_A_FILE * sizeof *zones;
        memcpy(growing_add(&table->groups, size), zones + file * ES_TYCHO_ZONES_A_FILE, size);
        if (table->rows.bytes)
            qsort(table->rows.bytes, table->rows.size / table->row_size, table->row_size, compare_aliases);
        char name[ES_PACK_NAME_TEXT];
        es_format(name, sizeof name, ES_TYCHO_NUMBERS_FILE, (int)file);
        table_write(table, name, BAKE_LATER);
    }
}

static void write_tycho(const tycho_list *list) {
    static es_tycho_zone zones[NUMBER_FILES * ES_TYCHO_ZONES_A_FILE];
    filed *stars = bake_allocate(list->count, sizeof *stars), *end = stars;
    for (const tycho_star *star = list->stars; star < list->stars + list->count; star++)
        if (star->number && !star->twin) *end++ = file_star(star);
    qsort(stars, (size_t)(end - stars), sizeof *stars, compare_filed);
    write_regions(stars, end, zones);
    write_numbers(list, zones);
    free(stars);
}

void bake_step(void) {
    const tycho_list tycho = read_tycho();
    write_tycho(&tycho);
}
