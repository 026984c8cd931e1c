/* The air as it is drawn: against the CPU's and the photons', at its edges, at night and in eclipses. */
#include <stdlib.h>

#include "atmosphere/profile.h"
#include "daylight/clear_sky.h"
#include "earthshine/status.h"
#include "scene/lighting.h"
#include "support/expect.h"
#include "support/photon_sky.h"
#include "support/picture.h"

/* Column 0 begins at north. */
#define SPHERE "--projection equirect --heading 180 --terrain off --quality high "
#define EQUATOR "--site 0,-30,0 --time 2023-03-21T"
#define DALLAS "--site 32.78,-96.80,140 --time 2024-04-08T"

static es_vec3 sphere_ray(const test_picture *sphere, int x, int y) {
    const es_vec3 ray =
        es_direction((x + 0.5) * ES_TAU / sphere->width, ES_PI / 2 - (y + 0.5) * ES_PI / sphere->height);
    return (es_vec3){ray.y, ray.x, ray.z};
}

static double level_lux(const test_picture *sphere) {
    double lux = 0;
    for (int y = 0; y < sphere->height / 2; y++) {
        const double up = sphere_ray(sphere, 0, y).z;
        for (int x = 0; x < sphere->width; x++)
            lux += picture_luminance(sphere, x, y) * up * sqrt(1 - up * up);
    }
    return lux * ES_TAU / sphere->width * ES_PI / sphere->height;
}

static double lux_of(test_picture sphere) {
    const double lux = level_lux(&sphere);
    release_picture(&sphere);
    return lux;
}

static double mean_of(test_picture picture) {
    const double mean = picture_total(&picture) / picture.width / picture.height;
    release_picture(&picture);
    return mean;
}

static void the_gpu_draws_the_cpus_sky(void **state) {
    (void)state;
    static const char *const skies[] = {EQUATOR "16:00Z",
                                        EQUATOR "19:55Z",
                                        EQUATOR "20:25Z",
                                        EQUATOR "18:00Z --height 9000",
                                        EQUATOR "14:00Z --air.haze 20 --air.rayleigh 5 --air.ground_albedo 1",
                                        EQUATOR "18:00Z --fog 0.5",
                                        "--at Mars --site -4.6,137.4,0 --time 2015-04-15T15:00Z"};
    es_clear_sky *clear = calloc(1, sizeof *clear);
    for (int i = 0; i < ES_COUNT(skies); i++) {
        test_picture sphere =
            take_picture(SPHERE "--size 72x36 --sun.disc off --moon.disc off --starlight 0 %s", skies[i]);
        expect_ok(es_clear_sky_update(clear, observatory_of(SPHERE "%s", skies[i]), &error));
        const es_vec3 sun = es_clear_sky_daylight(clear, 0).sun.direction;
        for (int pixel = 0; pixel < 72 * 18; pixel += 5) {
            const es_vec3 ray = sphere_ray(&sphere, pixel % 72, pixel / 72);
            if (es_angle(ray, es_unapply(es_host_axes(0), sun)) < 0.1)
                continue; /* the zodiacal light's core */
            const es_rgb drawn = picture_pixel(&sphere, pixel % 72, pixel / 72),
                         wanted = es_clear_sky_radiance(clear, ray);
            expect_close(es_luminance(drawn), es_luminance(wanted), 0.02);
            expect_near(drawn.b, wanted.b, 0.02 * fmax(wanted.b, wanted.g));
        }
        release_picture(&sphere);
    }
    es_clear_sky_release(clear);
    free(clear);
}

static void the_gpu_draws_the_photons_sky(void **state) {
    (void)state;
    const char *fields = SPHERE EQUATOR "17:00Z --size 72x36 --air.refractivity 0 --air.ground_albedo 0";
    test_picture sphere = take_picture("%s", fields);
    es_clear_sky *clear = calloc(1, sizeof *clear);
    expect_ok(es_clear_sky_place(clear, observatory_of("%s", fields), &error));
    const es_sky_light sun = es_direct_light(&clear->scene, 0).sun;
    photon_view view = {es_profile_of(clear->scene.home->body).is, 6371e3, 2,
                        .sun = es_unapply(es_host_axes(0), sun.direction)};
    view.air.ground_albedo = 0;
    for (int y = 3; y < 18; y += 6) {
        view.ray = sphere_ray(&sphere, 2 * y, y);
        const es_rgb wanted = es_rgb_mul(photon_radiance(&view, 30000), clear->scene.home->star.lux);
        expect_close(picture_luminance(&sphere, 2 * y, y), es_luminance(wanted), y < 12 ? 0.02 : 0.04);
    }
    release_picture(&sphere);
    es_clear_sky_release(clear);
    free(clear);
}

