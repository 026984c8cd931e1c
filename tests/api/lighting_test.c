/* The environment as light: the cube, `hdri`, `sky` and the examples. */
#include "earthshine/lighting.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <stb_image.h>

#include "base/json.h"
#include "base/units.h"
#include "daylight/light_cube.h"
#include "support/expect.h"
#include "support/picture.h"
#include "support/program.h"

#define LISBON "--site 38.7,-9.1,60 --terrain off --time 2025-09-21T"

static es_vec3 texel_direction(int side, int face, int x, int y) {
    return es_unit(es_unapply(es_cube_face_axes(face),
                              (es_vec3){(2 * x + 1.0) / side - 1, (2 * y + 1.0) / side - 1, 1}));
}

/* A lobe turns radiance of 1 + y into 1 + m y, where m is its mean cosine: 2/3 for the cosine itself. */
static double mean_cosine(double roughness) {
    const double alpha_squared = pow(roughness, 4);
    double sum = 0, total = 0;
    for (int step = 0; step < 20000; step++) {
        const double angle = (step + 0.5) / 20000 * ES_PI / 2, half_cos = cos(angle / 2);
        const double weight =
            cos(angle) * sin(angle) / es_square(half_cos * half_cos * (alpha_squared - 1) + 1);
        sum += weight * cos(angle), total += weight;
    }
    return sum / total;
}

static void each_level_is_filtered_by_its_lobe(void **state) {
    (void)state;
    enum { SIDE = 64 };
    es_light_cube cube;
    expect_ok(es_light_cube_open(&cube, SIDE, &error));
    for (int row = 0; row < ES_CUBE_FACES * SIDE; row++)
        for (int at = 0; at < 4 * SIDE; at++)
            es_light_cube_row(&cube, 0, row / SIDE, row % SIDE)[at] =
                (float)(1 + texel_direction(SIDE, row / SIDE, at / 4, row % SIDE).y);
    expect_close(es_light_cube_level_lux(&cube).g, ES_PI * 5 / 3, 1e-3);
    expect_ok(es_light_cube_filter(&cube, &error));
    expect_near(mean_cosine(1), 2.0 / 3, 1e-6);
    for (int level = 1; level < cube.levels; level++) {
        const int side = SIDE >> level;
        const double kept = mean_cosine(level / (cube.levels - 1.0));
        for (int row = 0; row < ES_CUBE_FACES * side; row++) {
            const int x = row * 7 % side;
            expect_near(es_light_cube_row(&cube, level, row / side, row % side)[4 * x + 1],
                        1 + kept * texel_direction(side, row / side, x, row % side).y, 0.015);
        }
    }
    es_light_cube_release(&cube);
}

static bool rebuilds(es_view *view, es_daylight *daylight) {
    es_lighting lighting = {.size = sizeof lighting};
    expect_ok(es_view_lighting(view, 16, 0, &lighting, daylight, &error));
    assert_true(lighting.cube && lighting.levels == 2);
    return lighting.rebuilt;
}

static void run_for(es_view *view, double seconds) {
    es_view_set_clock_rate(view, 1);
    es_view_advance(view, seconds);
}

static void the_cube_lasts_until_the_sun_or_the_clouds_have_moved(void **state) {
    (void)state;
    use_graphics();
    es_view *view = open_view(LISBON "10:00Z --quality high");
    es_daylight first = {.size = sizeof first}, later = first;
    assert_true(rebuilds(view, &first));
    expect_between(es_luminance(first.skylight_lx) / first.illuminance_lx, 0.08, 0.25); /* no disc in it */
    run_for(view, 30);
    es_view_drag(view, 200, 0);
    assert_false(rebuilds(view, &later));
    expect_close(es_angle(first.sun.direction, later.sun.direction), 30 * ES_TAU / ES_DAY_S, 0.01);
    run_for(view, 300);
    assert_true(rebuilds(view, &later));
    assert_int_equal(es_view_lighting(view, 48, 0, &(es_lighting){0}, &later, NULL), ES_BAD_INPUT);

    expect_ok(es_view_set_json(
        view, "{\"clouds.coverage\": 1, \"clouds.wind\": 40, \"clouds.quality\": \"low\"}", &error));
    assert_true(rebuilds(view, &later));
    expect_between(later.sun.lux, 0, 0.05 * first.sun.lux);
    expect_between(later.skylight_lx.b / later.skylight_lx.r, 0.7,
                   0.8 * first.skylight_lx.b / first.skylight_lx.r);
    assert_false(rebuilds(view, &later));
    run_for(view, 60);
    assert_true(rebuilds(view, &later));
    es_view_close(view);
}

