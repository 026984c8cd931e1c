#include "astro/catalogue/tiers.h"

#include <string.h>

es_status es_tier_read(const es_pack *pack, int tier, es_table *table, es_error *error) {
    const char *file = es_star_tiers[tier].file;
    ES_TRY(es_table_read(pack, file, sizeof(es_star_cell), sizeof(es_star_row), table, error));
    const es_star_cell *cells = table->groups;
    const es_star_cell *last = table->group_count ? &cells[table->group_count - 1] : NULL;
    uint64_t next = 0;
    for (const es_star_cell *cell = cells; last && cell <= last; cell++) {
        if (cell->first != next || !cell->count) return es_pack_damaged(error, file);
        next += cell->count;
    }
    return next == table->row_count ? ES_OK : es_pack_damaged(error, file);
}

static es_status read_details(const es_pack *pack, es_table *table, es_error *error) {
    ES_TRY(es_table_read(pack, ES_STAR_DETAILS_FILE, 0, sizeof(es_star_details), table, error));
    return table->row_count >= ES_HIPPARCOS_NUMBERS ? ES_OK : es_pack_damaged(error, ES_STAR_DETAILS_FILE);
}

es_star es_star_of_row(const es_star_cell *cell, const es_star_row *row) {
    const double distance_m = es_row_distance_m(cell, row);
    const es_vec3 motion = {row->motion[0], row->motion[1], row->motion[2]};
    return (es_star){
        .id = es_row_id(row),
        .state = {es_scale(es_vec3_of_floats(row->direction), distance_m),
                  es_scale(motion, distance_m * cell->most_motion / (INT16_MAX * ES_YEAR_S))},
        .absolute_vmag = ES_VMAG_OF_CODE(row->magnitude) - es_distance_modulus(distance_m),
        .b_v = ES_B_V_OF_CODE(row->colour),
        .spectrum = "",
        .has_parallax = row->has_parallax,
        .has_radial_velocity = row->has_radial_velocity,
        .has_colour = row->has_colour,
    };
}

static void add_details(const es_table *details, es_star *star, uint32_t place) {
    const es_star_details *rows = details->rows;
    const bool numbered = es_id_kind_of(star->id) == ES_ID_HIPPARCOS;
    uint64_t index = numbered ? es_id_key(star->id) : ES_HIPPARCOS_NUMBERS;
    while (!numbered && index < details->row_count && rows[index].place != place) index++;
    if (index >= details->row_count) return;
    star->spectrum = es_table_text(details, rows[index].spectrum);
    star->hd = rows[index].hd;
    star->hr = rows[index].hr;
    star->sao = rows[index].sao;
    star->parallax_error = rows[index].parallax_error * 0.01 * ES_MAS;
}

static uint32_t place_of(int tier, uint32_t row) {
    return ((uint32_t)tier << ES_TIER_SHIFT) + row + 1;
}

static es_status star_at(const es_pack *pack, uint32_t place, es_star *star, es_error *error) {
    const uint32_t tier = (place - 1) >> ES_TIER_SHIFT, row = (place - 1) & ((1U << ES_TIER_SHIFT) - 1);
    es_table table = {0};
    if (tier < ES_STAR_TIERS) ES_TRY(es_tier_read(pack, (int)tier, &table, error));
    if (row >= table.row_count) return es_pack_damaged(error, ES_STAR_DETAILS_FILE);
    const es_star_cell *cell = table.groups;
    while (row >= cell->first + cell->count) cell++;
    *star = es_star_of_row(cell, (const es_star_row *)table.rows + row);
    return ES_OK;
}

/* `*place` stays 0 if there is no such star. */
static es_status place_by_position(const es_pack *pack, es_system_id id, uint32_t *place, es_error *error) {
    const es_vec3 direction = es_id_position(id);
    for (int tier = 0; tier < ES_STAR_TIERS && !*place; tier++) {
        es_table table;
        ES_TRY(es_tier_read(pack, tier, &table, error));
        const es_star_cell *cells = table.groups;
        const es_star_row *rows = table.rows;
        for (const es_star_cell *cell = cells; cell < cells + table.group_count; cell++) {
            const es_vec3 away = es_sub(direction, es_vec3_of_floats(cell->axis));
            if (es_dot(away, away) > es_square(cell->chord + 2 * ES_ARCSEC)) continue;
            for (uint32_t row = cell->first; row < cell->first + cell->count; row++)
                if (es_row_id(&rows[row]) == id) *place = place_of(tier, row);
        }
    }
    return ES_OK;
}

es_status es_measured_star(const es_pack *pack, es_system_id id, es_star *star, es_error *error) {
    es_table details;
    ES_TRY(read_details(pack, &details, error));
    uint32_t place = 0;
    if (es_id_kind_of(id) == ES_ID_POSITION)
        ES_TRY(place_by_position(pack, id, &place, error));
    else if (es_id_key(id) < ES_HIPPARCOS_NUMBERS)
        place = ((const es_star_details *)details.rows)[es_id_key(id)].place;
    char designation[ES_DESIGNATION_TEXT];
    if (!place)
        return es_fail(error, ES_BAD_INPUT, "there is no star %s", es_id_designation(id, designation));
    ES_TRY(star_at(pack, place, star, error));
    add_details(&details, star, place);
    return ES_OK;
}

es_status es_measured_stars_near(const es_pack *pack, es_vec3 centre_m, double radius_m,
                                 es_star_visitor visit, void *user, es_error *error) {
    const double reach_m = es_length(centre_m) + radius_m;
    es_table details, tiers[ES_STAR_TIERS] = {0};
    es_status status = read_details(pack, &details, error);
    /* Every file is asked for before any is waited for, so that they download together. */
    for (int tier = 0; tier < ES_STAR_TIERS && (status == ES_OK || status == ES_PENDING); tier++) {
        if (ES_AU_M / es_star_tiers[tier].largest_parallax > reach_m) continue;
        const es_status read = es_tier_read(pack, tier, &tiers[tier], error);
        if (read != ES_OK) status = read;
    }
    ES_TRY(status);
    for (int tier = 0; tier < ES_STAR_TIERS; tier++) {
        const es_star_row *rows = tiers[tier].rows;
        for (uint32_t group = 0; group < tiers[tier].group_count; group++) {
            const es_star_cell *cell = (const es_star_cell *)tiers[tier].groups + group;
            if (ES_AU_M / cell->most_parallax > reach_m) continue;
            for (uint32_t row = cell->first; row < cell->first + cell->count; row++) {
                const es_vec3 position_m =
                    es_scale(es_vec3_of_floats(rows[row].direction), es_row_distance_m(cell, &rows[row]));
                if (!(es_length(es_sub(position_m, centre_m)) <= radius_m)) continue;
                es_star star = es_star_of_row(cell, &rows[row]);
                add_details(&details, &star, place_of(tier, row));
                visit(user, &star);
            }
        }
    }
    return ES_OK;
}

es_status es_star_numbered(const es_pack *pack, const char *catalogue, uint32_t number, es_system_id *id,
                           es_error *error) {
    es_table details;
    ES_TRY(read_details(pack, &details, error));
    const es_star_details *rows = details.rows;
    const bool hd = !strcmp(catalogue, "hd"), hr = !strcmp(catalogue, "hr");
    *id = ES_SOL;
    for (uint32_t hip = 1; hip < ES_HIPPARCOS_NUMBERS && number && !*id; hip++)
        if ((hd ? rows[hip].hd : hr ? rows[hip].hr : rows[hip].sao) == number && rows[hip].place)
            *id = es_id_of(ES_ID_HIPPARCOS, hip);
    return ES_OK;
}