static void expect_alike(test_picture a, test_picture b, int rows, double share) {
    for (int y = 0; y < rows; y++)
        for (int x = 0; x < a.width; x++)
            expect_close(picture_luminance(&a, x, y), picture_luminance(&b, x, y), share);
    release_picture(&a);
    release_picture(&b);
}

static void looking_straight_up_is_nothing_special(void **state) {
    (void)state;
    const char *fields = EQUATOR "18:00Z --terrain off --size 33x33 --pitch";
    expect_alike(take_picture("%s 90", fields), take_picture("%s 89.999", fields), 33, 1e-3);
}

static void the_sun_overhead_gives_the_sky_of_a_second_before(void **state) {
    (void)state;
    es_clear_sky *clear = calloc(1, sizeof *clear);
    expect_ok(es_clear_sky_place(clear, observatory_of(SPHERE EQUATOR "14:00Z"), &error));
    const es_vec3 sun = clear->scene.home->star.direction;
    const double latitude = es_latitude(sun) / ES_DEGREE, longitude = es_longitude(sun) / ES_DEGREE;
    es_clear_sky_release(clear);
    free(clear);
#define OVERHEAD SPHERE "--size 72x36 --site %.12f,%.12f,0 --time 2023-03-21T"
    expect_alike(take_picture(OVERHEAD "14:00:00Z --sun.disc off", latitude, longitude),
                 take_picture(OVERHEAD "13:59:59Z --sun.disc off", latitude, longitude), 18, 0.01);
    /* Brown (1952) has 124,000 lx, within a quarter. */
    expect_close(lux_of(take_picture(OVERHEAD "14:00:00Z --size 360x180", latitude, longitude)), 124000, 0.1);
}

static void the_sun_keeps_its_glare_on_half_floats(void **state) {
    (void)state;
    const char *fields = EQUATOR "18:00Z --terrain off --aim Sun --size 96x64 --mode manual --view glare";
    const double wanted = mean_of(take_picture("%s", fields));
    test_picture half = take_picture("%s --display.half_float on", fields);
    for (int at = 0; at < 4 * half.width * half.height; at++) assert_true(isfinite(half.rgba[at]));
    expect_close(mean_of(half), wanted, 0.02);
}

/* Down the middle of a picture of the horizon, no row outshines both of its neighbours. */
static double horizon_at(double ground_m, double height_m) {
    test_picture view = take_picture("--site 25,25,%g --height %g --time 2023-03-21T09:00Z --heading 0 "
                                     "--terrain off --size 3x96 --fov 6",
                                     ground_m, height_m);
    for (int y = 1; y + 1 < view.height && height_m < 1000; y++) {
        const double brighter = fmax(picture_luminance(&view, 1, y - 1), picture_luminance(&view, 1, y + 1));
        expect_between(picture_luminance(&view, 1, y), 100, 1.02 * brighter);
    }
    return mean_of(view);
}

static void there_is_no_step_under_the_datum_or_above_the_air(void **state) {
    (void)state;
    expect_close(horizon_at(-430, 2), horizon_at(-400, 2), 0.01);
    expect_close(horizon_at(-5, 2), horizon_at(5, 2), 0.03);
    expect_close(horizon_at(0, 99900), horizon_at(0, 100100), 0.005);
    expect_close(horizon_at(0, 119900), horizon_at(0, 120100), 0.005); /* the top of the air */
    expect_close(horizon_at(0, 400e3), horizon_at(0, 401e3), 0.005);
    expect_close(horizon_at(0, 3185e3), horizon_at(0, 3200e3), 0.02); /* where the arms meet */
    expect_between(horizon_at(0, 36000e3), 100, 30000);
}

static void an_eclipse_begins_smoothly_and_ends_in_twilight(void **state) {
    (void)state;
    const double before = lux_of(take_picture(SPHERE DALLAS "17:23:05Z --size 360x180"));
    expect_close(lux_of(take_picture(SPHERE DALLAS "17:23:35Z --size 360x180")), before, 0.01);
    /* Light meters under the shadow read a few lux. */
    test_picture total = take_picture(SPHERE DALLAS "18:42:30Z --size 360x180");
    expect_between(level_lux(&total), 1, 15);
    const es_rgb zenith = picture_pixel(&total, 0, 0);
    assert_true(zenith.b > 2 * zenith.r);
    for (int x = 0; x < 360; x += 45) {
        const es_rgb low = picture_pixel(&total, x, 88);
        assert_true(low.r > 2 * low.b && es_luminance(low) > 10 * es_luminance(zenith));
    }
    release_picture(&total);
}

/* The corona gives about half as much light as the full Moon. */
static void the_corona_rings_a_black_moon(void **state) {
    (void)state;
    test_picture sun = take_picture(DALLAS "18:42:30Z --terrain off --aim Sun --fov 3 --size 96x96");
    expect_between(picture_luminance(&sun, 48, 48), 0.1, 2);
    expect_between(mean_of(sun) * es_square(3 * ES_DEGREE), 0.04, 0.25);
}

