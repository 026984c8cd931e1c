/* Planets, moons, rings and comets as they are drawn. */
#include "support/expect.h"

#include "rig/observatory.h"
#include "scene/comet.h"
#include "support/picture.h"

#define TELESCOPE "--site 0,0,0 --air off --terrain off --zodiacal 0 --quality medium "

/* Over the corner's sky, from a square picture whose field is small. */
static double lux_of(const test_picture *picture, double fov_deg) {
    const double sky = picture_luminance(picture, 0, 0) * picture->width * picture->height;
    return (picture_total(picture) - sky) * es_square(2 * tan(fov_deg * ES_DEGREE / 2) / picture->height);
}

static es_sight sight_of(const es_observatory *observatory, int body) {
    const es_pose pose = es_observatory_pose(observatory, observatory->settings.time);
    return es_see(&pose.observer, body);
}

static void a_planet_has_one_flux_as_a_point_and_as_a_disc(void **state) {
    static const struct {
        int body;
        const char *fields;
    } planets[] = {{ES_JUPITER, "--aim Jupiter --time 2025-01-01T22:00Z"},
                   {ES_VENUS, "--aim Venus --time 2025-01-10T15:00Z"},
                   {ES_SATURN, "--aim Saturn --time 2017-06-15T00:00Z"}};
    for (int planet = 0; planet < ES_COUNT(planets); planet++) {
        const double wanted = es_lux_of_vmag(
            sight_of(observatory_of(TELESCOPE "%s", planets[planet].fields), planets[planet].body).vmag);
        for (int step = 0; step < 6; step++) {
            const double fov_deg = 0.016 * pow(2.6, step);
            test_picture picture =
                take_picture(TELESCOPE "%s --size 48x48 --fov %g", planets[planet].fields, fov_deg);
            expect_close(lux_of(&picture, fov_deg), wanted, 0.04);
            release_picture(&picture);
        }
    }
}

static void centre_of_light(const test_picture *picture, double *x, double *y) {
    *x = *y = 0;
    for (int row = 0; row < picture->height; row++)
        for (int column = 0; column < picture->width; column++) {
            *x += column * picture_luminance(picture, column, row);
            *y += row * picture_luminance(picture, column, row);
        }
    *x /= picture_total(picture);
    *y /= picture_total(picture);
}

/* A float would put either of them tens of kilometres off, differently in each frame. */
static void a_far_moon_holds_still_in_a_tiny_field(void **state) {
    static const char *const shots[] = {TELESCOPE "--aim Callisto",
                                        "--at Charon --terrain off --quality medium --phase 20 --fill 0.5"};
    for (int shot = 0; shot < ES_COUNT(shots); shot++) {
        double first_x = 0, first_y = 0, x = 0, y = 0;
        for (int frame = 0; frame < 100; frame++) {
            test_picture picture = take_picture("%s --time 2025-01-01T22:00:%06.3fZ --fov 0.001 --size 64x64",
                                                shots[shot], frame * 0.317);
            centre_of_light(&picture, frame ? &x : &first_x, frame ? &y : &first_y);
            if (frame) expect_near(hypot(x - first_x, y - first_y), 0, 0.1);
            release_picture(&picture);
        }
    }
}

static double darkest_near_middle(const test_picture *picture, double radius_px) {
    double darkest = INFINITY;
    for (int row = 0; row < picture->height; row++)
        for (int column = 0; column < picture->width; column++)
            if (hypot(column + 0.5 - picture->width / 2.0, row + 0.5 - picture->height / 2.0) < radius_px)
                darkest = fmin(darkest, picture_luminance(picture, column, row));
    return darkest / (picture_total(picture) / (picture->width * picture->height));
}

/* The Hubble telescope followed Io's shadow across Jupiter from 04:35 to 06:53 UT on this night. */
static void ios_shadow_crosses_jupiter_when_it_was_seen_to(void **state) {
    test_picture during =
        take_picture(TELESCOPE "--aim Jupiter --time 2015-01-24T05:30Z --fov 0.0125 --size 128x128");
    test_picture after = take_picture(
        TELESCOPE "--aim Jupiter --time 2015-01-24T12:00Z --site 0,-150,0 --fov 0.0125 --size 128x128");
    expect_between(darkest_near_middle(&during, 45), 0, 0.1);
    expect_between(darkest_near_middle(&after, 45), 0.4, 2);
    release_picture(&during);
    release_picture(&after);
}

