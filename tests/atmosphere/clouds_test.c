/* The volumetric clouds: their field on the CPU, and their light in pictures. */
#include <stdlib.h>
#include <string.h>

#include "api/view.h"
#include "atmosphere/clouds/layer.h"
#include "scene/cache.h"
#include "scene/scene_clouds.h"
#include "settings/fields.h"
#include "support/expect.h"
#include "support/picture.h"
#include "support/program.h"

#define PRAIRIE "--site 45,-100,600 --terrain off --time 2025-07-20T19:00Z "
#define SPHERE "--projection equirect --size 96x48 --sun.disc off "

static es_cloud_field field;

static es_cloud_layer layer_at(double east_m, double seconds, const es_cloud_settings *clouds) {
    const double radius_m = 6.371e6;
    return es_cloud_layer_at(clouds, radius_m, es_direction(east_m / radius_m, 0), 0, 0, seconds);
}

static void the_noise_tiles_without_a_seam(void **state) {
    (void)state;
    assert_true(es_cloud_field_shape(&field, 0, 0.4));
    enum { LAST = ES_DETAIL_SIDE - 1, MIDDLE = 20 };
    double across_edge = 0, inside = 0;
    for (int a = 0; a < ES_DETAIL_SIDE; a++)
        for (int b = 0; b < ES_DETAIL_SIDE; b++)
            for (int c = 0; c < 4; c++) {
                uint8_t(*d)[ES_DETAIL_SIDE][ES_DETAIL_SIDE][4] = field.noise.detail;
                across_edge += abs(d[a][b][0][c] - d[a][b][LAST][c]) + abs(d[a][0][b][c] - d[a][LAST][b][c]) +
                               abs(d[0][a][b][c] - d[LAST][a][b][c]);
                inside += 3 * abs(d[a][b][MIDDLE][c] - d[a][b][MIDDLE - 1][c]);
            }
    expect_close(across_edge, inside, 0.2);
    across_edge = inside = 0;
    for (int a = 0; a < ES_CLOUD_SIDE; a++) {
        float(*h)[ES_CLOUD_SIDE] = field.noise.heaps;
        across_edge += fabsf(h[a][0] - h[a][ES_CLOUD_SIDE - 1]) + fabsf(h[0][a] - h[ES_CLOUD_SIDE - 1][a]);
        inside += fabsf(h[a][64] - h[a][63]) + fabsf(h[64][a] - h[63][a]);
    }
    expect_close(across_edge, inside, 0.3);
}

static void coverage_is_the_share_of_the_ground_under_cloud(void **state) {
    (void)state;
    static const double COVERAGES[] = {0.1, 0.4, 0.8, 1};
    enum { SAMPLES = 1500 };
    const es_cloud_settings calm = es_settings_defaults().environment.clouds;
    for (int index = 0; index < ES_COUNT(COVERAGES); index++) {
        assert_true(es_cloud_field_shape(&field, 0, COVERAGES[index]));
        int covered = 0;
        for (int sample = 0; sample < SAMPLES; sample++) {
            es_cloud_layer layer = layer_at(0, 0, &calm);
            layer.eye.x = ES_CLOUD_SIDE * fmod(sample * 0.7548777, 1);
            layer.eye.y = ES_CLOUD_SIDE * fmod(sample * 0.5698403, 1);
            covered += es_cloud_transmittance(&field, &layer, (es_vec3){1, 0, 0}) < 0.5;
        }
        expect_near((double)covered / SAMPLES, COVERAGES[index], 0.06);
    }
}

static void the_wind_carries_them(void **state) {
    (void)state;
    es_cloud_settings clouds = es_settings_defaults().environment.clouds;
    clouds.coverage = 0.4;
    clouds.wind_m_s = 10;
    const es_cloud_layer here = layer_at(300, 8e8, &clouds), downwind = layer_at(1300, 8e8 + 100, &clouds);
    expect_near(es_length(es_sub(downwind.eye, here.eye)), 0, 1e-3);
    expect_close(es_cloud_drift_s(&clouds) * 10 * 64, here.voxel_m.x * ES_CLOUD_SIDE, 1e-9);
}

static void assert_same(test_picture a, test_picture b) {
    assert_memory_equal(a.rgba, b.rgba, sizeof(float) * 4 * a.width * a.height);
    release_picture(&b);
}

