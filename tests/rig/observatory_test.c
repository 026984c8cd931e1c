#include "support/expect.h"

#include "api/view.h"
#include "base/number.h"
#include "base/random.h"
#include "rig/acts.h"
#include "rig/compose.h"
#include "rig/drop.h"
#include "support/picture.h"

#define WHEN "--time 2025-06-21T12:00Z --size 800x600 "

static es_pose pose_of(const es_observatory *observatory) {
    return es_observatory_pose(observatory, observatory->settings.time);
}

static es_image_point place_of(const es_observatory *observatory, es_vec3 direction) {
    const es_projection projection = es_settings_projection(&observatory->settings);
    es_image_point point;
    assert_true(
        es_project(&projection, es_apply(pose_of(observatory).icrf_to_camera, es_unit(direction)), &point));
    return point;
}

static es_image_point place_of_body(const es_observatory *observatory, int body) {
    const es_pose pose = pose_of(observatory);
    return place_of(observatory, es_see(&pose.observer, body).apparent);
}

static double turn_between(es_mat3 a, es_mat3 b) {
    return fmax(es_angle(a.row[0], b.row[0]), es_angle(a.row[2], b.row[2]));
}

static void named_phases_hold_at_any_season(void **state) {
    static const char *const names[] = {"full", "gibbous", "half", "crescent", "rim", "-70"},
                             *const bodies[] = {"Earth", "Uranus", "Titan", "Venus"};
    static const double degrees[] = {0, 45, 90, 135, 165, 70};
    for (int i = 0; i < 24; i++) {
        const es_observatory *seen = observatory_of("--at %s --phase %s --time %d-%02d-01T00:00Z",
                                                    bodies[i / 6], names[i % 6], 1990 + 3 * i, 1 + i % 12);
        const es_instant at = seen->settings.time;
        const es_vec3 to_sun = es_sub(es_body_state(&seen->system, ES_SUN, at).position_m,
                                      es_body_state(&seen->system, seen->subject, at).position_m);
        expect_near(es_angle(pose_of(seen).observer.offset_m, to_sun) / ES_DEGREE, degrees[i % 6], 1e-5);
    }
}

static void zoom_dolly_and_framing_are_three_acts(void **state) {
    es_view *view = open_view(WHEN "--at Mars --fill 0.5 --fov 40");
    const es_orbit_arm *arm = &view->picture.settings.framing.orbit;
    const double distance_m = arm->distance_m;
    expect_close(tan(asin(3396.19e3 / distance_m)), 0.5 * tan(20 * ES_DEGREE), 1e-4);
    expect_ok(es_view_set(view, "zoom", "8", &error));
    expect_near(arm->distance_m, distance_m, 0);
    es_view_look(view, 30, -20);
    const es_orbit_arm looking = *arm;
    es_view_dolly(view, 3);
    assert_true(arm->distance_m == 3 * distance_m && arm->yaw == looking.yaw && arm->pitch == looking.pitch &&
                looking.yaw != 0);
    expect_near(view->picture.settings.lens.zoom, 8, 0);
    expect_ok(es_view_frame(view, 0, &error));
    assert_true(arm->yaw == 0 && arm->pitch == 0 && arm->azimuth == looking.azimuth);
    expect_between(es_compose_fill(&view->picture, arm->distance_m), 0.5, 0.9);

    es_view_dolly(view, 1e30);
    expect_close(arm->distance_m, 9.4607304725808e17, 1e-12);
    es_view_dolly(view, 1e-30);
    expect_close(arm->distance_m, 1.5 * 3396.19e3, 1e-4);
    es_view_close(view);
}

static void a_drag_moves_the_picture_by_the_pixels_dragged_at_any_lens(void **state) {
    for (int zoom = 1; zoom <= 512; zoom *= 8)
        for (int arm = 0; arm < 2; arm++) {
            es_view *view = open_view(WHEN "--at Moon --zoom %d --roll 25 --terrain off %s", zoom,
                                      arm ? "--site 10,20 --pitch 30" : "--fill 0.8");
            const es_pose before = pose_of(&view->picture);
            const es_vec3 ahead = es_scale(before.icrf_to_camera.row[2], -1);
            const es_vec3 ground_m = es_scale(es_unit(before.observer.offset_m),
                                              es_largest_radius(es_observatory_subject(&view->picture)));
            es_view_drag(view, 12, -9);
            const es_image_point held = place_of(
                &view->picture, arm ? ahead : es_sub(ground_m, pose_of(&view->picture).observer.offset_m));
            expect_near(held.x, 400 + 12, 0.3);
            expect_near(held.y, 300 + 9, 0.3);
            es_view_close(view);
        }
}