/* Observers put this Moon near V = -2, some 20,000 times fainter than when full. */
static void the_eclipsed_moon_is_copper_as_a_disc_and_as_a_point(void **state) {
    (void)state;
    const char *fields = "--site 2.7,-102.2,0 --time 2025-03-14T06:59Z --terrain off --aim Moon";
    test_picture disc = take_picture("%s --fov 0.8 --size 48x48", fields);
    const es_rgb middle = picture_pixel(&disc, 24, 24);
    assert_true(middle.r > 2 * middle.g && middle.g > 2 * middle.b);
    const double lux = (mean_of(disc) - 3e-4) * es_square(0.8 * ES_DEGREE);
    expect_between(es_vmag_of_lux(lux), -3.5, -0.5);
    es_clear_sky *clear = calloc(1, sizeof *clear);
    expect_ok(es_clear_sky_place(clear, observatory_of("%s", fields), &error));
    expect_close(es_direct_light(&clear->scene, 0).moon.lux, lux, 0.25);
    es_clear_sky_release(clear);
    free(clear);
}

/* The ring is all that lights the Moon, so its light must be what the ground there gets. */
static void the_ring_round_the_earth_lights_the_eclipsed_moon(void **state) {
    (void)state;
    const char *fields =
        "--at Moon --site -20,0,0 --time 2025-03-14T06:59Z --terrain off --aim Earth --fov 2.4";
    const double lux = mean_of(take_picture("%s --size 64x64", fields)) * es_square(2.4 * ES_DEGREE);
    es_clear_sky *clear = calloc(1, sizeof *clear);
    expect_ok(es_clear_sky_place(clear, observatory_of("%s", fields), &error));
    const es_scene_body *moon = clear->scene.home;
    const es_umbra umbra = es_scene_umbra(&clear->scene, &moon->occluders[0], &moon->star);
    const double apart_m =
        es_length(es_cross(es_sub(moon->occluders[0].centre_m, moon->eye_m), moon->star.direction));
    expect_close(lux, es_luminance(es_rgb_mul(moon->star.lux, es_umbra_share(&umbra, apart_m))), 0.3);
    es_clear_sky_release(clear);
    free(clear);
}

static double zodiacal_s10(const char *aim) {
    const char *fields =
        "--at Earth --distance 0.01au --time 2025-03-20T09:00Z --size 3x3 --fov 1 --starlight 0";
    const double cd_m2 = mean_of(take_picture("%s %s", fields, aim));
    return cd_m2 / (es_lux_of_vmag(10) / es_square(ES_DEGREE));
}

/* Leinert et al. (1998) give 60 S10 at the ecliptic's pole. */
static void the_zodiacal_light_has_its_measured_brightness(void **state) {
    (void)state;
    expect_near(zodiacal_s10("--azimuth 0 --aim 'NGC 6543'"), 60, 4);
    expect_between(zodiacal_s10("--azimuth 0 --aim 'HIP 57757'"), 150, 200); /* in the gegenschein */
}

static double milky_way_contrast(const char *pollution) {
    const char *fields =
        "--site 19.82,-155.47,0 --time 2025-06-26T10:00Z --terrain off --size 16x16 --fov 6 --aim M8";
    return mean_of(take_picture("%s %s", fields, pollution)) /
           mean_of(take_picture("%s %s --starlight 0", fields, pollution));
}

static void a_city_washes_out_the_milky_way(void **state) {
    (void)state;
    expect_between(milky_way_contrast("--bortle 1"), 1.8, 6);
    expect_between(milky_way_contrast("--bortle 8"), 1, 1.12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_gpu_draws_the_cpus_sky),
        cmocka_unit_test(the_gpu_draws_the_photons_sky),
        cmocka_unit_test(looking_straight_up_is_nothing_special),
        cmocka_unit_test(the_sun_overhead_gives_the_sky_of_a_second_before),
        cmocka_unit_test(there_is_no_step_under_the_datum_or_above_the_air),
        cmocka_unit_test(an_eclipse_begins_smoothly_and_ends_in_twilight),
        cmocka_unit_test(the_corona_rings_a_black_moon),
        cmocka_unit_test(the_eclipsed_moon_is_copper_as_a_disc_and_as_a_point),
        cmocka_unit_test(the_ring_round_the_earth_lights_the_eclipsed_moon),
        cmocka_unit_test(the_zodiacal_light_has_its_measured_brightness),
        cmocka_unit_test(a_city_washes_out_the_milky_way),
        cmocka_unit_test(the_sun_keeps_its_glare_on_half_floats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
