/* Sorts the stars into tiers and cells, and writes them with their details. */
#include <stdlib.h>
#include <string.h>

#include "stars.h"

enum { CELL_STARS = 192 };

typedef struct filed {
    const star *star;
    int tier, kind;
    double order;
} filed;

typedef struct writer {
    table_writer tier, details;
    int tier_index;
} writer;

/* Velocity over distance, in radians a year. */
static es_vec3 space_motion(const star *s) {
    return es_add_scaled(s->motion, s->direction, s->radial_m_s * ES_YEAR_S * s->parallax / ES_AU_M);
}

static int tier_of(const star *s) {
    int tier = ES_STAR_TIERS - 1;
    while (tier > 0 && ES_VMAG_OF_CODE(es_code_of_vmag(s->vmag)) < es_star_tiers[tier].brightest_vmag) tier--;
    return tier > 0 && s->parallax > 0.999 * ES_NEAR_PARALLAX ? ES_NEAR_TIER : tier;
}

/* One near or fast star would loosen the bounds of a whole cell, so such stars have cells of their own. */
static int kind_of(const star *s) {
    static const double shells_mas[] = {2.5, 6, 20, 65};
    int shell = 0;
    while (shell < ES_COUNT(shells_mas) && s->parallax > shells_mas[shell] * ES_MAS) shell++;
    const double fast_mas = shell < 3 ? 150 : 1000;
    return 2 * shell + (es_length(space_motion(s)) > fast_mas * ES_MAS);
}

static int compare_filed(const void *first, const void *second) {
    const filed *a = first, *b = second;
    if (a->tier != b->tier) return a->tier - b->tier;
    if (a->kind != b->kind) return a->kind - b->kind;
    if (a->order != b->order) return a->order < b->order ? -1 : 1;
    return (a->star->id > b->star->id) - (a->star->id < b->star->id);
}

static void add_details(writer *out, const star *s, uint32_t row) {
    if (!s->hip && !s->is_neighbour) return;
    const es_star_details details = {.place = ((uint32_t)out->tier_index << ES_TIER_SHIFT) + row + 1,
                                     .spectrum = table_add_text(&out->details, s->spectrum),
                                     .hd = s->hd,
                                     .sao = s->sao,
                                     .hr = (uint16_t)s->hr,
                                     .parallax_error = (uint16_t)lround(s->parallax_error / ES_MAS * 100)};
    es_star_details *slot = s->hip ? (es_star_details *)out->details.rows.bytes + s->hip
                                   : growing_add(&out->details.rows, sizeof details);
    *slot = details;
}

static es_star_row row_of(const star *s, const es_star_cell *cell) {
    const es_vec3 motion = es_scale(space_motion(s), INT16_MAX / cell->most_motion);
    return (es_star_row){
        .direction = {(float)s->direction.x, (float)s->direction.y, (float)s->direction.z},
        .motion = {(int16_t)lround(motion.x), (int16_t)lround(motion.y), (int16_t)lround(motion.z)},
        .parallax = (uint16_t)fmax(1, round(s->parallax / cell->most_parallax * UINT16_MAX)),
        .key_low = (uint32_t)s->id,
        .key_high = (uint8_t)(s->id >> 32),
        .magnitude = (uint32_t)es_code_of_vmag(s->vmag),
        .colour = (uint32_t)es_code_of_b_v(s->b_v),
        .hipparcos = s->hip != 0,
        .has_parallax = s->has_parallax,
        .has_radial_velocity = s->has_radial_velocity,
        .has_colour = s->has_colour};
}

