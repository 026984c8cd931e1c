/* Projected systems: that they obey the physics they claim, and are a pure function of seed and address. */

#include "astro/address.h"
#include "astro/catalogue/id.h"
#include "astro/generator/generator.h"
#include "astro/motion/orbit.h"
#include "astro/stars/stars.h"
#include "base/random.h"
#include "query/atlas/neighbourhood.h"
#include "query/atlas/traits.h"
#include "support/data.h"
#include "support/expect.h"

static es_neighbourhood near;

static int open_neighbourhood(void **state) {
    (void)state;
    return es_neighbourhood_open(&near, test_world(), (es_seed){7, 1}, ES_SOL, 70, NULL);
}

static int close_neighbourhood(void **state) {
    (void)state;
    es_neighbourhood_close(&near);
    return 0;
}

static void for_each_body(void (*check)(const es_system *system, int index, const es_star_physics *star)) {
    static es_system system;
    for (int index = 1; index < near.count; index++) {
        const es_star star = es_neighbour_star(&near, index);
        const es_star_physics physics = es_star_physics_of(&star);
        es_neighbour_system(&near, &star, false, &system);
        assert_in_range(system.body_count, 2, ES_GENERATED_BODIES);
        for (int body = system.light_count; body < system.body_count; body++) check(&system, body, &physics);
    }
}

static double apoapsis_m(const es_body *body) {
    return es_semi_major_axis(body) * (1 + body->orbit.eccentricity);
}

static void check_orbit(const es_system *system, int index, const es_star_physics *star) {
    (void)star;
    const es_body *body = &system->generated[index], *parent = &system->generated[body->parent];
    const es_body *inner = body - 1;
    assert_true(body->projected);
    assert_in_range(body->parent, 0, index - 1);
    expect_between(body->gm_m3_s2 / parent->gm_m3_s2, 1e-16, 0.05);
    expect_between(body->orbit.periapsis_m, fmax(2 * parent->radii_m.x, parent->ring_outer_m), 1e4 * ES_AU_M);
    if (inner->kind != ES_STAR && inner->parent == body->parent)
        expect_between(apoapsis_m(inner) / body->orbit.periapsis_m, 0, 0.97);
    if (body->kind == ES_MOON) {
        const double hill_m =
            parent->orbit.periapsis_m * cbrt(parent->gm_m3_s2 / (3 * system->generated[ES_PRIMARY].gm_m3_s2));
        expect_between(apoapsis_m(body) / hill_m, 0, 0.49);
    }
    if (!body->rings) return;
    const double roche_m = 2.44 * es_mean_radius(body) * cbrt(es_density(body) / 700);
    expect_between(body->ring_inner_m, 1.1 * body->radii_m.x, body->ring_outer_m);
    expect_between(body->ring_outer_m, 0, roche_m);
}

static void orbits_never_cross_and_moons_stay_bound(void **state) {
    (void)state;
    for_each_body(check_orbit);
}

static void check_climate(const es_system *system, int index, const es_star_physics *star) {
    const es_body *body = &system->generated[index];
    expect_between(es_density(body), body->surface == ES_SURFACE_GAS ? 100 : 900,
                   body->surface == ES_SURFACE_GAS ? 30000 : 10000);
    expect_between(body->radii_m.z / body->radii_m.x, 0.5, 1);
    expect_between(body->geometric_albedo, 0.03, 1);
    expect_near(es_luminance(body->tint), 1, 1e-9);
    expect_between(body->temperature_k, 3, 3000);
    assert_int_equal(body->air != ES_AIR_NONE, body->pressure_pa > 0);
    if (body->air && es_is_landable(body)) {
        /* Jeans's rule: a gas stays for ages if its molecules are under a sixth of the escape speed. */
        const double nitrogen_m_s = sqrt(3 * 8.314 * body->temperature_k / 0.028);
        expect_between(nitrogen_m_s / sqrt(2 * body->gm_m3_s2 / es_mean_radius(body)), 0, 1.0 / 5);
    }
    if (body->sea_share == 0) return;
    const bool water = body->surface == ES_SURFACE_TEMPERATE;
    expect_between(body->temperature_k, water ? 273.15 : 90.7, water ? 330 : 111.7);
    expect_between(body->pressure_pa, 12e3, 1e6); /* above methane's triple point, and water's */
    if (water) assert_true(es_in_habitable_zone(system, index, star));
}