static void a_pair_stays_composed_under_time_warp(void **state) {
    es_view *view = open_view(WHEN "--at Earth --target Moon");
    const es_image_point earth = place_of_body(&view->picture, ES_EARTH),
                         moon = place_of_body(&view->picture, ES_LUNA);
    assert_true(hypot(earth.x - moon.x, earth.y - moon.y) > 200);
    es_view_set_clock_rate(view, 86400);
    for (int day = 0; day < 40; day++) {
        es_view_advance(view, 1);
        const es_image_point first = place_of_body(&view->picture, ES_EARTH),
                             second = place_of_body(&view->picture, ES_LUNA);
        expect_between(hypot(first.x - earth.x, first.y - earth.y), 0, 0.1);
        expect_between(hypot(second.x - moon.x, second.y - moon.y), 0, 0.1);
    }
    const es_pose composed = pose_of(&view->picture);
    expect_ok(es_view_set(view, "target", "none", &error));
    expect_near(turn_between(pose_of(&view->picture).icrf_to_camera, composed.icrf_to_camera), 0, 1e-12);
    expect_ok(es_view_set(view, "target", "Moon", &error));
    expect_ok(es_view_fly_to(view, "Mars", 0, &error));
    assert_int_equal(view->picture.target, -1);
    es_view_close(view);
}

static void the_arms_meet_at_one_and_a_half_radii(void **state) {
    es_view *view = open_view(WHEN "--site 40,-105 --heading 70 --pitch -50 --roll 5");
    es_view_dolly(view, 1e12);
    const es_pose highest = pose_of(&view->picture);
    assert_true(highest.on_ground);
    expect_close(es_length(highest.observer.offset_m), 1.5 * 6378137, 1e-7);
    const double ceiling_m = view->picture.settings.framing.ground.height_m;
    es_view_close(view);

    const es_pose above = pose_of(observatory_of(
        WHEN "--site 40,-105 --heading 70 --pitch -50 --roll 5 --height %.17g", ceiling_m + 0.01));
    assert_false(above.on_ground);
    expect_near(es_length(es_sub(above.observer.offset_m, highest.observer.offset_m)), 0.01, 1e-5);
    expect_near(turn_between(above.icrf_to_camera, highest.icrf_to_camera), 0, 1e-9);
    assert_true(pose_of(observatory_of(WHEN "--distance 1.499r")).on_ground);
}

static void the_default_pitch_follows_the_horizon(void **state) {
    expect_near(es_observatory_pitch(observatory_of(WHEN "--site 0,0,0 --height 400km")), -19.79, 0.005);
    expect_near(es_observatory_pitch(observatory_of(WHEN "--site 0,0,0 --height 1000")), -1.015, 0.001);
}

static void aim_allows_for_refraction(void **state) {
    /* Skyfield with DE421 has the Moon at azimuth 111.917 from here. */
    const char *place = "--site 60.188,24.915,0 --time 2023-01-31T15:11Z --aim Moon";
    const es_ground_arm airless = observatory_of("%s --air off", place)->settings.framing.ground;
    expect_near(airless.heading, 111.917, 0.002);
    /* Saemundsson's formula, in arcminutes. */
    const double lift = 1.02 / tan((airless.pitch + 10.3 / (airless.pitch + 5.11)) * ES_DEGREE);
    expect_close((observatory_of("%s", place)->settings.framing.ground.pitch - airless.pitch) * 60, lift,
                 0.08);
}

static void fill_sets_the_lens_for_what_is_only_aimed_at(void **state) {
    /* The Moon is between 29.3 and 34.1 arcminutes across, and M31 about 3 degrees long. */
    const es_observatory *moon = observatory_of(WHEN "--site 10,10 --aim Moon --fill 0.5");
    assert_true(pose_of(moon).on_ground);
    expect_between(es_lens_fov(&moon->settings.lens) / ES_DEGREE * 60, 2 * 29.3, 2 * 34.1);
    expect_between(es_lens_fov(&observatory_of(WHEN "--at M31 --fill 0.5")->settings.lens) / ES_DEGREE, 5, 7);
    expect_close(es_lens_fov(&observatory_of(WHEN "--at Earth --aim Moon --fill 0.5")->settings.lens),
                 65 * ES_DEGREE, 1e-12);
}