static void a_views_transport_restores_its_clock_or_is_dropped(void **state) {
    (void)state;
    es_view *view = open_view("--at Mars --site -4.6,137.4,0 --terrain off --time 2015-04-15T10:00Z");
    es_transport *transport = es_view_transport(view);
    es_transport_state now = {.size = sizeof now};
    expect_ok(es_transport_jump(transport, ES_TO_SUNSET, &error));
    es_transport_read(transport, &now);
    expect_near(now.hour, 18, 0.25); /* by the sundial, near the equator */
    assert_true(es_transport_release(transport));
    expect_contains(es_view_get(view, "time"), "T10:00:00");

    expect_ok(es_transport_restart(transport, &error));
    expect_ok(es_view_set(view, "lens.focal", "50", &error));
    es_view_advance(view, 3);
    es_transport_read(transport, &now);
    assert_true(now.armed && now.hour == 3 && now.phase == ES_DAY_NIGHT);
    expect_ok(es_view_set(view, "air.aerosol", "1", &error));
    es_transport_read(transport, &now);
    assert_true(now.armed);
    expect_ok(es_view_set(view, "site", "10,20", &error));
    assert_false(es_transport_release(transport));
    expect_ok(es_view_set(view, "at", "Sun", &error));
    es_transport_read(transport, &now);
    assert_false(now.available);
    es_view_close(view);
}

static void a_skybox_empties_the_transport(void **state) {
    (void)state;
    es_view *view = open_view(LISBON "15:00Z");
    es_transport *transport = es_view_transport(view);
    es_transport_state now = {.size = sizeof now};
    const float rgb[4 * 2 * 3] = {1};
    expect_ok(es_transport_restart(transport, &error));
    expect_ok(es_view_set_skybox(view, 0, 4, 2, rgb, &error));
    es_transport_read(transport, &now);
    assert_false(now.available || now.armed || now.playing);
    expect_contains(now.reason, "skybox");
    assert_int_equal(es_transport_scrub(transport, 12, NULL), ES_BAD_INPUT);
    expect_ok(es_view_set(view, "skybox.source", "atmosphere", &error));
    es_transport_read(transport, &now);
    assert_true(now.available && !now.reason);
    es_view_close(view);
}

static double sun_x(const cJSON *light) {
    return cJSON_GetObjectItem(cJSON_GetObjectItem(light, "sun"), "direction")->child->valuedouble;
}

/* At noon on the equinox the Sun is due south, the latitude away from the zenith. At 90, south is -X. */
static void north_is_saved_and_turns_the_hosts_axes(void **state) {
    (void)state;
    const double south = -sin(38.7 * ES_DEGREE);
    es_view *view = open_view(LISBON "12:30Z --north 90");
    es_lighting cube = {.size = sizeof cube};
    es_daylight light = {.size = sizeof light};
    expect_ok(es_view_lighting(view, 16, 0, &cube, &light, &error));
    expect_near(light.sun.direction.x, south, 0.02);
    expect_ok(es_view_lighting(view, 16, 180, &cube, &light, &error));
    expect_near(light.sun.direction.x, -south, 0.02);

    const char *link = es_view_link(view), *path = scratch_path("turned.hdr");
    expect_near(sun_x(ask_program("sky --clear --picture %s", link)), south, 0.02);
    expect_near(sun_x(ask_program("hdri --picture %s --size 32x16 -o %s", link, path)), south, 0.02);
    expect_refused("--north auto", "hdri --picture %s --heading 10 -o %s", link, path);
    es_view_close(view);
}

/* Radiance files round down, by half a step of 1/256 to 1/128. */
static double level_lux_of(const char *path) {
    int width = 0, height = 0;
    float *rgb = stbi_loadf(path, &width, &height, NULL, 3);
    assert_non_null(rgb);
    double lux = 0;
    for (size_t pixel = 0; pixel < (size_t)width * height / 2; pixel++) {
        const size_t row = pixel / width;
        const es_rgb light = {rgb[3 * pixel], rgb[3 * pixel + 1], rgb[3 * pixel + 2]};
        lux += es_luminance(light) * sin(ES_TAU * ((double)row + 0.5) / height) / 2;
    }
    stbi_image_free(rgb);
    return lux * ES_TAU / width * ES_PI / height;
}

/* At noon the Sun is on the seam. */
static void an_hdri_holds_the_light_that_sky_prints(void **state) {
    (void)state;
    const char *const questions[][2] = {{"12:29:22Z", "--clear"}, {"19:00Z", "--clear"}, {"23:00Z", ""}};
    for (int i = 0; i < ES_COUNT(questions); i++) {
        const double lux = json_number(ask_program("sky " LISBON "%s %s", questions[i][0], questions[i][1]),
                                       "illuminance_lx");
        const char *path = scratch_path("sphere.hdr");
        assert_int_equal(
            run_program("hdri " LISBON "%s --size 512x256 -o %s", questions[i][0], path).exit_code, 0);
        expect_close(level_lux_of(path), lux, 0.02);
    }
}

