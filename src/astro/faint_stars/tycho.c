#include "astro/faint_stars/tycho.h"

#include <stdlib.h>

#include "astro/catalogue/tiers.h"
#include "astro/faint_stars/sweep.h"
#include "astro/stars/star_physics.h"
#include "base/number.h"

static es_status read_region(const es_pack *pack, int region, es_table *table, es_error *error) {
    char file[ES_PACK_NAME_TEXT];
    es_format(file, sizeof file, ES_TYCHO_FILE, region);
    ES_TRY(es_table_read(pack, file, sizeof(uint32_t), sizeof(es_tycho_row), table, error));
    const uint32_t *ends = table->groups;
    bool whole =
        table->group_count == ES_TYCHO_REGION_CELLS && ends[table->group_count - 1] == table->row_count;
    for (uint32_t cell = 1; whole && cell < table->group_count; cell++) whole = ends[cell - 1] <= ends[cell];
    return whole ? ES_OK : es_pack_damaged(error, file);
}

static es_vec3 place_after(const es_sky_square *square, const es_tycho_row *row, double years) {
    const double step = years * ES_TYCHO_MOTION_STEP;
    return es_sky_square_point(square, row->place[0] / (double)UINT16_MAX + row->motion[0] * step,
                               row->place[1] / (double)UINT16_MAX + row->motion[1] * step);
}

typedef struct sweep {
    const es_pack *pack;
    es_star_batch *batch;
    double years;
    int region;
    es_table table; /* of that region, or empty while it is on its way */
    es_status status;
    es_error *error;
} sweep;

static void offer_cell(void *user, es_sky_cell cell) {
    sweep *s = user;
    const int index = es_sky_cell_index(cell), within = index % ES_TYCHO_REGION_CELLS;
    if (index / ES_TYCHO_REGION_CELLS != s->region && (s->status == ES_OK || s->status == ES_PENDING)) {
        s->region = index / ES_TYCHO_REGION_CELLS;
        const es_status read = read_region(s->pack, s->region, &s->table, s->error);
        if (read != ES_OK) s->status = read, s->table = (es_table){0};
    }
    if (!s->table.row_count) return;
    const es_sky_square square = es_sky_square_of(cell);
    const uint32_t *ends = s->table.groups;
    const es_tycho_row *rows = s->table.rows;
    for (const es_tycho_row *row = rows + (within ? ends[within - 1] : 0); row < rows + ends[within]; row++) {
        const double lux = es_star_batch_lux(s->batch, row->magnitude);
        if (lux <= s->batch->least_lux) return;
        es_star_batch_offer(s->batch, es_unit(place_after(&square, row, s->years)), lux,
                            &s->batch->colours[row->colour], es_id_of(ES_ID_TYCHO, row->number));
    }
}

es_status es_tycho_offer(const es_pack *pack, es_star_batch *batch, es_error *error) {
    const es_star_query *query = batch->query;
    sweep s = {.pack = pack,
               .batch = batch,
               .years = es_days_since_j2000(query->eye.at) * ES_DAY_S / ES_YEAR_S,
               .region = -1,
               .error = error};
    es_sky_cells_in_cone(query->axis, query->half_angle + ES_TYCHO_FASTEST * fabs(s.years),
                         ES_TYCHO_CELL_LEVEL, offer_cell, &s);
    return s.status;
}

static es_star star_of_row(es_sky_cell cell, const es_tycho_row *row) {
    const es_sky_square square = es_sky_square_of(cell);
    const es_vec3 direction = es_unit(place_after(&square, row, 0));
    const es_vec3 motion = es_sub(es_unit(place_after(&square, row, 1)), direction);
    const double vmag = ES_VMAG_OF_CODE(row->magnitude), b_v = ES_B_V_OF_CODE(row->colour);
    const double distance_m = es_guessed_distance_m(vmag, b_v);
    return (es_star){.id = es_id_of(ES_ID_TYCHO, row->number),
                     .state = {es_scale(direction, distance_m), es_scale(motion, distance_m / ES_YEAR_S)},
                     .absolute_vmag = vmag - es_distance_modulus(distance_m),
                     .b_v = b_v,
                     .spectrum = "",
                     .has_colour = row->has_colour};
}

/* Leaves `*star` alone if the region lacks it. */
static es_status find_in_region(const es_pack *pack, int region, uint32_t number, es_star *star,
                                es_error *error) {
    es_table table;
    ES_TRY(read_region(pack, region, &table, error));
    const uint32_t *ends = table.groups;
    const es_tycho_row *rows = table.rows;
    for (uint32_t row = 0, cell = 0; row < table.row_count; row++) {
        if (rows[row].number != number) continue;
        while (ends[cell] <= row) cell++;
        *star =
            star_of_row(es_sky_cell_of_index(region * ES_TYCHO_REGION_CELLS + (int)cell, ES_TYCHO_CELL_LEVEL),
                        &rows[row]);
    }
    return ES_OK;
}

static int compare_number(const void *number, const void *alias) {
    const uint32_t a = *(const uint32_t *)number, b = ((const es_tycho_alias *)alias)->number;
    return (a > b) - (a < b);
}

static es_status find_number(const es_pack *pack, uint32_t number, es_star *star, es_error *error) {
    const int zone_number = (int)es_tycho_parts_of(number).zone;
    if (zone_number >= ES_TYCHO_ZONES) return ES_OK;
    char file[ES_PACK_NAME_TEXT];
    es_format(file, sizeof file, ES_TYCHO_NUMBERS_FILE, zone_number / ES_TYCHO_ZONES_A_FILE);
    es_table table;
    ES_TRY(es_table_read(pack, file, sizeof(es_tycho_zone), sizeof(es_tycho_alias), &table, error));
    if (table.group_count != ES_TYCHO_ZONES_A_FILE) return es_pack_damaged(error, file);
    const es_tycho_alias *alias =
        bsearch(&number, table.rows, table.row_count, sizeof *alias, compare_number);
    if (alias) return es_measured_star(pack, (uint64_t)alias->id_high << 32 | alias->id_low, star, error);
    const es_tycho_zone *zone = (const es_tycho_zone *)table.groups + zone_number % ES_TYCHO_ZONES_A_FILE;
    for (int at = 0; at < zone->count && at < ES_COUNT(zone->regions) && !star->id; at++)
        ES_TRY(find_in_region(pack, zone->regions[at], number, star, error));
    return ES_OK;
}

es_status es_tycho_star(const es_pack *pack, es_system_id id, es_star *star, es_error *error) {
    *star = (es_star){0};
    ES_TRY(find_number(pack, (uint32_t)es_id_key(id), star, error));
    char designation[ES_DESIGNATION_TEXT];
    return star->id ? ES_OK
                    : es_fail(error, ES_BAD_INPUT, "there is no star %s of magnitude 12 or brighter",
                              es_id_designation(id, designation));
}
