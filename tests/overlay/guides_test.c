/* Grids, the compass, trails, the selection, and following. */
#include "support/expect.h"

#include "astro/address.h"
#include "rig/acts.h"
#include "support/overlay.h"
#include "support/picture.h"

#define BARE "--terrain off --air off --size 1280x720 "
#define GRAZ "--site 47.07,15.44,0 --zone Europe/Vienna " BARE

static es_vec3 toward(const char *name) {
    es_object object;
    es_sight sight;
    expect_ok(es_resolve(shared_world(), name, &object, &error));
    expect_ok(es_see_object(&scene.pose.observer, object, &sight, &error));
    return sight.apparent;
}

static es_image_point at_horizontal(double azimuth_deg, double altitude_deg) {
    const es_vec3 local = es_direction((90 - azimuth_deg) * ES_DEGREE, altitude_deg * ES_DEGREE);
    return place_of(es_unapply(scene.pose.observer.icrf_to_horizon, local));
}

static double label_px_from(const char *text, es_image_point place) {
    const es_label *label = label_of(text);
    assert_non_null(label);
    return hypot(label->x + label->width / 2 - place.x, label->y - place.y);
}

static void the_horizon_grid_gets_finer_with_the_lens(void **state) {
    build(observatory_of(GRAZ "--time 2027-01-01T00:00Z --heading 100 --pitch 30 --fov 60 --grid on"));
    expect_between(distance_to(&overlay.figures, at_horizontal(103, 30)), 0, 0.3);
    expect_between(distance_to(&overlay.figures, at_horizontal(90, 33)), 0, 0.3);
    expect_between(distance_to(&overlay.figures, at_horizontal(95, 35)), 30, 80);
    assert_true(label_of("+30°") && label_of("90°"));
    build(observatory_of(GRAZ "--time 2027-01-01T00:00Z --heading 0.01 --pitch 30 --fov 0.5 --grid on"));
    assert_true(label_of("+30° 05'") && label_of("359° 50'"));
}

/* At the equinox of 2024-03-20T03:06Z the Sun is on the ecliptic, the equator and the hour circle of 0 h. */
static void the_equinox_sun_lies_on_the_circles_of_its_date(void **state) {
    static const char *const grids[] = {"ecliptic", "equatorial"};
    for (int at = 0; at < ES_COUNT(grids); at++) {
        build(observatory_of("--site 0,135,0 " BARE "--time 2024-03-20T03:06:24Z --aim Sun --fov 4 --grid %s",
                             grids[at]));
        const es_vec3 pole = scene.anchor->icrf_to_body.row[2];
        const es_vec3 along = at ? pole : es_turn(pole, toward("Sun"), 23.4385 * ES_DEGREE);
        const es_image_point aside = place_of(es_turn(toward("Sun"), along, 0.7 * ES_DEGREE));
        expect_between(distance_to(&overlay.figures, aside), 0, 0.5);
    }
    assert_true(label_of("0h 00m") && label_of("0°"));
}

static void a_dome_has_east_on_the_left_and_its_words_inside(void **state) {
    static const char *const kinds[] = {"fisheye", "stereographic"};
    for (int at = 0; at < ES_COUNT(kinds); at++) {
        build(observatory_of(GRAZ
                             "--time 2027-01-01T00:00Z --projection %s --fov 190 --pitch 90 --heading 180 "
                             "--compass on --labels 40 --constellations on --grid equatorial",
                             kinds[at]));
        const double rim_px = 640 - at_horizontal(90, 0).x;
        expect_close(rim_px, 360 * (at ? 1 / tan(47.5 * ES_DEGREE) : 180 / 190.0), 1e-6);
        expect_between(label_px_from("E", at_horizontal(90, 0)), 0, 30);
        expect_between(label_px_from("N", (es_image_point){640, 360 + rim_px}), 0, 35);
        for (const es_label *label = overlay.labels.items;
             label < overlay.labels.items + overlay.labels.count; label++)
            for (int end = 0; end < 2; end++)
                expect_between(hypot(label->x + end * label->width - 640, label->y - 360), 0, rim_px + 2);
    }
}

