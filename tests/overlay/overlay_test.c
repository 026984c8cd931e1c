#include "support/expect.h"

#include <string.h>

#include "api/view.h"
#include "astro/address.h"
#include "base/random.h"
#include "support/overlay.h"
#include "support/picture.h"

#define WHEN "--time 2025-06-21T12:00Z --size 1280x720 "
#define ORION "--site 0,0,0 --terrain off --time 2025-01-01T23:00Z --aim Alnilam --fov 40 --size 1280x720 "

static int body_named(const char *name) {
    es_object object;
    expect_ok(es_resolve(shared_world(), name, &object, &error));
    return object.body;
}

static double off_trace_px(const char *name) {
    return distance_to(&overlay.traces.strokes, place_of(scene.bodies[body_named(name)].sight.apparent));
}

/* Where it was and will be comes from the ephemeris, which knows nothing of the trace. */
static void neowise_lies_on_its_own_trace_at_perihelion(void **state) {
    es_random random = {5, 0};
    const int comet = body_named("NEOWISE");
    for (int trial = 0; trial < 40; trial++) {
        const es_observatory *seen = build(observatory_of(
            "--at NEOWISE --time 2020-07-03T16:00Z --orbits on --size 1280x720 --azimuth %g --elevation %g "
            "--distance %g --projection %s",
            es_random_between(&random, 0, 360), es_random_between(&random, -90, 90),
            pow(10, es_random_between(&random, 7, 12)), trial % 4 ? "rectilinear" : "fisheye"));
        expect_between(off_trace_px("NEOWISE"), 0, 0.25);
        const es_instant at = scene.bodies[comet].sight.emitted;
        const es_vec3 now_m = es_body_state_from_parent(&seen->system, comet, at).position_m;
        expect_close(es_length(now_m), 0.2947 * ES_AU_M, 0.002);
        const double range_m = seen->settings.framing.orbit.distance_m;
        for (int step = -3; step <= 3; step += 2) {
            const es_vec3 then_m =
                es_body_state_from_parent(&seen->system, comet, es_instant_after(at, step * range_m / 1e6))
                    .position_m;
            const es_vec3 seen_m = es_sub(es_sub(then_m, now_m), scene.pose.observer.offset_m);
            if (es_canvas_hider(&overlay.canvas, seen_m, -1) < 0)
                expect_between(distance_to(&overlay.traces.strokes, place_of(seen_m)), 0, 0.25);
        }
    }
}

static void a_moons_trace_closes_round_its_planet_and_trails_behind_it(void **state) {
    const es_observatory *seen =
        build(observatory_of(WHEN "--at Jupiter --elevation 60 --distance 20r --orbits on"));
    const int io = body_named("Io");
    const es_vec3 jupiter_m = es_scale(scene.pose.observer.offset_m, -1);
    for (int hour = 0; hour < 42; hour += 3) {
        const es_vec3 io_m =
            es_body_state_from_parent(&seen->system, io, es_instant_after(seen->settings.time, hour * 3600))
                .position_m;
        expect_between(distance_to(&overlay.traces.strokes, place_of(es_add(jupiter_m, io_m))), 0, 1);
    }
    const es_image_point now = place_of(scene.bodies[io].sight.apparent);
    const es_image_point before = place_of(es_add(
        jupiter_m, es_body_state_from_parent(&seen->system, io, es_instant_after(seen->settings.time, -1800))
                       .position_m));
    const es_stroke *first = overlay.traces.strokes.items;
    while (hypot(first->x - now.x, first->y - now.y) > 3)
        assert_true(++first < overlay.traces.strokes.items + overlay.traces.strokes.count);
    assert_true((first->end_x - now.x) * (before.x - now.x) + (first->end_y - now.y) * (before.y - now.y) >
                0);
    assert_true(first->ink.opacity > first[20].ink.opacity);
}

static void a_planet_hides_the_far_side_of_a_trace_and_not_the_near(void **state) {
    const es_observatory *seen =
        build(observatory_of(WHEN "--at Jupiter --elevation 4 --distance 40r --fov 20 --orbits on"));
    const es_vec3 eye_m = scene.pose.observer.offset_m;
    int behind = 0, before = 0;
    for (int minute = 0; minute < 42 * 60; minute += 10) {
        const es_vec3 io_m = es_body_state_from_parent(&seen->system, body_named("Io"),
                                                       es_instant_after(seen->settings.time, minute * 60))
                                 .position_m;
        const es_image_point place = place_of(es_sub(io_m, eye_m));
        const double limb_px = tan(asin(1.0 / 40)) * scene.projection.y_per_radian,
                     out_px = hypot(place.x - 640, place.y - 360);
        const bool hidden = es_dot(io_m, eye_m) < 0 && out_px < 0.85 * limb_px;
        if (hidden) behind += distance_to(&overlay.traces.strokes, place) > 2;
        if (hidden || (es_dot(io_m, eye_m) < 0 && out_px < 1.02 * limb_px)) continue;
        expect_between(distance_to(&overlay.traces.strokes, place), 0, 1.5);
        before += out_px < 0.85 * limb_px;
    }
    assert_true(behind >= 6 && before >= 6);
}