static void a_still_repeats_and_off_is_a_clear_sky(void **state) {
    (void)state;
    test_picture cloudy = take_picture(PRAIRIE SPHERE "--clouds 0.4");
    test_picture other = take_picture(PRAIRIE SPHERE "--clouds 0.4 --time 2025-07-20T19:00:20Z");
    assert_true(picture_total(&other) != picture_total(&cloudy));
    assert_same(cloudy, take_picture(PRAIRIE SPHERE "--clouds 0.4"));
    test_picture clear = take_picture(PRAIRIE SPHERE);
    assert_same(clear, take_picture(PRAIRIE SPHERE "--clouds 0.4 --clouds.quality off"));
    release_picture(&cloudy), release_picture(&clear), release_picture(&other);
}

static es_scene *scene_of(const es_observatory *observatory) {
    static es_scene scene;
    const es_settings *settings = &observatory->settings;
    const es_pose pose = es_observatory_pose(observatory, settings->time);
    const es_projection projection = es_settings_projection(settings);
    expect_ok(es_scene_build(&scene, &pose, &projection, &settings->environment, settings->quality, &error));
    return &scene;
}

/* With no GL context either: a call into GL would be a fault. */
static void no_clouds_allocate_nothing(void **state) {
    (void)state;
    static const char *const NONE[] = {"--clouds 0", "--clouds 1 --clouds.quality off",
                                       "--clouds 1 --air off", "--clouds 1 --height 400000"};
    for (int index = 0; index < ES_COUNT(NONE); index++) {
        static es_scene_cache cache;
        es_scene *scene = scene_of(observatory_of(PRAIRIE "%s", NONE[index]));
        expect_ok(es_scene_use_cache(scene, &cache, &error));
        assert_true(!cache.clouds && !scene->cloud_field);
    }
}

/* Lux on level ground from the upper half of a sphere. */
static double sky_lux(const test_picture *sphere) {
    double lux = 0;
    for (int y = 0; y < sphere->height / 2; y++)
        for (int x = 0; x < sphere->width; x++)
            lux += picture_luminance(sphere, x, y) * sin(ES_TAU * (y + 0.5) / sphere->height) / 2;
    return lux * ES_TAU / sphere->width * ES_PI / sphere->height;
}

static double row_mean(const test_picture *picture, int y) {
    double sum = 0;
    for (int x = 0; x < picture->width; x++) sum += picture_luminance(picture, x, y);
    return sum / picture->width;
}

/* Two streams take 7 to 27% of 100 klx through an optical depth of 120 to 24. Moon and Spencer's sky is three
 * times as bright overhead as at the horizon. */
static void an_overcast_is_grey_and_lights_the_ground_as_it_looks(void **state) {
    (void)state;
    test_picture clear = take_picture(PRAIRIE SPHERE), grey = take_picture(PRAIRIE SPHERE "--clouds 1");
    expect_between(sky_lux(&grey), 7e3, 27e3);
    expect_between(row_mean(&grey, 2) / row_mean(&grey, 22), 1.4, 3.5);
    const es_rgb zenith = picture_pixel(&grey, 0, 0);
    expect_between(zenith.b / zenith.r, 0.85, 1.25);
    const double clear_lux =
        json_number(ask_program("sky --site 45,-100,600 --time 2025-07-20T19:00Z"), "illuminance_lx");
    expect_close(row_mean(&grey, 46) / row_mean(&clear, 46), sky_lux(&grey) / clear_lux, 0.25);
    release_picture(&clear), release_picture(&grey);
}

/* A deck of optical depth 30 to 60 reflects three quarters of the light, and never more than all of it. */
static void a_deck_from_above_is_white_and_makes_no_light(void **state) {
    (void)state;
    test_picture deck = take_picture(PRAIRIE SPHERE "--clouds 1 --height 3600");
    const double clear_lux =
        json_number(ask_program("sky --site 45,-100,4200 --time 2025-07-20T19:00Z"), "illuminance_lx");
    expect_between(ES_PI * row_mean(&deck, 36) / clear_lux, 0.55, 0.98);
    release_picture(&deck);
}

