#include "astro/stars/changing_stars.h"

#include "astro/faint_stars/faint_stars.h"
#include "astro/stars/exoplanets.h"
#include "astro/stars/starlight.h"
#include "astro/stars/variables.h"

/* A Cepheid's B-V changes by about half as much as its V. */
#define REDDENING 0.5

static void mark(es_changing_stars *stars, es_system_id id) {
    if (es_id_kind_of(id) == ES_ID_COMPANION) return;
    const uint32_t bit = es_mark_of(es_id_kind_of(id) == ES_ID_HIPPARCOS, (uint32_t)id);
    stars->marks[bit >> 3] |= (uint8_t)(1U << (bit & 7));
}

es_status es_changing_stars_read(const es_pack *pack, es_changing_stars *stars, es_error *error) {
    es_table pairs, variables;
    const es_status paired = es_pairs_read(pack, &pairs, error);
    if (paired != ES_OK && paired != ES_PENDING) return paired;
    ES_TRY(es_variables_read(pack, &variables, error));
    ES_TRY(paired);
    stars->pairs = pairs, stars->variables = variables;
    for (uint32_t row = 0; row < 2 * pairs.row_count; row++)
        mark(stars, ((const es_pair *)pairs.rows)[row / 2].stars[row % 2].id);
    for (uint32_t row = 0; row < variables.row_count; row++)
        mark(stars, ((const es_variable *)variables.rows)[row].id);
    return ES_OK;
}

static bool is_in_cone(const es_star_batch *batch, es_vec3 toward, double margin) {
    return es_dot(toward, batch->query->axis) >= (batch->least_cos - margin) * es_length(toward);
}

/* `vmag` is at `listed_m`. */
static void offer(es_star_batch *batch, es_vec3 toward_m, double vmag, double listed_m, double b_v,
                  es_system_id id) {
    const double lux = es_lux_of_vmag(vmag) * es_square(listed_m) / es_dot(toward_m, toward_m);
    if (!(lux > batch->least_lux)) return;
    const es_rgb colour = es_star_rgb(b_v);
    es_star_batch_offer(batch, es_unit(toward_m), lux, &colour, id);
}

static void offer_pair(const es_pair *pair, es_vec3 eye_m, es_star_batch *batch) {
    const es_star_eye *eye = &batch->query->eye;
    const es_vec3 toward_m = es_sub(es_position_at(pair->barycentre, eye->at), eye_m);
    const double reach_m = 2 * pair->orbit.periapsis_m / (1 - pair->orbit.eccentricity);
    if (pair->stars[0].id == eye->system->id || pair->stars[1].id == eye->system->id ||
        !is_in_cone(batch, toward_m, reach_m / es_length(toward_m)))
        return;
    for (int side = 0; side < 2; side++)
        offer(batch, es_sub(es_pair_position(pair, side, eye->at), eye_m), pair->stars[side].absolute_vmag,
              10 * ES_PARSEC_M, pair->stars[side].b_v, pair->stars[side].id);
}

static void offer_variable(const es_variable *variable, es_vec3 eye_m, es_star_batch *batch) {
    const es_instant at = batch->query->eye.at;
    const es_state state = {es_scale(es_vec3_of_floats(variable->position_pc), ES_PARSEC_M),
                            es_scale(es_vec3_of_floats(variable->velocity_km_s), 1e3)};
    const es_vec3 toward_m = es_sub(es_position_at(state, at), eye_m);
    const double listed_m = es_length(state.position_m);
    if (!is_in_cone(batch, toward_m, 0) || es_lux_of_vmag(variable->bright) * es_square(listed_m) <
                                               batch->least_lux * es_dot(toward_m, toward_m))
        return;
    const double change = es_variable_change(variable, eye_m, at);
    const bool reddens = variable->kind == ES_CEPHEID || variable->kind == ES_RR_LYRAE;
    offer(batch, toward_m, variable->listed_vmag + change, listed_m,
          variable->b_v + (reddens ? REDDENING * change : 0), variable->id);
}

void es_changing_stars_offer(const es_changing_stars *stars, es_vec3 eye_m, es_star_batch *batch) {
    for (uint32_t row = 0; row < stars->pairs.row_count; row++)
        offer_pair((const es_pair *)stars->pairs.rows + row, eye_m, batch);
    for (uint32_t row = 0; row < stars->variables.row_count; row++)
        offer_variable((const es_variable *)stars->variables.rows + row, eye_m, batch);
}

es_status es_faint_hosts_offer(const es_pack *pack, es_vec3 eye_m, es_star_batch *batch, es_error *error) {
    es_table table;
    ES_TRY(es_exoplanets_read(pack, &table, error));
    const es_planet_host *hosts = table.rows;
    for (const es_planet_host *host = hosts; host < hosts + table.row_count; host++) {
        if (!(host->flags & ES_HOST_ADDED) || host->vmag < ES_TIERS_VMAG) continue;
        const double distance_m = host->distance_pc * ES_PARSEC_M;
        const es_vec3 toward_m = es_sub(es_scale(es_vec3_of_floats(host->direction), distance_m), eye_m);
        if (is_in_cone(batch, toward_m, 0))
            offer(batch, toward_m, host->vmag, distance_m, host->b_v, host->id);
    }
    return ES_OK;
}
