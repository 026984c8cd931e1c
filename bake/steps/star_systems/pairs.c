/* Published orbits, set in space about the catalogue's stars. */
#include <erfa.h>
#include <string.h>

#include "astro/catalogue/names.h"
#include "astro/motion/orbit.h"
#include "astro/stars/pairs.h"
#include "astro/stars/star_physics.h"
#include "base/number.h"
#include "star_systems.h"

#define TROPICAL_YEAR_S (365.242198781 * ES_DAY_S)
/* Hipparcos fitted the orbit of a pair that is quicker than this, and gives its barycentre's motion. For the
 * rest it gives the first star's, as it was at the epoch. */
#define FITTED_PERIOD_YEARS 60
static const es_instant HIPPARCOS_EPOCH = {2448349, 0.0625}, J2000 = {ES_J2000_JD, 0};

typedef struct listed_pair {
    const char *name, *first;
    double vmag[2], second_b_v;
    double period_years, axis_arcsec, inclination, node, periastron_year, eccentricity, argument, equinox;
    int grade;
    const char *reference;
} listed_pair;

#define PAIR(name, first, first_vmag, second_vmag, ...) {name, first, {first_vmag, second_vmag}, __VA_ARGS__},
static const listed_pair listed[] = {
#include "pairs.def"
};
#undef PAIR

/* Position angles turn as the pole precesses, by 20.04 arcsec a year. */
static double node_of_j2000(const listed_pair *pair, es_vec3 direction) {
    const double turn = 20.04 * ES_ARCSEC * (2000 - pair->equinox);
    return pair->node * ES_DEGREE + turn * sin(es_longitude(direction)) / cos(es_latitude(direction));
}

/* The sky does not show which of its nodes recedes. Where radial velocities do, the catalogue gives that one.
 */
static es_orbit orbit_of(const listed_pair *pair, es_vec3 position_m) {
    const es_vec3 out = es_unit(position_m), east = es_unit(es_cross((es_vec3){0, 0, 1}, out));
    const es_mat3 sky = {{es_cross(out, east), east, es_scale(out, -1)}};
    const double axis_m = pair->axis_arcsec * ES_ARCSEC * es_length(position_m);
    double day = 0, fraction = 0;
    eraEpb2jd(pair->periastron_year, &day, &fraction);
    return (es_orbit){.periapsis_m = axis_m * (1 - pair->eccentricity),
                      .eccentricity = pair->eccentricity,
                      .gm_m3_s2 = pow(axis_m, 3) * es_square(ES_TAU / (pair->period_years * TROPICAL_YEAR_S)),
                      .periapsis_time = es_instant_of_jd(day, fraction),
                      .icrf_to_plane =
                          es_orbit_plane(sky, node_of_j2000(pair, out), -pair->inclination * ES_DEGREE,
                                         pair->argument * ES_DEGREE)};
}

/* The catalogue gives most close pairs one row, with the light of both. */
static void take_out_second(const listed_pair *pair, es_star *first) {
    const double second_adds = 2.5 * log10(1 + pow(10, 0.4 * (pair->vmag[0] - pair->vmag[1])));
    if (apparent_vmag(first) < pair->vmag[0] - second_adds / 2 && second_adds > 0.01)
        first->absolute_vmag += second_adds;
}

static es_star second_star(const star_catalogue *stars, const listed_pair *pair, const es_orbit *orbit,
                           es_star *first) {
    const double distance_m = es_length(first->state.position_m), modulus = es_distance_modulus(distance_m);
    const star_wanted wanted = {.direction = es_unit(first->state.position_m),
                                .within = 1.5 * orbit->periapsis_m / (1 - pair->eccentricity) / distance_m +
                                          5 * ES_ARCSEC,
                                .vmag = pair->vmag[1],
                                .vmag_within = 0.8,
                                .other_than = first->id};
    es_star second;
    take_out_second(pair, first);
    if (star_near(stars, wanted, &second)) {
        second.absolute_vmag = apparent_vmag(&second) - modulus;
    } else {
        const double fainter = pair->vmag[1] - pair->vmag[0];
        second = (es_star){.id = es_id_of(ES_ID_COMPANION, es_id_key(first->id)),
                           .absolute_vmag = first->absolute_vmag + fainter,
                           .spectrum = ""};
    }
    if (second.has_colour) return second;
    /* As far down the main sequence from the first as it is fainter, unless the first has left it. */
    const double aside =
        es_star_physics_of(first).giant ? 0 : es_dwarf_absolute_vmag(first->b_v) - first->absolute_vmag;
    second.has_colour = !isnan(pair->second_b_v);
    second.b_v = second.has_colour
                     ? pair->second_b_v
                     : es_dwarf_b_v(second.absolute_vmag + aside * (pair->vmag[1] < pair->vmag[0] + 1));
    return second;
}

