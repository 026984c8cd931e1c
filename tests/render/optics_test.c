/* The meter, glare, blurs and starbursts, each alone on made-up light. */
#include "support/expect.h"

#include "base/units.h"
#include "render/post/blur.h"
#include "render/post/glare.h"
#include "render/post/meter.h"
#include "render/post/starburst.h"
#include "settings/fields.h"
#include "support/light_table.h"

enum { MIDDLE = TABLE_SIDE / 2 };

static void show_point(light_table *table, int x, int y, double light) {
    light_table_fill(table, es_grey(0));
    light_table_set(table, x, y, light);
    light_table_upload(table);
}

static double metered(light_table *table) {
    es_meter_pass pass = {0};
    light_table_upload(table);
    assert_true(es_meter_pass_begin(&pass, &table->gpu, &table->light.colour, 1));
    es_gpu_wait();
    assert_true(es_meter_pass_arrived(&pass));
    assert_false(es_meter_pass_arrived(&pass));
    const double cd_m2 = es_meter_read(pass.samples, pass.count, 1);
    es_meter_pass_release(&pass);
    return cd_m2;
}

static void the_meter_reads_an_even_field_as_it_is(void **state) {
    for (int step = -6; step < 12; step++) {
        light_table_fill(*state, es_grey(pow(7, step)));
        expect_close(metered(*state), pow(7, step), 0.005);
    }
}

static void one_hot_pixel_cannot_set_the_exposure_and_a_small_disc_can(void **state) {
    light_table *table = *state;
    for (int sky = 0; sky < 2; sky++) {
        light_table_fill(table, es_grey(sky * 2e-4));
        const double dark = metered(table);
        light_table_set(table, MIDDLE + 2, MIDDLE + 2, 1e9); /* one of those that are sampled */
        expect_close(metered(table), dark, 1e-6);

        for (int y = -7; y <= 7; y++) /* 0.6% of the frame */
            for (int x = -7; x <= 7; x++)
                if (hypot(x, y) <= 7) light_table_set(table, 30 + x, 30 + y, 3000);
        expect_close(metered(table), 3000, 0.01);
    }
}

static light_moments glared(light_table *table, es_display_view shown, double share) {
    const es_projection whole = es_projection_of(ES_RECTILINEAR, TABLE_SIDE, TABLE_SIDE, 100);
    const es_glare_setup setup = {share, &whole, &(es_highlights){0}, NULL};
    es_glare glare = {0};
    es_display_setup display = light_table_plain();
    display.view = shown;
    display.glare_share = share;
    light_table_display(table, &display,
                        es_glare_draw(&glare, &table->gpu, &setup, &table->light.colour, NULL, 0, 0));
    return light_table_moments(table);
}

static void glare_moves_light_and_adds_none_at_any_level(void **state) {
    static const int PLACES[][2] = {{MIDDLE, MIDDLE}, {0, 0}, {TABLE_SIDE - 1, 3}, {2, TABLE_SIDE - 2}};
    for (int place = 0; place < ES_COUNT(PLACES); place++)
        for (int decade = -4; decade <= 8; decade += 6) {
            const double light = pow(10, decade);
            show_point(*state, PLACES[place][0], PLACES[place][1], light);
            const light_moments after = glared(*state, ES_DISPLAY_OPTICS, 0.2);
            expect_between(after.total / light, place ? 0.8 : 0.98, 1);
            expect_near(after.peak / light, 0.8, 0.01);
        }
}

static double light_within(const light_table *table, int x, int y, int radius_px) {
    double total = 0;
    for (int down = -radius_px; down <= radius_px; down++)
        for (int right = -radius_px; right <= radius_px; right++)
            if (hypot(right, down) <= radius_px) total += table->pixels[y + down][x + right][1];
    return total;
}

static void glare_does_not_flicker_on_a_moving_star(void **state) {
    light_moments first = {0};
    double first_core = 0;
    for (int step = 0; step < 16; step++) {
        show_point(*state, MIDDLE - 8 + step, MIDDLE, 1000);
        const light_moments halo = glared(*state, ES_DISPLAY_GLARE, 0.015);
        const double core = light_within(*state, MIDDLE - 8 + step, MIDDLE, 8);
        if (step == 0) {
            first = halo;
            first_core = core;
        }
        expect_close(halo.total, first.total, 0.002);
        expect_close(core, first_core, 0.08);
        expect_near(halo.x, MIDDLE - 8 + step, 0.8);
    }
}

static light_moments blurred(light_table *table, const es_lens *lens, double nearest_m) {
    const es_blur_plan plan = es_blur_plan_of(lens, TABLE_SIDE, nearest_m, ES_QUALITY_HIGH);
    es_blur blur = {0};
    es_blur_draw(&blur, &table->gpu, &plan, &table->light);
    light_table_download(table, &table->light);
    return light_table_moments(table);
}

