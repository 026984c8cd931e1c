#include "astro/stars/exoplanets.h"

#include "astro/catalogue/tiers.h"

es_status es_exoplanets_read(const es_pack *pack, es_table *hosts, es_error *error) {
    return es_table_read(pack, ES_EXOPLANETS_FILE, sizeof(es_exoplanet), sizeof(es_planet_host), hosts,
                         error);
}

const es_planet_host *es_planet_host_with(const es_table *hosts, es_system_id id) {
    const es_planet_host *host = es_table_find(hosts, sizeof *host, id);
    return host && (uint64_t)host->first + host->count <= hosts->group_count ? host : NULL;
}

void es_star_take_planets(es_star *star, const es_table *hosts, const es_planet_host *host) {
    star->host = host;
    star->planets = (const es_exoplanet *)hosts->groups + host->first;
    if (!star->spectrum[0]) star->spectrum = host->spectrum;
    if (!(host->flags & ES_HOST_PLACED)) return;
    const double distance_m = host->distance_pc * ES_PARSEC_M, was_m = es_length(star->state.position_m);
    star->state.velocity_m_s = es_scale(star->state.velocity_m_s, was_m > 0 ? distance_m / was_m : 0);
    star->state.position_m = es_scale(es_unit(es_vec3_of_floats(host->direction)), distance_m);
    star->absolute_vmag = host->vmag - es_distance_modulus(distance_m);
    star->b_v = host->b_v;
    star->has_parallax = host->flags & ES_HOST_RANGED;
    star->parallax_error = 0;
}

const es_exoplanet *es_next_named_planet(const es_table *hosts, const es_exoplanet *last) {
    const es_exoplanet *planets = hosts->groups;
    for (uint32_t at = last ? (uint32_t)(last - planets) + 1 : 0; at < hosts->group_count; at++)
        if (planets[at].proper_name[0]) return &planets[at];
    return NULL;
}

const es_planet_host *es_host_of_planet(const es_table *hosts, const es_exoplanet *planet) {
    const es_planet_host *rows = hosts->rows;
    const uint32_t at = (uint32_t)(planet - (const es_exoplanet *)hosts->groups);
    for (const es_planet_host *host = rows; host < rows + hosts->row_count; host++)
        if (at - host->first < host->count) return host;
    return NULL;
}

const char *es_detection_name(const es_exoplanet *planet) {
    static const char *const names[] = {"transit", "radial velocity", "microlensing", "imaging",
                                        "timing",  "astrometry",      "other means"};
    return names[planet->detection % ES_DETECTIONS];
}