static es_pair_member member_of(const es_star *star, double share) {
    es_pair_member member = {star->id, star->absolute_vmag, star->b_v, share, star->has_colour, ""};
    es_format(member.spectrum, sizeof member.spectrum, "%.*s", (int)strcspn(star->spectrum, "+"),
              star->spectrum);
    return member;
}

static es_state barycentre_of(const listed_pair *listing, const es_star *first, const es_pair *pair) {
    if (listing->period_years < FITTED_PERIOD_YEARS) return first->state;
    const es_state apart = es_orbit_state(&pair->orbit, HIPPARCOS_EPOCH);
    const es_vec3 out = es_unit(first->state.position_m);
    const es_vec3 across = es_add_scaled(apart.velocity_m_s, out, -es_dot(apart.velocity_m_s, out));
    const es_vec3 then_m =
        es_add_scaled(apart.position_m, across, es_seconds_between(HIPPARCOS_EPOCH, J2000));
    return (es_state){es_add_scaled(first->state.position_m, then_m, -pair->stars[0].share),
                      es_add_scaled(first->state.velocity_m_s, across, -pair->stars[0].share)};
}

/* "Castor B" from the star's own name, and the table's where that is another. */
static void add_pair_names(const star_catalogue *stars, table_writer *names, const listed_pair *listing,
                           const es_pair *pair) {
    const char *stems[] = {es_name_at(&stars->names, pair->stars[0].id, 0), listing->name};
    for (int i = 0; i < ES_COUNT(stems); i++) {
        if (!stems[i] || strlen(stems[i]) < 2 || stems[i][strlen(stems[i]) - 2] == ' ') continue;
        for (int side = 0; side < 2; side++) {
            char text[ES_NAME_TEXT];
            if (!side && !stems[0]) add_name(names, pair->stars[0].id, listing->name, listing->vmag[0]);
            es_format(text, sizeof text, "%s %c", stems[i], 'A' + side);
            add_name(names, pair->stars[side].id, text, listing->vmag[side] + 2);
        }
    }
}

pair_list write_pairs(const star_catalogue *stars, table_writer *names) {
    table_writer table = {.row_size = sizeof(es_pair)};
    pair_list list = {0};
    _Static_assert(2 * ES_COUNT(listed) <= ES_COUNT(list.ids), "room for every star");
    for (const listed_pair *listing = listed; listing < listed + ES_COUNT(listed); listing++) {
        es_star first;
        if (!star_named(stars, listing->first, &first)) bake_fail("the catalogue lacks %s", listing->first);
        es_pair *pair = growing_add(&table.rows, sizeof *pair);
        pair->orbit = orbit_of(listing, first.state.position_m);
        const es_star second = second_star(stars, listing, &pair->orbit, &first);
        const double masses[] = {es_star_physics_of(&first).mass, es_star_physics_of(&second).mass};
        pair->stars[0] = member_of(&first, -masses[1] / (masses[0] + masses[1]));
        pair->stars[1] = member_of(&second, masses[0] / (masses[0] + masses[1]));
        pair->barycentre = barycentre_of(listing, &first, pair);
        pair->grade = (uint32_t)listing->grade;
        es_format(pair->reference, sizeof pair->reference, "%s", listing->reference);
        add_pair_names(stars, names, listing, pair);
        list.ids[list.count++] = first.id;
        list.ids[list.count++] = second.id;
    }
    table_write(&table, ES_PAIRS_FILE, BAKE_LATER);
    return list;
}
