#include "query/atlas/traits.h"

static const es_body *planet_of(const es_system *system, int body) {
    const es_body *found = es_system_body(system, body);
    while (found->kind == ES_MOON) found = es_system_body(system, found->parent);
    return found;
}

double es_mean_sunlight(const es_system *system, int body, const es_star_physics *star) {
    const es_body *planet = planet_of(system, body);
    const double e = planet->orbit.eccentricity;
    return e < 1 ? star->luminosity / (es_square(es_semi_major_axis(planet) / ES_AU_M) * sqrt(1 - e * e)) : 0;
}

bool es_in_habitable_zone(const es_system *system, int body, const es_star_physics *star) {
    const es_habitable_zone zone = es_habitable_zone_of(star->temperature_k);
    const double axis_au = es_semi_major_axis(planet_of(system, body)) / ES_AU_M;
    const double sunlight = star->luminosity / es_square(axis_au);
    return planet_of(system, body)->orbit.eccentricity < 0.3 && sunlight >= zone.least_sunlight &&
           sunlight <= zone.most_sunlight;
}

int es_satellite_count(const es_system *system, int body) {
    int count = 0;
    for (int other = body + 1; other < system->body_count; other++)
        count += es_system_body(system, other)->parent == body;
    return count;
}

const char *es_sea_liquid(const es_body *body) {
    return body->temperature_k < 200 ? "methane" : "water";
}