static void add_cell(writer *out, filed *stars, size_t count) {
    es_vec3 axis = {0};
    for (size_t i = 0; i < count; i++) {
        axis = es_add(axis, stars[i].star->direction);
        stars[i].order = stars[i].star->vmag;
    }
    axis = es_unit(axis);
    qsort(stars, count, sizeof *stars, compare_filed);
    double chord = 0, motion = ES_MAS, parallax = 0;
    for (size_t i = 0; i < count; i++) {
        chord = fmax(chord, es_length(es_sub(stars[i].star->direction, axis)));
        motion = fmax(motion, es_length(space_motion(stars[i].star)));
        parallax = fmax(parallax, stars[i].star->parallax);
    }
    /* The margins are for rounding, here and in the rows. */
    const es_star_cell cell = {.axis = {(float)axis.x, (float)axis.y, (float)axis.z},
                               .chord = (float)(chord + 1e-6),
                               .most_motion = (float)(motion * 1.0001),
                               .most_parallax = (float)(parallax * 1.0001),
                               .first = (uint32_t)(out->tier.rows.size / sizeof(es_star_row)),
                               .count = (uint32_t)count};
    memcpy(growing_add(&out->tier.groups, sizeof cell), &cell, sizeof cell);
    for (uint32_t i = 0; i < cell.count; i++) {
        *(es_star_row *)growing_add(&out->tier.rows, sizeof(es_star_row)) = row_of(stars[i].star, &cell);
        add_details(out, stars[i].star, cell.first + i);
    }
}

/* Halves the stars along the axis on which they spread most, until each part is small enough. */
static void add_cells(writer *out, filed *stars, size_t count) {
    if (count <= CELL_STARS) {
        add_cell(out, stars, count);
        return;
    }
    es_vec3 sum = {0}, squares = {0};
    for (size_t i = 0; i < count; i++) {
        sum = es_add(sum, stars[i].star->direction);
        squares = es_add(squares, es_mul(stars[i].star->direction, stars[i].star->direction));
    }
    const es_vec3 spread = es_add_scaled(squares, es_mul(sum, sum), -1 / (double)count);
    const double widest = fmax(spread.x, fmax(spread.y, spread.z));
    const es_vec3 axis = {spread.x == widest, spread.y == widest, spread.z == widest};
    for (size_t i = 0; i < count; i++) stars[i].order = es_dot(stars[i].star->direction, axis);
    qsort(stars, count, sizeof *stars, compare_filed);
    add_cells(out, stars, count / 2);
    add_cells(out, stars + count / 2, count - count / 2);
}

/* A small parallax with an ordinary motion can mean an impossible speed: the star is nearer than that. */
static void bound_speed(star *s) {
    const double least_parallax = es_length(s->motion) * ES_AU_M / (0.7 * ES_FASTEST_STAR_M_S * ES_YEAR_S);
    if (s->parallax >= least_parallax) return;
    s->parallax = least_parallax;
    s->has_parallax = false;
}

void write_tiers(star_list *list) {
    filed *stars = bake_allocate(list->count, sizeof *stars);
    size_t count = 0;
    for (star *s = list->stars; s < list->stars + list->count; s++) {
        if (!s->id) continue;
        bound_speed(s);
        stars[count++] = (filed){s, tier_of(s), kind_of(s), 0};
    }
    qsort(stars, count, sizeof *stars, compare_filed);

    writer out = {.tier = {.group_size = sizeof(es_star_cell), .row_size = sizeof(es_star_row)},
                  .details = {.row_size = sizeof(es_star_details)}};
    growing_add(&out.details.rows, ES_HIPPARCOS_NUMBERS * sizeof(es_star_details));
    for (size_t first = 0; out.tier_index < ES_STAR_TIERS; out.tier_index++) {
        while (first < count && stars[first].tier == out.tier_index) {
            size_t end = first;
            while (end < count && stars[end].tier == out.tier_index && stars[end].kind == stars[first].kind)
                end++;
            add_cells(&out, stars + first, end - first);
            first = end;
        }
        table_write(&out.tier, es_star_tiers[out.tier_index].file, out.tier_index ? BAKE_LATER : BAKE_CORE);
    }
    table_write(&out.details, ES_STAR_DETAILS_FILE, BAKE_LATER);
    free(stars);
}