static void air_stays_and_seas_are_liquid(void **state) {
    (void)state;
    for_each_body(check_climate);
}

static void check_lock(const es_system *system, int index, const es_star_physics *star) {
    (void)star;
    const es_body *body = &system->generated[index];
    if (fabs(body->spin.rate_rad_s * es_orbit_period(&body->orbit) / ES_TAU - 1) > 1e-9) return;
    const es_instant at = {ES_J2000_JD + 9000, 0.25};
    const es_vec3 to_parent = es_scale(es_body_state_from_parent(system, index, at).position_m, -1);
    /* An eccentric orbit rocks the parent about the meridian by twice the eccentricity. */
    expect_between(es_angle(es_body_orientation(system, index, at).row[0], to_parent), 0,
                   2.1 * body->orbit.eccentricity + 1e-6);
}

static void a_locked_body_faces_its_parent(void **state) {
    (void)state;
    for_each_body(check_lock);
}

static void check_light(const es_system *system, int index, const es_star_physics *star) {
    (void)star;
    const es_body *body = &system->generated[index];
    /* The star's light at 1 au, sent back by a disc of this albedo to an eye 1 au away. */
    const double lit_lux =
        es_lux_of_vmag(system->generated[ES_PRIMARY].absolute_vmag) * es_square(10 * ES_PARSEC_M / ES_AU_M);
    expect_close(es_lux_of_vmag(body->absolute_vmag),
                 lit_lux * body->geometric_albedo * es_square(es_mean_radius(body) / ES_AU_M), 1e-6);
}

static void a_body_is_as_bright_as_its_star_makes_it(void **state) {
    (void)state;
    for_each_body(check_light);
}

static int planets, surfaces[ES_SURFACE_GAS + 1], ringed, moons_with_seas;

static void count_kinds(const es_system *system, int index, const es_star_physics *star) {
    (void)star;
    const es_body *body = &system->generated[index];
    moons_with_seas += body->kind == ES_MOON && body->sea_share > 0;
    if (body->kind != ES_PLANET) return;
    planets++;
    surfaces[body->surface]++;
    ringed += body->rings != ES_RINGS_NONE;
}

static void every_kind_of_world_turns_up_and_none_takes_over(void **state) {
    (void)state;
    for_each_body(count_kinds);
    for (int surface = ES_SURFACE_ROCK; surface <= ES_SURFACE_GAS; surface++)
        expect_between((double)surfaces[surface] / planets, 0.01, 0.5);
    expect_between((double)ringed / planets, 0.01, 0.2);
    assert_true(moons_with_seas > 10);
}

static uint64_t fingerprint(uint64_t seed, es_system_id id) {
    static es_system system;
    expect_ok(es_system_open_seeded(test_world(), (es_seed){seed, 1}, id, &system, &error));
    uint64_t hash = 0;
    for (const es_body *body = system.generated + system.light_count;
         body < system.generated + system.body_count; body++) {
        const int parent = body->parent ? body->parent + 1 - system.light_count : 0; /* among the worlds */
        const double figures[] = {parent,
                                  body->surface,
                                  body->rings,
                                  body->radii_m.x / 1e3,
                                  body->temperature_k,
                                  body->orbit.periapsis_m / 1e6,
                                  body->pressure_pa,
                                  100 * body->sea_share,
                                  100 * body->tint.r,
                                  100 * body->spin.pole.x};
        for (int i = 0; i < ES_COUNT(figures); i++) hash = es_hash(hash, (uint64_t)llround(figures[i]));
        hash = es_hash(hash, body->seed);
    }
    return hash;
}

