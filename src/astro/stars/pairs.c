#include "astro/stars/pairs.h"

#include "astro/motion/orbit.h"

es_status es_pairs_read(const es_pack *pack, es_table *pairs, es_error *error) {
    return es_table_read(pack, ES_PAIRS_FILE, 0, sizeof(es_pair), pairs, error);
}

const es_pair *es_pair_with(const es_table *pairs, es_system_id id) {
    const es_pair *rows = pairs->rows;
    for (uint32_t row = 0; row < pairs->row_count; row++)
        if (rows[row].stars[0].id == id || rows[row].stars[1].id == id) return &rows[row];
    return NULL;
}

es_vec3 es_pair_position(const es_pair *pair, int side, es_instant at) {
    return es_add_scaled(es_position_at(pair->barycentre, at), es_orbit_state(&pair->orbit, at).position_m,
                         pair->stars[side].share);
}

/* With the same period. A negative factor turns it half round. */
static es_orbit scaled(es_orbit orbit, double factor) {
    orbit.periapsis_m *= fabs(factor);
    orbit.gm_m3_s2 *= pow(fabs(factor), 3);
    for (int row = 0; row < 2 && factor < 0; row++)
        orbit.icrf_to_plane.row[row] = es_scale(orbit.icrf_to_plane.row[row], -1);
    return orbit;
}

es_orbit es_pair_orbit_of(const es_pair *pair, int side) {
    return scaled(pair->orbit, pair->stars[side].share);
}

es_orbit es_pair_orbit_about(const es_pair *pair, int side) {
    return scaled(pair->orbit, side ? -1 : 1);
}

double es_pair_stable_m(const es_pair *pair, int side) {
    const double e = pair->orbit.eccentricity,
                 other = fabs(pair->stars[side].share); /* its share of the mass */
    const double fitted = fmin(e, 0.8); /* past the end of their fit, the periastron's share holds */
    const double share =
        0.464 - 0.380 * other + fitted * (0.586 * other - 0.631) + fitted * fitted * (0.150 - 0.198 * other);
    return share * pair->orbit.periapsis_m / (1 - fitted);
}

es_pair_aspect es_pair_aspect_at(const es_pair *pair, es_instant at) {
    const es_vec3 first = es_unit(es_pair_position(pair, 0, at)),
                  second = es_unit(es_pair_position(pair, 1, at));
    const es_vec3 east = es_unit(es_cross((es_vec3){0, 0, 1}, first)), north = es_cross(first, east);
    return (es_pair_aspect){es_angle(first, second),
                            fmod(atan2(es_dot(second, east), es_dot(second, north)) + ES_TAU, ES_TAU)};
}