static void the_keys_fly_at_four_fifths_of_the_height_and_at_least_4_m_s(void **state) {
    static const double speeds[][2] = {{2, 4}, {100, 80}, {10000, 8000}};
    for (int i = 0; i < ES_COUNT(speeds); i++) {
        es_view *view =
            open_view(WHEN "--at Moon --terrain off --site 0,0 --heading 90 --height %g", speeds[i][0]);
        es_view_walk(view, 1, 0, 0, false);
        for (int step = 0; step < 10; step++) es_view_advance(view, 0.1);
        expect_close(view->picture.settings.framing.ground.longitude * ES_DEGREE * 1737.4e3, speeds[i][1],
                     1e-3);
        es_view_close(view);
    }
    es_view *view = open_view(WHEN "--at Moon --terrain off --site 89.99999,0 --heading 0");
    es_view_walk(view, 1, 0, 0, false);
    es_view_advance(view, 0.2);
    expect_near(fabs(view->picture.settings.framing.ground.longitude), 180, 1e-6);
    expect_near(view->picture.settings.framing.ground.heading, 180, 1e-6);
    es_view_close(view);
}

/* From the pose alone, against the terrain that it names. */
static double clearance_m(const es_observatory *observatory) {
    const es_pose pose = pose_of(observatory);
    const es_mat3 to_body = es_body_orientation(&observatory->system, observatory->subject, pose.observer.at);
    const es_place eye =
        es_place_at(es_observatory_subject(observatory), es_apply(to_body, pose.observer.offset_m));
    es_terrain terrain;
    expect_ok(es_terrain_open(&terrain, &observatory->system, observatory->subject, &pose.terrain, &error));
    return eye.height_m - es_terrain_height(&terrain, eye.latitude, eye.longitude);
}

static void the_eye_is_never_under_the_drawn_ground(void **state) {
    static const char *const worlds[] = {"Earth",   "Moon", "Mars",  "Phobos",
                                         "Miranda", "Eros", "Vesta", "Titan"};
    es_random random = {3, 0};
    for (int trial = 0; trial < 2 * ES_COUNT(worlds); trial++) {
        char site[64];
        es_view *view =
            open_view(WHEN "--at %s --azimuth %g", worlds[trial / 2], es_random_between(&random, 0, 360));
        for (int leg = 0; leg < 3; leg++) {
            es_format(site, sizeof site, trial % 2 && trial < 6 ? "%.4f,%.4f,-300" : "%.4f,%.4f",
                      es_random_between(&random, -90, 90), es_random_between(&random, -180, 180));
            if (leg == 2)
                expect_ok(es_view_set(view, "at", worlds[(trial / 2 + 1) % ES_COUNT(worlds)], &error));
            expect_ok(es_view_drop(view, site, 8, &error));
            for (int step = 0; step < 20; step++) {
                es_view_advance(view, 0.4 + 1e-9);
                expect_between(clearance_m(es_view_shown(view)), 1.99, INFINITY);
            }
            expect_near(clearance_m(es_view_shown(view)), 2, 0.01);
            for (int step = 0; step < 6; step++) {
                es_view_dolly(view, exp(es_random_between(&random, -8, 8)));
                es_view_walk(view, es_random_between(&random, -1, 1), es_random_between(&random, -1, 1), -0.7,
                             true);
                es_view_advance(view, 0.2);
                expect_between(clearance_m(&view->picture), 1.99, INFINITY);
            }
            es_view_stop(view);
        }
        es_view_close(view);
    }
}

static void sites_are_found_in_the_terrain(void **state) {
    const es_observatory *summit = observatory_of(WHEN "--site summit");
    expect_near(summit->settings.framing.ground.latitude, 27.988, 0.1); /* Everest */
    expect_near(summit->settings.framing.ground.longitude, 86.925, 0.1);
    expect_near(summit->ground_m, 8849, 150);
    const es_observatory *shore = observatory_of(WHEN "--site basin");
    expect_near(shore->settings.framing.ground.latitude, 31.5, 0.5); /* the Dead Sea's */
    expect_near(shore->settings.framing.ground.longitude, 35.5, 0.2);
    expect_near(shore->ground_m, -430, 50);
    const es_observatory *basin = observatory_of(WHEN "--at Moon --site Basin");
    expect_between(basin->settings.framing.ground.latitude, -80, -30); /* South Pole-Aitken */
    expect_between(basin->ground_m, -10000, -6000);
    expect_near(observatory_of(WHEN "--site shore")->ground_m, 0, 30);
    expect_near(fabs(observatory_of(WHEN "--at Io --site pole")->settings.framing.ground.latitude), 90, 1e-9);
    expect_near(fabs(observatory_of(WHEN "--at Moon --site 'cube corner'")->settings.framing.ground.latitude),
                atan(sqrt(0.5)) / ES_DEGREE, 1e-6);
    expect_near(observatory_of(WHEN "--site 27.99,86.93,1234")->ground_m, 1234, 1e-3);
}