/* The Sun's disc as drawn, the shadow underfoot and the glare's source must tell one story. */
static void the_sun_the_shadow_and_the_cpu_agree(void **state) {
    (void)state;
#define AT_THE_SUN "--aim Sun --fov 0.1 --size 4x4 "
#define UNDERFOOT "--pitch -90 --fov 0.1 --size 4x4 "
    assert_true(es_cloud_field_shape(&field, 0, 0.4));
    enum { WINDS = 120, PICTURED = 5 };
    int hidden = 0, in_sight = 0, disputed = 0;
    test_picture sunny = take_picture(PRAIRIE UNDERFOOT);
    for (int from = 0; from < 360; from += 360 / WINDS) {
        es_scene *scene = scene_of(observatory_of(PRAIRIE "--clouds 0.4 --clouds.wind_from %d", from));
        scene->cloud_field = &field;
        const double wanted =
            es_scene_past_clouds(scene, es_scene_bend(scene, scene->bodies[0].sight.apparent));
        /* Each wind has brought other clouds. The first few of each kind are photographed. */
        const bool behind = wanted < 0.5;
        if ((behind ? ++hidden : ++in_sight) > PICTURED) continue;
        test_picture sun = take_picture(PRAIRIE AT_THE_SUN "--clouds 0.4 --clouds.wind_from %d", from);
        test_picture ground = take_picture(PRAIRIE UNDERFOOT "--clouds 0.4 --clouds.wind_from %d", from);
        expect_near(picture_luminance(&sun, 2, 2) / 1.9e9, wanted, 0.2);
        const double lit = picture_total(&ground) / picture_total(&sunny);
        expect_between(lit, 0.1, 1.3);
        disputed += behind ? lit > 0.8 : lit < 0.6;
        release_picture(&sun), release_picture(&ground);
    }
    release_picture(&sunny);
    /* The Sun is high, so it is hidden about as often as the ground is covered: three binomial deviations. */
    expect_near((double)hidden / WINDS, 0.4, 3 * sqrt(0.4 * 0.6 / WINDS));
    expect_between(disputed, 0, 2);
}

/* They take the Moon's shadow, moonlight and a town's light from the same path as the ground does. */
static void they_follow_every_light(void **state) {
    (void)state;
    static const struct {
        const char *when;
        double low, high; /* lux */
    } CASES[] = {{"--site 32.78,-96.8,140 --time 2024-04-08T18:42:30Z", 0.1, 20},
                 {"--time 2025-01-14T06:30Z", 0.01, 0.1},
                 {"--time 2025-01-29T06:30Z --skyglow none", 1e-5, 6e-4},
                 {"--time 2025-01-29T06:30Z --bortle 9", 0.05, 2}};
    for (int index = 0; index < ES_COUNT(CASES); index++) {
        test_picture sky = take_picture(PRAIRIE SPHERE "--clouds 1 %s", CASES[index].when);
        expect_between(sky_lux(&sky), CASES[index].low, CASES[index].high);
        release_picture(&sky);
    }
}

/* From a valley, the mountain across it hides the clouds behind. From above, a deck hides the valley. */
static void they_stop_at_the_ground(void **state) {
    (void)state;
#define ALPS                                                                                                 \
    "--site 46.7,7.8 --time 2025-07-20T12:00Z --quality low --size 32x18 --clouds 1 --pitch -60 --fov 20 "
    test_picture under = take_picture(ALPS "--height 50 --clouds.base 0 --clouds.thickness 200");
    test_picture over = take_picture(ALPS "--height 3000 --clouds.base 2500 --clouds.thickness 1000");
    expect_between(picture_total(&over) / picture_total(&under), 3, 30);
    release_picture(&under), release_picture(&over);
}

static void every_height_and_quality_is_finite(void **state) {
    (void)state;
    static const double HEIGHTS_M[] = {1150, 1200, 1800, 3200, 3300, 12e3, 35e3};
    for (int index = 0; index < ES_COUNT(HEIGHTS_M); index++) {
        test_picture picture =
            take_picture(PRAIRIE SPHERE "--site 90,0,0 --clouds 0.5 --height %g --clouds.quality %s",
                         HEIGHTS_M[index], index < 4 ? "high" : "medium");
        for (int at = 0; at < 4 * picture.width * picture.height; at++)
            expect_between(picture.rgba[at], 0, 2e6);
        release_picture(&picture);
    }
    expect_refused("coverage", "render --clouds.coverage 1.1 -o %s", scratch_path("a.png"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_clouds_allocate_nothing),
        cmocka_unit_test(the_noise_tiles_without_a_seam),
        cmocka_unit_test(coverage_is_the_share_of_the_ground_under_cloud),
        cmocka_unit_test(the_wind_carries_them),
        cmocka_unit_test(a_still_repeats_and_off_is_a_clear_sky),
        cmocka_unit_test(an_overcast_is_grey_and_lights_the_ground_as_it_looks),
        cmocka_unit_test(a_deck_from_above_is_white_and_makes_no_light),
        cmocka_unit_test(the_sun_the_shadow_and_the_cpu_agree),
        cmocka_unit_test(they_follow_every_light),
        cmocka_unit_test(they_stop_at_the_ground),
        cmocka_unit_test(every_height_and_quality_is_finite)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