static void a_defocused_point_has_the_thin_lens_diameter(void **state) {
    static const double FOCUS_M[] = {5, 3, 1.9, 1.2, 0.7, 0.45};
    for (int index = 0; index < ES_COUNT(FOCUS_M); index++) {
        const es_lens lens = {
            .focal_mm = 85, .gauge_mm = 24, .zoom = 1, .fstop = 1.4, .focus_m = FOCUS_M[index]};
        const double diameter_px = 85.0 * 85 / 1.4 / (FOCUS_M[index] * 1000 - 85) / 24 * TABLE_SIDE;
        show_point(*state, MIDDLE + index, MIDDLE, 1);
        const light_moments disc = blurred(*state, &lens, INFINITY);
        expect_close(disc.total, 1, 0.01);
        expect_close(sqrt(8 * disc.spread), diameter_px, 0.05);
        expect_close(sqrt(4 / ES_PI / disc.peak), diameter_px, 0.05); /* it is evenly lit */
    }
}

static void near_ground_blurs_while_the_stars_stay_sharp(void **state) {
    light_table *table = *state;
    const es_lens lens = {.focal_mm = 85, .gauge_mm = 24, .zoom = 1, .fstop = 1.4, .focus_m = INFINITY};
    light_table_fill(table, es_grey(0));
    for (int y = 0; y < MIDDLE; y++)
        for (int x = 0; x < TABLE_SIDE; x++) table->pixels[y][x][3] = 1; /* a metre away */
    light_table_set(table, MIDDLE, 40, 1);
    light_table_set(table, MIDDLE, 130, 1);
    light_table_upload(table);
    blurred(table, &lens, 1);
    expect_close(table->pixels[130][MIDDLE][1], 1, 1e-3);
    expect_close(sqrt(4 / ES_PI / table->pixels[40][MIDDLE][1]), 85.0 * 85 / 1.4 / 1000 / 24 * TABLE_SIDE,
                 0.05);
}

/* An Airy pattern's peak holds pi / (4 (lambda N)^2) of its light a unit area, and 91% lies inside its second
 * dark ring, which is where ours ends (Born and Wolf, as commonly published). */
static void the_airy_disc_grows_with_the_f_number(void **state) {
    for (int fstop = 16; fstop <= 128; fstop *= 2) {
        const es_lens lens = {
            .focal_mm = 2000, .gauge_mm = 0.4, .zoom = 1, .fstop = fstop, .focus_m = INFINITY};
        const double lambda_n_px = 0.55e-3 * fstop / 0.4 * TABLE_SIDE;
        show_point(*state, MIDDLE, MIDDLE, 1);
        const light_moments pattern = blurred(*state, &lens, INFINITY);
        expect_close(pattern.total, 1, 0.01);
        expect_close(sqrt(ES_PI / 4 / 0.91 / pattern.peak), lambda_n_px, 0.1);
    }
}

static void a_blur_too_small_to_see_is_not_planned(void **state) {
    const es_lens lens = es_settings_defaults().lens;
    const es_blur_plan plan = es_blur_plan_of(&lens, 1080, 4, ES_QUALITY_HIGH);
    assert_int_equal(es_blur_reach_px(&plan), 0);
}

static int peaks_round(const light_table *table, double radius_px) {
    int peaks = 0;
    bool lit_before = false;
    for (int step = 0; step <= 720; step++) {
        const double angle = step * ES_TAU / 720;
        const bool lit = table->pixels[lround(MIDDLE + radius_px * sin(angle))]
                                      [lround(MIDDLE + radius_px * cos(angle))][1] > 1e-3;
        peaks += step > 0 && lit && !lit_before;
        lit_before = lit;
    }
    return peaks;
}

static void blades_draw_their_spikes_with_the_source_s_own_light(void **state) {
    static es_starbursts bursts;
    light_table *table = *state;
    es_lens lens = es_settings_defaults().lens;
    lens.fstop = 16;
    for (int blades = 5; blades <= 8; blades++) {
        es_starbursts_begin(&bursts, &lens, blades, 1080);
        bursts.items[bursts.count++] =
            (es_starburst){MIDDLE + 0.5F, MIDDLE + 0.5F, 1.3F, 70, {1e5F, 1e5F, 1e5F}};
        show_point(table, MIDDLE, MIDDLE, 1e5);
        es_starbursts_draw(&bursts, &table->gpu, &table->light, 0, 0);
        light_table_download(table, &table->light);
        assert_int_equal(peaks_round(table, 50), blades % 2 ? 2 * blades : blades);
        expect_between(light_table_moments(table).total / 1e5, 0.99, 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_meter_reads_an_even_field_as_it_is),
        cmocka_unit_test(one_hot_pixel_cannot_set_the_exposure_and_a_small_disc_can),
        cmocka_unit_test(glare_moves_light_and_adds_none_at_any_level),
        cmocka_unit_test(glare_does_not_flicker_on_a_moving_star),
        cmocka_unit_test(a_defocused_point_has_the_thin_lens_diameter),
        cmocka_unit_test(near_ground_blurs_while_the_stars_stay_sharp),
        cmocka_unit_test(the_airy_disc_grows_with_the_f_number),
        cmocka_unit_test(a_blur_too_small_to_see_is_not_planned),
        cmocka_unit_test(blades_draw_their_spikes_with_the_source_s_own_light),
    };
    return cmocka_run_group_tests(tests, light_table_open, light_table_close);
}