static void order_does_not_matter_and_the_seed_does(void **state) {
    (void)state;
    enum { SYSTEMS = 200 };
    uint64_t forward[SYSTEMS];
    for (int i = 1; i < SYSTEMS; i++) forward[i] = fingerprint(7, near.neighbours[i].id);
    for (int i = SYSTEMS - 1; i > 0; i--) {
        assert_int_equal(fingerprint(7, near.neighbours[i].id), forward[i]);
        if (near.neighbours[i].measured >= 0)
            assert_int_not_equal(fingerprint(8, near.neighbours[i].id), forward[i]);
    }
}

/* Saved pictures name this version. If this fails, the change needs a new one, with the old one kept. */
static void the_first_version_still_makes_the_same_worlds(void **state) {
    (void)state;
    uint64_t all = 0;
    for (int i = 1; i < 400; i++) all = es_hash(all, fingerprint(7, near.neighbours[i].id));
    assert_int_equal(all, 0x3898136037a65467U);
}

static void every_bodys_address_and_name_lead_back_to_it(void **state) {
    (void)state;
    static es_system system;
    for (int i = 1; i < near.count; i += 97) {
        expect_ok(
            es_system_open_seeded(test_world(), (es_seed){7, 1}, near.neighbours[i].id, &system, &error));
        for (int body = system.light_count; body < system.body_count; body++) {
            char address[ES_ADDRESS_TEXT];
            const char *texts[] = {es_address_format(&system, body, address), system.generated[body].name};
            for (int text = 0; text < 2; text++) {
                es_object found;
                expect_ok(es_resolve_seeded(test_world(), (es_seed){7, 1}, texts[text], &found, &error));
                if (found.system != system.id || found.body != body)
                    fail_msg("%s leads elsewhere", texts[text]);
            }
        }
    }
}

static void count_projected(void *user, const es_seen_star *stars, int count) {
    for (int i = 0; i < count; i++) *(int *)user += es_id_kind_of(stars[i].id) == ES_ID_PROJECTED;
}

static int projected_stars_seen_from(es_system_id id) {
    static es_system system;
    int count = 0;
    expect_ok(es_system_open(test_world(), id, &system, &error));
    const es_star_query query = {
        {&system, {ES_AU_M, 0, 0}, {ES_J2000_JD, 0}}, {0, 0, 1}, ES_PI, 14, count_projected, &count, false};
    expect_ok(es_stars_visit(&query, NULL, &error));
    return count;
}

static void no_projected_star_alters_the_earths_sky(void **state) {
    (void)state;
    for (int i = 0; i < near.count; i++) {
        const es_star star = es_neighbour_star(&near, i);
        if (star.projected)
            expect_between(star.absolute_vmag + es_distance_modulus(es_length(star.state.position_m)),
                           11 - 1e-9, 30);
    }
    assert_int_equal(projected_stars_seen_from(ES_SOL), 0);
    assert_true(projected_stars_seen_from(es_id_of(ES_ID_HIPPARCOS, 21421)) > 50); /* Aldebaran */
}

/* Kopparapu et al. (2014) give 0.95 and 1.676 au for the Sun. */
static void the_suns_habitable_zone_is_the_published_one(void **state) {
    (void)state;
    const es_habitable_zone zone = es_habitable_zone_of(5780);
    expect_near(1 / sqrt(zone.most_sunlight), 0.95, 0.002);
    expect_near(1 / sqrt(zone.least_sunlight), 1.676, 0.002);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(orbits_never_cross_and_moons_stay_bound),
        cmocka_unit_test(air_stays_and_seas_are_liquid),
        cmocka_unit_test(a_locked_body_faces_its_parent),
        cmocka_unit_test(a_body_is_as_bright_as_its_star_makes_it),
        cmocka_unit_test(every_kind_of_world_turns_up_and_none_takes_over),
        cmocka_unit_test(order_does_not_matter_and_the_seed_does),
        cmocka_unit_test(the_first_version_still_makes_the_same_worlds),
        cmocka_unit_test(every_bodys_address_and_name_lead_back_to_it),
        cmocka_unit_test(no_projected_star_alters_the_earths_sky),
        cmocka_unit_test(the_suns_habitable_zone_is_the_published_one),
    };
    return cmocka_run_group_tests(tests, open_neighbourhood, close_neighbourhood);
}
