/* The sensor, the tone curves, the encoding and the debug views, on made-up light. */
#include "support/expect.h"

#include <stdlib.h>
#include <string.h>

#include "camera/cube.h"
#include "camera/sensor.h"
#include "support/light_table.h"

static es_display_setup final_with(es_curve curve) {
    es_display_setup setup = light_table_plain();
    setup.view = ES_DISPLAY_FINAL;
    setup.policy.curve = curve;
    return setup;
}

static es_rgb shown(light_table *table, const es_display_setup *setup, es_rgb light) {
    light_table_fill(table, light);
    light_table_upload(table);
    light_table_display(table, setup, NULL);
    return (es_rgb){table->pixels[0][0][0], table->pixels[0][0][1], table->pixels[0][0][2]};
}

static void noise_variance_grows_as_photon_counting_predicts(void **state) {
    es_display_setup setup = final_with(ES_CURVE_LINEAR);
    const double white = 4000;
    setup.noise = es_sensor_noise(&(es_sensor){.read_noise = 2}, white, 1, 1);
    for (int electrons = 25; electrons < 3000; electrons *= 3) {
        setup.seed = 2 * electrons;
        shown(*state, &setup, es_grey(electrons / white));
        const light_moments grain = light_table_moments(*state);
        expect_close(grain.mean * white, electrons, 0.01);
        expect_close(grain.variance * es_square(white), electrons + 2 * 2, 0.04);
    }
    const double first = shown(*state, &setup, es_grey(0.1)).g;
    expect_near(shown(*state, &setup, es_grey(0.1)).g, first, 0);
    setup.seed += 2;
    expect_between(fabs(shown(*state, &setup, es_grey(0.1)).g - first), 1e-6, 0.1);
}

static void every_curve_rises_from_black_to_the_display_s_peak(void **state) {
    light_table *table = *state;
    for (es_curve curve = ES_CURVE_ENHANCED; curve <= ES_CURVE_LINEAR; curve++)
        for (int headroom = 1; headroom <= 4; headroom += 3) {
            es_display_setup setup = final_with(curve);
            setup.policy.headroom = headroom;
            light_table_fill(table, es_grey(0));
            for (int x = 1; x < TABLE_SIDE; x++) light_table_set(table, x, 0, exp2(x / 3.0 - 12));
            light_table_upload(table);
            light_table_display(table, &setup, NULL);
            expect_near(table->pixels[0][0][1], 0, 1e-7);
            for (int x = 1; x < TABLE_SIDE; x++)
                expect_between(table->pixels[0][x][1], table->pixels[0][x - 1][1] - 1e-6, headroom + 1e-5);
            expect_close(table->pixels[0][TABLE_SIDE - 1][1], headroom, 1e-3);
        }
}

static void the_neutral_look_keeps_hue_and_rolls_to_white(void **state) {
    const es_display_setup setup = final_with(ES_CURVE_NEUTRAL);
    const es_rgb orange = {1, 0.4, 0.1};
    expect_close(shown(*state, &setup, es_rgb_scale(orange, 0.5)).g, 0.2, 1e-5);
    for (int stops = 0; stops < 8; stops++) {
        const es_rgb colour = shown(*state, &setup, es_rgb_scale(orange, exp2(stops)));
        expect_close((colour.g - colour.b) / (colour.r - colour.b), 1.0 / 3, 1e-3);
    }
    expect_between(shown(*state, &setup, es_rgb_scale(orange, 1000)).b, 0.99, 1);
}

static void eight_bits_are_dithered_about_the_srgb_code(void **state) {
    es_display_setup setup = final_with(ES_CURVE_LINEAR);
    setup.samples = ES_SAMPLES_8;
    for (int step = 0; step < 20; step++) {
        const double code = 0.3 + 13.13 * step;
        shown(*state, &setup, es_grey(es_srgb_decode(code / 255)));
        expect_near(light_table_moments(*state).mean, code, 0.2);
    }
    for (int white = 0; white < 2; white++) {
        shown(*state, &setup, es_grey(white));
        expect_near(light_table_moments(*state).mean, 255 * white, 0);
    }
}

/* CSS Color 4 gives sRGB's red as color(display-p3 0.9175 0.2003 0.1386), as commonly published. */
static void display_p3_shows_the_same_colour(void **state) {
    es_display_setup setup = final_with(ES_CURVE_LINEAR);
    setup.policy.gamut = ES_GAMUT_P3;
    setup.samples = ES_SAMPLES_16;
    const es_rgb red = shown(*state, &setup, (es_rgb){1, 0, 0});
    expect_near(red.r, 0.9175, 2e-4);
    expect_near(red.g, 0.2003, 2e-4);
    expect_near(red.b, 0.1386, 2e-4);
}

static void a_cube_maps_the_neutral_look_s_codes(void **state) {
    static const char SWAP[] = "LUT_3D_SIZE 2\n0 0 0\n0 0 1\n0 1 0\n0 1 1\n1 0 0\n1 0 1\n1 1 0\n1 1 1\n";
    es_cube *cube = NULL;
    expect_ok(es_cube_parse("swap", SWAP, strlen(SWAP), &cube, &error));
    es_display_setup setup = final_with(ES_CURVE_ACES);
    setup.policy.cube = cube;
    const es_rgb swapped = shown(*state, &setup, (es_rgb){0.5, 0.2, 0.05});
    expect_close(swapped.r, 0.05, 0.02);
    expect_close(swapped.g, 0.2, 0.02);
    expect_close(swapped.b, 0.5, 0.02);
    free(cube);
}

static void the_debug_views_mark_clipping_and_stops(void **state) {
    es_display_setup setup = light_table_plain();
    setup.view = ES_DISPLAY_CLIPPING;
    const es_rgb over = shown(*state, &setup, (es_rgb){0, 0, 1.01}),
                 under = shown(*state, &setup, es_grey(0.99));
    expect_near(over.r - over.g, 1, 0);
    expect_near(under.r - under.g, 0, 0);

    setup.view = ES_DISPLAY_STOPS;
    es_rgb before = es_grey(-1);
    for (int stop = -9; stop <= 5; stop++) {
        const es_rgb low = shown(*state, &setup, es_grey(0.18 * exp2(stop - 0.45)));
        const es_rgb high = shown(*state, &setup, es_grey(0.18 * exp2(stop + 0.45)));
        assert_memory_equal(&low, &high, sizeof low);
        expect_between(fabs(low.r - before.r) + fabs(low.g - before.g) + fabs(low.b - before.b), 0.05, 3);
        before = low;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(noise_variance_grows_as_photon_counting_predicts),
        cmocka_unit_test(every_curve_rises_from_black_to_the_display_s_peak),
        cmocka_unit_test(the_neutral_look_keeps_hue_and_rolls_to_white),
        cmocka_unit_test(eight_bits_are_dithered_about_the_srgb_code),
        cmocka_unit_test(display_p3_shows_the_same_colour),
        cmocka_unit_test(a_cube_maps_the_neutral_look_s_codes),
        cmocka_unit_test(the_debug_views_mark_clipping_and_stops),
    };
    return cmocka_run_group_tests(tests, light_table_open, light_table_close);
}
