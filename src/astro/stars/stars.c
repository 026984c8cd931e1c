#include "astro/stars/stars.h"

#include "astro/catalogue/tiers.h"
#include "astro/faint_stars/faint_stars.h"
#include "astro/stars/changing_stars.h"
#include "astro/stars/projected_stars.h"
#include "astro/stars/star_batch.h"
#include "astro/stars/starlight.h"
#include "astro/world.h"

/* Projected stars show near the eye, fading out toward the second distance, and never from near the Sun. */
#define PROJECTED_FULL_M (20 * ES_LIGHT_YEAR_M)
#define PROJECTED_GONE_M (30 * ES_LIGHT_YEAR_M)
#define HOME_M (0.5 * ES_LIGHT_YEAR_M)

typedef struct sweep {
    const es_star_query *query;
    es_vec3 eye_m; /* from the Solar System's barycentre */
    double years, chord;
    double projected_share;
    es_star_batch batch;
    es_changing_stars changing;
} sweep;

static void begin(sweep *s, const es_star_query *query) {
    const double half_angle = fmin(query->half_angle, ES_PI);
    s->query = query;
    s->eye_m = es_add(es_position_at(query->eye.system->barycentre, query->eye.at), query->eye.position_m);
    s->years = es_days_since_j2000(query->eye.at) * ES_DAY_S / ES_YEAR_S;
    s->chord = 2 * sin(half_angle / 2);
    s->projected_share = es_smoothstep(HOME_M, 2 * HOME_M, es_length(s->eye_m));
    es_star_batch_begin(&s->batch, query);
}

/* `toward` is in the unit of distance at which the star gives `lux`. */
static inline void offer(sweep *s, es_vec3 toward, double lux, const es_rgb *colour, es_system_id id) {
    const double nearness = 1 / sqrt(es_dot(toward, toward));
    es_star_batch_offer(&s->batch, es_scale(toward, nearness), lux * (nearness * nearness), colour, id);
}

static void sweep_cell(sweep *s, const es_star_cell *cell, const es_star_row *rows, double eye_au) {
    /* No star has moved, against the eye, by more than this share of its distance. */
    const double shift = cell->most_motion * fabs(s->years) + cell->most_parallax * eye_au;
    if (shift < 1) {
        const es_vec3 away = es_sub(es_vec3_of_floats(cell->axis), s->query->axis);
        const double most_turn = shift * (1 + 0.6 * shift * shift); /* at least its arcsine */
        if (es_dot(away, away) > es_square(s->chord + cell->chord + most_turn)) return;
    }
    const double faintest_lux = s->batch.least_lux * es_square(fmax(0, 1 - shift - 1e-6));
    const double per_motion = cell->most_motion * s->years / INT16_MAX;
    const es_vec3 per_parallax = es_scale(s->eye_m, -(double)cell->most_parallax / (ES_AU_M * UINT16_MAX));
    for (const es_star_row *row = rows + cell->first, *end = row + cell->count; row < end; row++) {
        const double lux = es_star_batch_lux(&s->batch, row->magnitude);
        if (lux < faintest_lux) break;
        if (es_row_changes(&s->changing, row)) continue;
        const es_vec3 motion = {row->motion[0], row->motion[1], row->motion[2]};
        const es_vec3 now = es_add_scaled(es_vec3_of_floats(row->direction), motion, per_motion);
        offer(s, es_add_scaled(now, per_parallax, row->parallax), lux, &s->batch.colours[row->colour],
              es_row_id(row));
    }
}

static void offer_star(void *user, const es_star *star) {
    sweep *s = user;
    const es_vec3 toward_m = es_sub(es_position_at(star->state, s->query->eye.at), s->eye_m);
    const double share =
        star->projected
            ? s->projected_share * es_smoothstep(PROJECTED_GONE_M, PROJECTED_FULL_M, es_length(toward_m))
            : 1;
    const es_rgb colour = es_star_rgb(star->b_v);
    offer(s, es_scale(toward_m, 0.1 / ES_PARSEC_M), share * es_lux_of_vmag(star->absolute_vmag), &colour,
          star->id);
}

/* The brightest that any star of a tier can be from the eye. */
static double brightest_from_eye(const sweep *s, const es_star_tier *tier) {
    const double reach_m = es_length(s->eye_m) + ES_FASTEST_STAR_M_S * fabs(s->years) * ES_YEAR_S;
    const double left = 1 - reach_m * tier->largest_parallax / ES_AU_M;
    return left > 0 ? tier->brightest_vmag + 5 * log10(left) : -INFINITY;
}

/* While their tables are on the way, the rows stand in for them. */
static es_status offer_changing_stars(sweep *s, es_error *error) {
    const es_pack *pack = es_world_pack(s->query->eye.system->world);
    ES_TRY(es_changing_stars_read(pack, &s->changing, error));
    es_changing_stars_offer(&s->changing, s->eye_m, &s->batch);
    const bool hosts_show = s->query->faintest_vmag > ES_TIERS_VMAG || s->projected_share > 0;
    return hosts_show ? es_faint_hosts_offer(pack, s->eye_m, &s->batch, error) : ES_OK;
}

es_status es_stars_visit(const es_star_query *query, double *complete_vmag, es_error *error) {
    const es_world *world = query->eye.system->world;
    sweep s;
    s.changing = (es_changing_stars){0};
    begin(&s, query);
    const double eye_au = es_length(s.eye_m) / ES_AU_M;
    double complete = query->faintest_vmag;
    es_status status = query->as_listed ? ES_OK : offer_changing_stars(&s, error);
    if (status != ES_PENDING) ES_TRY(status);
    for (int tier = 0; tier < ES_STAR_TIERS; tier++) {
        if (brightest_from_eye(&s, &es_star_tiers[tier]) >= query->faintest_vmag) continue;
        es_table table;
        const es_status read = es_tier_read(es_world_pack(world), tier, &table, error);
        if (read == ES_PENDING) {
            status = read;
            complete = fmin(complete, es_star_tiers[tier].brightest_vmag);
            continue;
        }
        ES_TRY(read);
        const es_star_cell *cells = table.groups;
        for (uint32_t cell = 0; cell < table.group_count; cell++)
            sweep_cell(&s, &cells[cell], table.rows, eye_au);
    }
    const es_star sun = es_star_of_sun();
    offer_star(&s, &sun);
    if (s.projected_share > 0)
        es_projected_stars_near(query->eye.system->seed, s.eye_m, PROJECTED_GONE_M, offer_star, &s);
    es_star_batch_flush(&s.batch);
    if (complete_vmag) *complete_vmag = complete;
    return status;
}