static void a_drop_is_smooth_and_ends_level_facing_the_star(void **state) {
    es_view *view = open_view(WHEN "--at Mars --height 1000km --roll 40");
    expect_ok(es_view_frame(view, 0, &error));
    es_pose last = pose_of(&view->picture);
    expect_ok(es_view_drop(view, "-5.4,137.8", 8, &error));
    for (int frame = 0; frame < 8 * 30; frame++) {
        assert_true(view->journey.duration_s > 0);
        const double height_m = clearance_m(es_view_shown(view));
        es_view_advance(view, 1.0 / 30 + 1e-9);
        const es_pose now = pose_of(es_view_shown(view));
        expect_between(turn_between(now.icrf_to_camera, last.icrf_to_camera), 0, 8 * ES_DEGREE);
        expect_between(es_length(es_sub(now.observer.offset_m, last.observer.offset_m)) / height_m, 0, 0.3);
        last = now;
    }
    assert_true(view->journey.duration_s == 0);
    const es_vec3 up = last.observer.icrf_to_horizon.row[2], sun = es_see(&last.observer, ES_SUN).apparent;
    expect_near(es_dot(last.icrf_to_camera.row[1], up), 1, 1e-5);
    expect_near(es_dot(last.icrf_to_camera.row[0], sun), 0, 1e-6);
    assert_true(es_dot(last.icrf_to_camera.row[2], sun) < 0);
    es_view_close(view);
}

static void an_aimed_drop_runs_from_the_pointer_to_ground_in_sight(void **state) {
    es_random random = {4, 0};
    for (int trial = 0; trial < 200; trial++) {
        const es_observatory *high =
            observatory_of(WHEN "--at %s --distance %gr", trial % 2 ? "Earth" : "Saturn",
                           1.5 * exp(es_random_between(&random, 0, 3)));
        const es_projection projection = es_settings_projection(&high->settings);
        const es_vec3 pointer =
            es_unproject(&projection, es_random_between(&random, 0, 800), es_random_between(&random, 0, 600));
        es_drop drop;
        assert_true(es_drop_aim(high, pointer, &drop));
        expect_near(es_angle(drop.rays[0], pointer), 0, 1e-9);
        const es_pose pose = pose_of(high);
        const es_observer there =
            es_observer_on(&high->system, high->subject, drop.landing, pose.observer.at);
        const es_vec3 sight_m = es_sub(there.offset_m, pose.observer.offset_m);
        expect_near(es_angle(drop.rays[ES_DROP_POINTS - 1], es_apply(pose.icrf_to_camera, sight_m)), 0, 1e-7);
        expect_near(drop.landing.height_m, 0, 1);
        assert_true(es_dot(sight_m, there.icrf_to_horizon.row[2]) < 0);
    }
}

static void a_flight_keeps_its_angles_and_eases_in_log_distance(void **state) {
    static const char *const stops[] = {"Moon", "Neptune", "Proxima Centauri", "Phobos"};
    es_view *view = open_view(WHEN "--azimuth 123 --elevation -34");
    for (int stop = 0; stop < ES_COUNT(stops); stop++) {
        double last_m = es_length(pose_of(&view->picture).observer.offset_m);
        expect_ok(es_view_fly_to(view, stops[stop], 6, &error));
        for (int frame = 0; frame <= 6 * 60; frame++) {
            es_view_advance(view, 1.0 / 60);
            const double distance_m = es_length(pose_of(es_view_shown(view)).observer.offset_m);
            expect_between(fabs(log(distance_m / last_m)), 0, frame < 2 || frame > 357 ? 0.01 : 0.6);
            last_m = distance_m;
        }
        assert_true(view->picture.settings.framing.orbit.azimuth == 123 &&
                    view->picture.settings.framing.orbit.elevation == -34);
    }
    es_view_close(view);
}