static void context_leaves_out_the_rubble(void **state) {
    build(observatory_of(WHEN "--at Mars --elevation 80 --distance 12au --orbits contextual"));
    expect_between(off_trace_px("Jupiter") + off_trace_px("Earth") + off_trace_px("Mars"), 0, 0.25);
    expect_between(fmin(off_trace_px("Ceres"), off_trace_px("Vesta")), 3, INFINITY);
    build(observatory_of(WHEN "--at Mars --elevation 80 --distance 12au --orbits all"));
    expect_between(off_trace_px("Ceres") + off_trace_px("Vesta") + off_trace_px("Eros"), 0, 0.25);
}

static es_vec3 scribble(const void *user, double along) {
    const es_mat3 *camera = user;
    return es_unapply(*camera, (es_vec3){cos(along * 3000), 0.5 * sin(along * 3001), -2});
}

static void a_curve_keeps_to_its_budget(void **state) {
    es_strokes strokes = {0};
    build(observatory_of(WHEN "--orbits on"));
    es_strokes_add_path(&strokes, &overlay.canvas, &(es_path){scribble, &scene.pose.icrf_to_camera, 3000});
    assert_in_range(strokes.count, 3000, 4096);
    es_strokes_release(&strokes);
}

static void traces_are_kept_until_they_would_move_a_twentieth_of_a_pixel(void **state) {
    es_view *view = open_view(WHEN "--at Jupiter --distance 40r --orbits on");
    build(&view->picture);
    const int builds = overlay.traces.builds;
    es_view_look(view, 0.005, 0);
    build(&view->picture);
    assert_int_equal(overlay.traces.builds, builds);
    es_view_look(view, 0.05, 0);
    build(&view->picture);
    assert_int_equal(overlay.traces.builds, builds + 1);
    expect_ok(es_view_set(view, "time", "2025-06-21T12:00:30Z", &error));
    build(&view->picture);
    assert_int_equal(overlay.traces.builds, builds + 2);
    es_view_close(view);
}

static void labels_keep_to_their_density_and_off_each_other(void **state) {
    static const int densities[] = {8, 18, 40};
    for (int i = 0; i < ES_COUNT(densities); i++) {
        build(observatory_of(ORION "--labels %d", densities[i]));
        assert_in_range(overlay.labels.count, 0.7 * densities[i], densities[i]);
        assert_true(label_of("Betelgeuse") && label_of("Rigel"));
        for (const es_label *a = overlay.labels.items; a < overlay.labels.items + overlay.labels.count; a++) {
            assert_true(a->x >= 0 && a->x + a->width <= 1280 && a->y > 0 && a->y < 720);
            for (const es_label *b = overlay.labels.items; b < a; b++)
                assert_true(a->x > b->x + b->width || b->x > a->x + a->width || fabs(a->y - b->y) > a->em_px);
        }
    }
    build(observatory_of(ORION "--labels 40 --time 2025-07-01T11:00Z"));
    assert_null(label_of("Rigel")); /* at noon */
}

static void minor_bodies_have_their_own_switch_and_never_crowd_out_planets(void **state) {
    for (int on = 0; on < 2; on++) {
        build(
            observatory_of(WHEN "--at Sun --elevation 80 --distance 9au --labels 18 --minor-bodies %d", on));
        assert_true(label_of("Sun") && label_of("Earth") && label_of("Mars") && label_of("Jupiter") &&
                    label_of("Ceres"));
        assert_int_equal(label_of("Vesta") != NULL, on);
        assert_null(label_of("Moon"));
    }
}

static void a_leader_ends_on_the_limb_and_a_hidden_moon_has_no_name(void **state) {
    /* Io is straight behind Jupiter from one side, and in transit from the other. */
    const es_observatory *jupiter = observatory_of(WHEN "--at Jupiter");
    const es_vec3 io = es_apply(
        es_observatory_axes(jupiter),
        es_body_state_from_parent(&jupiter->system, body_named("Io"), jupiter->settings.time).position_m);
    for (int behind = 0; behind < 2; behind++) {
        build(observatory_of(WHEN
                             "--at Jupiter --labels 40 --distance 30r --fov 10 --elevation 0 --azimuth %g",
                             es_longitude(io) / ES_DEGREE + 180 * behind));
        assert_int_equal(label_of("Io") == NULL, behind);
        const es_stroke leader = label_of("Jupiter")->leader;
        const double equator_px = tan(asin(1.0 / 30)) * scene.projection.y_per_radian,
                     pole_px = equator_px * 66854 / 71492;
        expect_near(hypot((leader.x - 640) / equator_px, (leader.y - 360) / pole_px), 1, 0.005);
    }
}