/* Solar noon in Graz is 13:03:15 on 2021-03-28, when the clocks have just gone forward (Skyfield). */
static void a_trails_ticks_keep_the_local_clock(void **state) {
    build(observatory_of(GRAZ "--time 2021-03-28T00:30Z --heading 180 --pitch 45 --fov 30 --trail Sun"));
    expect_between(label_px_from("13:00", at_horizontal(178.8, 46.1)), 0, 35);
    expect_between(distance_to(&overlay.figures, at_horizontal(180, 46.1)), 0, 3);
}

/* The Sun is 16.4 minutes early on 3 November, at a declination of -15.1 degrees. */
static void the_analemma_shows_the_equation_of_time(void **state) {
    build(observatory_of("--site 0,0,0 " BARE
                         "--time 2026-07-01T12:00Z --heading 0 --pitch 90 --fov 60 --trail Sun "
                         "--trail-kind analemma"));
    const es_vec3 sun = {-sin(4.1 * ES_DEGREE) * cos(15.1 * ES_DEGREE), -sin(15.1 * ES_DEGREE), 0};
    const es_vec3 local = {sun.x, sun.y, sqrt(1 - es_dot(sun, sun))};
    const es_image_point place = place_of(es_unapply(scene.pose.observer.icrf_to_horizon, local));
    expect_between(distance_to(&overlay.figures, place), 0, 1);
    expect_between(label_px_from("1 Nov", place), 0, 40);
}

static void what_was_aimed_at_is_named_however_faint(void **state) {
    build(observatory_of(GRAZ "--time 2026-10-01T22:00Z --aim 'TYC 1-36-1' --fov 60 --labels 8 --marker on"));
    expect_between(label_px_from("TYC 1-36-1", (es_image_point){640, 360}), 0, 90);
    expect_between(distance_to(&overlay.marks, (es_image_point){640, 360}), 5, 15);
}

static void following_holds_through_any_warp_until_the_head_is_turned(void **state) {
    static es_observatory rig;
    rig = *observatory_of(GRAZ "--time 2027-08-02T08:00Z --follow Moon --fov 2");
    for (int step = 0; step < 4; step++) {
        build(&rig);
        const es_image_point moon = place_of(toward("Moon"));
        expect_between(hypot(moon.x - 640, moon.y - 360), 0, 0.01);
        es_observatory_set_time(&rig, es_instant_after(rig.settings.time, pow(40, step + 1)));
    }
    es_act_look(&rig, 1, 0);
    const double heading = rig.settings.framing.ground.heading;
    es_observatory_set_time(&rig, es_instant_after(rig.settings.time, 3600));
    expect_near(rig.settings.framing.ground.heading, heading, 0);
    assert_string_equal(rig.settings.framing.follow, "");
}

static void tracking_what_is_followed_holds_it_while_the_shutter_is_open(void **state) {
    const es_observatory *rig = observatory_of(GRAZ "--time 2027-08-02T08:00Z --follow Moon --track on");
    const es_pose later = es_observatory_pose(rig, es_instant_after(rig->settings.time, 3600));
    expect_near(es_angle(es_see(&later.observer, ES_LUNA).apparent, later.icrf_to_camera.row[2]), ES_PI,
                1e-7);
}

static void a_list_of_lines_is_read_in_any_order_and_refused_by_name(void **state) {
    assert_string_equal(observatory_of("--grid 'Bounds, ecliptic'")->settings.layers.grid, "ecliptic,bounds");
    assert_string_equal(observatory_of("--grid off")->settings.layers.grid, "");
    es_error error;
    assert_int_equal(es_check_field("grid", "ecliptic,tropics", &error), ES_BAD_INPUT);
    expect_contains(error.message, "any of horizon, equatorial");
}

static int release(void **state) {
    es_overlay_release(&overlay);
    es_scene_release(&scene);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_horizon_grid_gets_finer_with_the_lens),
        cmocka_unit_test(the_equinox_sun_lies_on_the_circles_of_its_date),
        cmocka_unit_test(a_dome_has_east_on_the_left_and_its_words_inside),
        cmocka_unit_test(a_trails_ticks_keep_the_local_clock),
        cmocka_unit_test(the_analemma_shows_the_equation_of_time),
        cmocka_unit_test(what_was_aimed_at_is_named_however_faint),
        cmocka_unit_test(following_holds_through_any_warp_until_the_head_is_turned),
        cmocka_unit_test(tracking_what_is_followed_holds_it_while_the_shutter_is_open),
        cmocka_unit_test(a_list_of_lines_is_read_in_any_order_and_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, release);
}