static void a_hand_takes_the_camera_where_a_flight_has_brought_it(void **state) {
    es_view *view = open_view(WHEN "--site 10,10");
    expect_ok(es_view_travel(view, "{\"at\": \"Moon\", \"site\": \"20,30\"}", 10, &error));
    es_view_advance(view, 1.2);
    const es_pose midway = pose_of(es_view_shown(view));
    es_view_drag(view, 0, 0);
    es_view_advance(view, 20);
    assert_int_equal(view->picture.subject, ES_EARTH);
    expect_near(es_length(es_sub(pose_of(es_view_shown(view)).observer.offset_m, midway.observer.offset_m)),
                0, 1e-6);
    es_view_close(view);
}

static void no_ground_is_above_a_summit_or_under_a_basin(void **state) {
    static const char *const bodies[] = {"Mars", "Io", "Phobos", "Moon"};
    es_random random = {.seed = 3};
    for (int i = 0; i < ES_COUNT(bodies); i++) {
        const double lowest_m = observatory_of(WHEN "--at %s --site basin", bodies[i])->ground_m;
        const es_observatory *summit = observatory_of(WHEN "--at %s --site summit", bodies[i]);
        es_terrain terrain;
        expect_ok(
            es_terrain_open(&terrain, &summit->system, summit->subject, &summit->settings.terrain, &error));
        for (int trial = 0; trial < 1500; trial++)
            expect_between(es_terrain_height_over(&terrain, asin(es_random_between(&random, -1, 1)),
                                                  es_random_between(&random, 0, ES_TAU), 100),
                           lowest_m, summit->ground_m);
    }
}

static void ground_lies_between_the_centre_and_the_orbits(void **state) {
    static const char *const refused[][2] = {{"site", "0,0,-20000"},
                                             {"site", "90,0,-9200"},
                                             {"site", "0,0,20000"},
                                             {"framing.surface.elevation", "-12000"}};
    es_view *view = open_view(WHEN "--at Phobos --site 0,0,-2000");
    for (int i = 0; i < ES_COUNT(refused); i++) {
        es_error error;
        assert_int_equal(es_view_set(view, refused[i][0], refused[i][1], &error), ES_BAD_INPUT);
        expect_contains(error.message, "Phobos");
    }
    expect_near(view->picture.ground_m, -2000, 1e-3);
    es_view_close(view);
}

static void a_composition_recentres_the_head(void **state) {
    static const char *const compositions[][2] = {{"phase", "half"}, {"fill", "0.3"}, {"distance", "framed"}};
    es_view *view = open_view(WHEN "--at Mars");
    const es_orbit_arm *arm = &view->picture.settings.framing.orbit;
    for (int i = 0; i < ES_COUNT(compositions); i++) {
        es_view_look(view, 30, -20);
        expect_ok(es_view_set(view, "distance", "9r", &error));
        assert_true(arm->yaw != 0 && arm->pitch != 0);
        expect_ok(es_view_set(view, compositions[i][0], compositions[i][1], &error));
        assert_true(arm->yaw == 0 && arm->pitch == 0);
    }
    expect_ok(es_view_set_json(view, "{\"heading\": 10, \"phase\": 20}", &error));
    expect_near(arm->yaw, 10, 0);
    es_view_close(view);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(named_phases_hold_at_any_season),
        cmocka_unit_test(zoom_dolly_and_framing_are_three_acts),
        cmocka_unit_test(a_drag_moves_the_picture_by_the_pixels_dragged_at_any_lens),
        cmocka_unit_test(a_pair_stays_composed_under_time_warp),
        cmocka_unit_test(the_arms_meet_at_one_and_a_half_radii),
        cmocka_unit_test(the_default_pitch_follows_the_horizon),
        cmocka_unit_test(aim_allows_for_refraction),
        cmocka_unit_test(fill_sets_the_lens_for_what_is_only_aimed_at),
        cmocka_unit_test(the_keys_fly_at_four_fifths_of_the_height_and_at_least_4_m_s),
        cmocka_unit_test(the_eye_is_never_under_the_drawn_ground),
        cmocka_unit_test(sites_are_found_in_the_terrain),
        cmocka_unit_test(a_drop_is_smooth_and_ends_level_facing_the_star),
        cmocka_unit_test(an_aimed_drop_runs_from_the_pointer_to_ground_in_sight),
        cmocka_unit_test(a_flight_keeps_its_angles_and_eases_in_log_distance),
        cmocka_unit_test(a_hand_takes_the_camera_where_a_flight_has_brought_it),
        cmocka_unit_test(no_ground_is_above_a_summit_or_under_a_basin),
        cmocka_unit_test(ground_lies_between_the_centre_and_the_orbits),
        cmocka_unit_test(a_composition_recentres_the_head),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