static void a_figure_joins_its_stars_and_stops_at_the_horizon(void **state) {
    build(observatory_of(ORION "--constellations on --labels 18"));
    assert_non_null(label_of("ORION"));
    const es_landmark first = label_of("Alnitak")->landmark, second = label_of("Alnilam")->landmark;
    expect_between(
        distance_to(&overlay.figures, (es_image_point){(first.x + second.x) / 2, (first.y + second.y) / 2}),
        0, 0.25);
    build(observatory_of(WHEN "--site 0,0,0 --pitch 0 --constellations lines --fov 100"));
    assert_true(overlay.figures.count > 30 && overlay.labels.count == 0);
    for (int i = 0; i < overlay.figures.count; i++)
        expect_between(fminf(overlay.figures.items[i].y, overlay.figures.items[i].end_y), 359.5, 2000);
}

static void expect_picked(es_view *view, double x, double y, const char *part) {
    expect_contains(es_view_pick(view, x, y, 10), part);
}

static void a_click_picks_what_is_seen(void **state) {
    es_view *view = open_view(ORION);
    expect_picked(view, 643, 357, "\"name\":\"Alnilam\",\"address\":\"g:milky-way/s:HIP26311\"");
    expect_ok(es_view_set_json(view, "{\"pitch\": -60}", &error));
    assert_string_equal(es_view_pick(view, 640, 360, 10), "null");
    expect_ok(es_view_set_json(view, "{\"at\": \"Saturn\", \"fill\": 0.5}", &error));
    expect_picked(view, 640 + 150, 360 + 50, "Saturn");
    expect_picked(view, 640 + 330, 360, "Saturn"); /* its rings */
    assert_string_equal(es_view_pick(view, NAN, 0, 10), "null");
    es_view_close(view);
}

static void overlays_are_drawn_last_and_are_neither_metered_nor_glaring(void **state) {
    const char *shot = "--time 2025-06-21T12:00Z --size 200x120 --at Moon --fill 0.3 --mode automatic "
                       "--noise off --glare 0.3";
    test_picture plain = take_picture("%s --view final", shot),
                 marked = take_picture("%s --view final --labels 8", shot);
    build(observatory_of("%s --labels 8", shot));
    const es_label *moon = label_of("Moon");
    int inked = 0;
    for (int y = 0; y < 120; y++)
        for (int x = 0; x < 200; x++) {
            const double change =
                picture_luminance(&marked, x, 119 - y) - picture_luminance(&plain, x, 119 - y);
            if (hypot(x - 100, y - 60) < 15) expect_near(change, 0, 0);
            inked += change > 0.3 && x >= moon->x && x <= moon->x + moon->width && y >= moon->y &&
                     y <= moon->y + moon->em_px;
        }
    assert_in_range(inked, 60, 200);
    release_picture(&plain);
    release_picture(&marked);
}

static void a_ridge_hides_the_stars_behind_it(void **state) {
    /* A low plain with a wall of 2,560 m that stands 10 km to the east, and so 14 degrees high. */
    static uint8_t heights[1201][1201][2];

    for (int row = 0; row < 1201; row++)
        for (int column = 0; column < 1201; column++) heights[row][column][0] = column < 722 ? 1 : 11;
    for (int minutes = 10; minutes <= 130; minutes += 120) {
        es_view *view = open_view("--site 27.5,86.5 --terrain measured --time 2025-01-01T%d:%02dZ --aim "
                                  "Rigel --selection none --size 200x100 --air off",
                                  11 + minutes / 60, minutes % 60);
        expect_ok(
            es_view_add_heights(view, "N27E086.hgt", (es_bytes){&heights[0][0][0], sizeof heights}, &error));
        const bool low = view->picture.settings.framing.ground.pitch < 14;
        assert_int_equal(low, minutes == 10);
        expect_picked(view, 100, 50, low ? "null" : "Rigel");
        es_view_close(view);
    }
}

static void what_is_projected_says_so(void **state) {
    build(observatory_of(WHEN "--at 'Altair II' --distance 30au --labels 40"));
    assert_non_null(label_of("Altair II (projected)"));
    assert_non_null(label_of("Altair"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(neowise_lies_on_its_own_trace_at_perihelion),
        cmocka_unit_test(a_moons_trace_closes_round_its_planet_and_trails_behind_it),
        cmocka_unit_test(a_planet_hides_the_far_side_of_a_trace_and_not_the_near),
        cmocka_unit_test(context_leaves_out_the_rubble),
        cmocka_unit_test(a_curve_keeps_to_its_budget),
        cmocka_unit_test(traces_are_kept_until_they_would_move_a_twentieth_of_a_pixel),
        cmocka_unit_test(labels_keep_to_their_density_and_off_each_other),
        cmocka_unit_test(minor_bodies_have_their_own_switch_and_never_crowd_out_planets),
        cmocka_unit_test(a_leader_ends_on_the_limb_and_a_hidden_moon_has_no_name),
        cmocka_unit_test(a_figure_joins_its_stars_and_stops_at_the_horizon),
        cmocka_unit_test(a_click_picks_what_is_seen),
        cmocka_unit_test(overlays_are_drawn_last_and_are_neither_metered_nor_glaring),
        cmocka_unit_test(a_ridge_hides_the_stars_behind_it),
        cmocka_unit_test(what_is_projected_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