/* From over the north pole the rings are circles, so the globe's shadow makes one side of them dark. */
static void rings_are_shadowed_by_the_globe_and_dim_its_winter_side(void **state) {
    test_picture above = take_picture("--at Saturn --time 2012-01-01T00:00Z --elevation 90 --azimuth 0 "
                                      "--distance 200r --fov 1.5 --size 96x96 --quality medium");
    const double radius_px = 48 / tan(0.75 * ES_DEGREE) / 200, b_ring = 1.75, cassini = 1.99;
    double least = INFINITY, most = 0, gap = 0;
    for (int degrees = 0; degrees < 360; degrees += 5) {
        const es_vec3 out = es_scale(es_direction(degrees * ES_DEGREE, 0), radius_px);
        const double ring = picture_luminance(&above, (int)(48 + b_ring * out.x), (int)(48 + b_ring * out.y));
        least = fmin(least, ring);
        most = fmax(most, ring);
        gap += picture_luminance(&above, (int)(48 + cassini * out.x), (int)(48 + cassini * out.y)) / 72;
    }
    expect_between(least / most, 0, 0.05);
    expect_between(gap / most, 0.01, 0.6);
    release_picture(&above);

    /* With the Sun 14 degrees north, the B ring's shadow lies near 12 S. */
    test_picture level = take_picture("--at Saturn --time 2012-01-01T00:00Z --elevation 0 --phase 14.2 "
                                      "--distance 200r --fov 0.6 --size 96x96 --quality medium");
    expect_between(picture_luminance(&level, 48, 48 + 9) / picture_luminance(&level, 48, 48 - 9), 0, 0.15);
    release_picture(&level);
}

/* A full Earth gives the Moon its geometric albedo times (radius / distance)^2 of sunlight: about 7e-5. */
static void the_earth_lights_the_moons_night(void **state) {
    test_picture dark = take_picture(TELESCOPE "--aim Moon --time 2025-01-30T12:00Z --fov 0.3 --size 32x32");
    test_picture full = take_picture(TELESCOPE "--aim Moon --time 2025-02-12T00:00Z --fov 0.3 --size 32x32");
    expect_between(picture_total(&dark) / picture_total(&full), 5e-5, 1.5e-4);
    release_picture(&dark);
    release_picture(&full);
}

static void a_comets_head_has_its_magnitude_and_its_tails_point_from_the_sun(void **state) {
    static es_scene scene;
    static es_puff puffs[ES_MOST_PUFFS];
    const int comet = observatory_of("--at 'C/2020 F3'")->subject;
    const es_observatory *shot =
        observatory_of(TELESCOPE "--site 60,10,0 --aim 'C/2020 F3' --time 2020-07-20T21:30Z");
    const es_pose pose = es_observatory_pose(shot, shot->settings.time);
    const es_projection frame = es_projection_of(ES_RECTILINEAR, 4000, 4000, 6000);
    expect_ok(es_scene_build(&scene, &pose, &frame, &shot->settings.environment, ES_QUALITY_HIGH, &error));
    const int count = es_comet_puffs(&scene, comet, 0, puffs);

    double head_lux = es_luminance(scene.bodies[comet].lux);
    es_vec3 tail = {0};
    for (const es_puff *puff = puffs; puff < puffs + count; puff++) {
        const double lux = es_luminance((es_rgb){puff->cd_m2[0], puff->cd_m2[1], puff->cd_m2[2]}) * ES_TAU *
                           puff->width_x * puff->width_y / es_square(6000);
        if (puff->x == puffs->x && puff->y == puffs->y) head_lux += lux;
        tail = es_add_scaled(tail, (es_vec3){puff->x - 2000, puff->y - 2000, 0}, lux);
    }
    expect_close(head_lux, es_lux_of_vmag(scene.bodies[comet].sight.vmag), 0.01);
    const es_vec3 sun = es_apply(pose.icrf_to_camera, scene.bodies[0].sight.apparent);
    const es_vec3 away = {-sun.x, -sun.y, 0},
                  ions = {puffs[count - 1].x - 2000, puffs[count - 1].y - 2000, 0};
    expect_between(es_angle(ions, away) / ES_DEGREE, 0, 12);
    expect_between(es_angle(tail, away) / ES_DEGREE, 12, 60); /* dust lags behind */

    /* The picture holds the puffs' light. */
    test_picture head = take_picture(
        TELESCOPE "--site 60,10,0 --aim 'C/2020 F3' --time 2020-07-20T21:30Z --fov 0.5 --size 64x64");
    expect_between(lux_of(&head, 0.5) / head_lux, 0.95, 1.4);
    release_picture(&head);
}

/* Phobos goes round at 9,376 km, and at this azimuth the arm reaches to the middle of Mars. */
static void a_body_that_holds_the_eye_hides_nothing(void **state) {
    test_picture picture =
        take_picture("--at Phobos --time 2025-01-01T00:00Z --distance 9400km --elevation 0 "
                     "--azimuth 200 --size 16x8 --fov 120 --quality low");
    for (int x = 0; x < picture.width; x++) /* the starry sky, and no ground */
        expect_between(picture_luminance(&picture, x, 1), 1e-5, 2e-3);
    release_picture(&picture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_planet_has_one_flux_as_a_point_and_as_a_disc),
        cmocka_unit_test(a_far_moon_holds_still_in_a_tiny_field),
        cmocka_unit_test(ios_shadow_crosses_jupiter_when_it_was_seen_to),
        cmocka_unit_test(rings_are_shadowed_by_the_globe_and_dim_its_winter_side),
        cmocka_unit_test(a_body_that_holds_the_eye_hides_nothing),
        cmocka_unit_test(the_earth_lights_the_moons_night),
        cmocka_unit_test(a_comets_head_has_its_magnitude_and_its_tails_point_from_the_sun),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
