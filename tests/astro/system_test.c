#include "support/data.h"
#include "support/expect.h"
#include "support/program.h"

#include <string.h>

#include "astro/address.h"
#include "astro/motion/orbit.h"
#include "astro/sight.h"

static const es_instant j2000 = {ES_J2000_JD, 0};

/* A circle that starts on the x axis, or at the far side for a negative radius. */
static es_orbit circle(double radius_au) {
    return (es_orbit){fabs(radius_au) * ES_AU_M, 0, ES_SUN_GM_M3_S2, j2000,
                      es_orbit_plane(es_identity(), 0, 0, radius_au < 0 ? ES_PI : 0)};
}

static es_body mover(es_body_kind kind, int parent, es_node centre, double radius_au, double absolute_vmag) {
    return (es_body){.kind = kind,
                     .parent = parent,
                     .radii_m = {1e6, 1e6, 1e6},
                     .motion = {.kind = ES_MOTION_CONIC, .centre = centre},
                     .orbit = circle(radius_au),
                     .absolute_vmag = absolute_vmag};
}

/* A bright star, and 100 au from it a faint one that shares a barycentre with a heavy planet. */
static void a_tree_places_its_bodies_and_lights_each_by_its_nearest_star(void **state) {
    const es_barycentre pair = {{.kind = ES_MOTION_CONIC, .centre = ES_ROOT}, circle(80)};
    const es_body bodies[] = {
        mover(ES_STAR, -1, ES_ROOT, -20, 0), mover(ES_STAR, 0, es_barycentre_node(0), -0.1, 5),
        mover(ES_PLANET, 1, es_barycentre_node(0), 1, 0), mover(ES_PLANET, 0, 0, 50, 0)};
    static es_system system;
    system = (es_system){.id = 1,
                         .body_count = 4,
                         .bodies = bodies,
                         .barycentres = &pair,
                         .lights = (int[]){0, 1},
                         .light_count = 2};
    expect_near(es_body_state(&system, 2, j2000).position_m.x / ES_AU_M, 81, 1e-9);
    expect_near(es_body_state_from_parent(&system, 2, j2000).position_m.x / ES_AU_M, 1.1, 1e-9);
    expect_near(es_body_state(&system, 3, j2000).position_m.x / ES_AU_M, 30, 1e-9);
    static const int lit_by[] = {0, 1, 1, 0};
    for (int body = 0; body < 4; body++) assert_int_equal(es_light_of(&system, body, j2000), lit_by[body]);
    const es_observer eye = es_observer_near(&system, 3, (es_vec3){0}, j2000);
    expect_near(es_length(es_see(&eye, 2).to_star_m) / ES_AU_M, 1.1, 0.01);
}

/* Their barycentre is 2,130 km from Pluto's centre, and Nix circles it at 48,700 km. */
static void pluto_and_its_moons_circle_their_barycentre(void **state) {
    static es_system sol;
    es_object nix;
    expect_ok(es_system_open(test_world(), ES_SOL, &sol, &error));
    expect_ok(es_resolve(test_world(), "Nix", &nix, &error));
    const es_vec3 centre_m = es_body_state(&sol, es_barycentre_node(ES_PLUTO), j2000).position_m;
    expect_near(es_length(es_sub(es_body_state(&sol, ES_PLUTO, j2000).position_m, centre_m)), 2130e3, 10e3);
    expect_near(es_length(es_sub(es_body_state(&sol, nix.body, j2000).position_m, centre_m)), 48700e3, 400e3);
}

static void a_moon_outside_its_fitted_years_has_a_warning(void **state) {
    static const char *const warned[] = {"where Phobos --time 2029-01-02", "where Titan --time 2048-01-02",
                                         "info Io --time 1899-12-01", "link --at Triton --time 2100",
                                         "almanac Deimos --site 0,0 --date 2060-01-01"};
    static const char *const quiet[] = {"where Phobos --time 2028-12-30", "where Deimos --time 2047-12-30",
                                        "where Mars --time 2100", "where Moon --time 2100"};
    for (int i = 0; i < ES_COUNT(warned); i++)
        expect_contains(run_program("%s", warned[i]).err, "extrapolated");
    for (int i = 0; i < ES_COUNT(quiet); i++)
        assert_null(strstr(run_program("%s", quiet[i]).err, "extrapolated"));
    const char *rows = scratch_file("rows.csv", "utc,body\n2020-01-01,Phobos\n2030-01-01,Phobos\n");
    expect_contains(run_program("where --batch %s", rows).err, "2030-01-01");
    const char *picture = scratch_path("jupiter.png");
    expect_contains(
        run_program("render --at Jupiter --distance 1e7km --time 2100 --size 64x36 -o %s", picture).err,
        "extrapolated");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tree_places_its_bodies_and_lights_each_by_its_nearest_star),
        cmocka_unit_test(pluto_and_its_moons_circle_their_barycentre),
        cmocka_unit_test(a_moon_outside_its_fitted_years_has_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
