#include "query/atlas/traits.h"

#include <string.h>

typedef struct known_companions {
    const char *name;
    int moons;
    bool rings;
} known_companions;

/* The bodies that have more than is drawn, as announced by March 2025. */
// clang-format off
static const known_companions known[] = {
    {"Jupiter", 95, true},    {"Saturn", 274, true},    {"Uranus", 28, true},    {"Neptune", 16, true},
    {"Haumea", 2, true},      {"Quaoar", 1, true},      {"Eris", 1, false},      {"Makemake", 1, false},
    {"Gonggong", 1, false},   {"Orcus", 1, false},      {"Salacia", 1, false},   {"Varda", 1, false},
    {"Huya", 1, false},       {"Ida", 1, false},        {"Eureka", 1, false},    {"2002 UX25", 1, false},
    {"2003 AZ84", 1, false},  {"2004 BL86", 1, false},  {"2007 UK126", 1, false},
};
// clang-format on

static const known_companions *companions_of(const es_body *body) {
    for (int i = 0; !body->projected && i < ES_COUNT(known); i++)
        if (!strcmp(known[i].name, body->name)) return &known[i];
    return NULL;
}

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

int es_known_moon_count(const es_system *system, int body) {
    const known_companions *companions = companions_of(es_system_body(system, body));
    return companions ? companions->moons : es_satellite_count(system, body);
}

bool es_has_known_rings(const es_body *body) {
    const known_companions *companions = companions_of(body);
    return companions ? companions->rings : body->rings != ES_RINGS_NONE;
}

const char *es_sea_liquid(const es_body *body) {
    return body->temperature_k < 200 ? "methane" : "water";
}