static void a_sunless_hdri_and_its_lamp_add_up(void **state) {
    (void)state;
    const char *path = scratch_path("sunless.hdr");
    assert_int_equal(
        run_program("hdri " LISBON "15:00Z --heading 90 --sun off --scale game --size 128x64 -o %s", path)
            .exit_code,
        0);
    char *text = file_contents(scratch_path("sunless.json"), NULL);
    cJSON *notes = cJSON_Parse(text);
    const cJSON *sun = cJSON_GetObjectItem(notes, "sun");
    const double direct = json_number(sun, "lux") * sin(json_number(sun, "refracted_alt_deg") * ES_DEGREE);
    expect_close(level_lux_of(path) + direct * json_number(notes, "scale"), ES_PI, 0.01);
    expect_near(json_number(sun, "u"), 0.5 + (json_number(sun, "az_deg") - 90) / 360, 1e-6);
    assert_true(cJSON_IsFalse(cJSON_GetObjectItem(sun, "in_picture")));
    cJSON_Delete(notes);
    free(text);
}

static void a_cubes_faces_lie_as_opengl_has_them(void **state) {
    (void)state;
    const cJSON *notes = ask_program("hdri " LISBON "17:30Z --cube 16 -o %s", scratch_path("cube.hdr"));
    assert_int_equal(cJSON_GetArraySize(cJSON_GetObjectItem(notes, "files")), 2);
    assert_int_equal(access(scratch_path("cube.1.hdr"), R_OK), 0);
    int width = 0, height = 0, brightest = 0;
    float *rgb = stbi_loadf(scratch_path("cube.hdr"), &width, &height, NULL, 3);
    assert_true(rgb && width == 96 && height == 16);
    for (int at = 0; at < 3 * width * height; at += 3) brightest = rgb[at] > rgb[brightest] ? at : brightest;
    stbi_image_free(rgb);
    const cJSON *sun = cJSON_GetObjectItem(cJSON_GetObjectItem(notes, "sun"), "direction");
    const es_vec3 wanted = {cJSON_GetArrayItem(sun, 0)->valuedouble, cJSON_GetArrayItem(sun, 1)->valuedouble,
                            cJSON_GetArrayItem(sun, 2)->valuedouble};
    const int x = brightest / 3 % width;
    expect_between(es_angle(texel_direction(16, x / 16, x % 16, brightest / 3 / width), wanted), 0, 0.2);
}

static void bad_requests_leave_no_file(void **state) {
    (void)state;
    const char *path = scratch_path("refused.exr");
    expect_refused("air.aerosol", "hdri " LISBON "15:00Z --air.aerosol 11 -o %s", path);
    expect_refused("16384x8192", "hdri " LISBON "15:00Z --size 20000x10000 -o %s", path);
    expect_refused("scale", "hdri " LISBON "15:00Z --scale 0 -o %s", path);
    expect_refused("power of two", "hdri " LISBON "15:00Z --cube 100 -o %s", path);
    expect_refused(".exr", "hdri " LISBON "15:00Z -o %s.png", path);
    expect_refused("--site", "sky");
    const char *picture = scratch_file("mine.json", "{\"version\": 2, \"site\": \"0,0\"}");
    expect_refused("mine.json", "hdri --picture %s -o %s", picture, scratch_path("mine.exr"));
    assert_int_not_equal(access(path, F_OK), 0);
    assert_int_not_equal(access(scratch_path("refused.json"), F_OK), 0);
}

static void the_examples_run(void **state) {
    (void)state;
    program_run run = run_example("sun_colour", " ");
    assert_int_equal(run.exit_code, 0);
    expect_contains(run.out, "20:00  0.000 0.000 0.000  Dusk");
    run = run_example("street_lamps", "%s", scratch_path("dusk.ppm"));
    assert_int_equal(run.exit_code, 0);
    expect_contains(run.out, "lamps 0.00");
    expect_contains(run.out, "lamps 1.00");
    /* In the last frame the pavement under a lamp is warm, and far brighter than the sky. */
    int width = 0, height = 0;
    unsigned char *rgb = stbi_load(scratch_path("dusk.ppm"), &width, &height, NULL, 3);
    assert_non_null(rgb);
    const unsigned char *pavement = rgb + (size_t)3 * ((height - 5) * width + 60),
                        *sky = rgb + (size_t)3 * ((height - 190) * width + 320);
    assert_true(pavement[0] > pavement[2] + 20 && pavement[0] > 2 * sky[0]);
    stbi_image_free(rgb);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_level_is_filtered_by_its_lobe),
        cmocka_unit_test(the_cube_lasts_until_the_sun_or_the_clouds_have_moved),
        cmocka_unit_test(a_views_transport_restores_its_clock_or_is_dropped),
        cmocka_unit_test(a_skybox_empties_the_transport),
        cmocka_unit_test(north_is_saved_and_turns_the_hosts_axes),
        cmocka_unit_test(an_hdri_holds_the_light_that_sky_prints),
        cmocka_unit_test(a_sunless_hdri_and_its_lamp_add_up),
        cmocka_unit_test(a_cubes_faces_lie_as_opengl_has_them),
        cmocka_unit_test(bad_requests_leave_no_file),
        cmocka_unit_test(the_examples_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
