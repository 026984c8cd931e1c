/* The air on the CPU, against fine marches, photons and published measurements. */
#include <stdlib.h>

#include "atmosphere/eclipse.h"
#include "atmosphere/profile.h"
#include "atmosphere/radiance.h"
#include "base/random.h"
#include "earthshine/status.h"
#include "settings/fields.h"
#include "support/expect.h"
#include "support/photon_sky.h"

static const double ARCMIN = ES_DEGREE / 60;

/* With no tint and no vegetation its ground is grey, as the photons' is. */
static es_body world_of(es_air_kind air, double radius_m) {
    return (es_body){.air = air,
                     .radii_m = {radius_m, radius_m, radius_m},
                     .surface = ES_SURFACE_DESERT,
                     .geometric_albedo = 0.2};
}

static es_air air_of(es_body body, const es_environment *environment) {
    es_air air;
    assert_true(es_air_of(&body, environment, &air));
    return air;
}

static es_air earth_air(const es_environment *environment) {
    return air_of(world_of(ES_AIR_EARTH, 6371e3), environment);
}

static es_vec3 toward(double azimuth_deg, double altitude_deg) {
    return es_direction(azimuth_deg * ES_DEGREE, altitude_deg * ES_DEGREE);
}

static es_rgb scattered(const es_air_tables *tables, double height_m, es_vec3 ray, es_vec3 sun) {
    return es_spectrum_rgb(es_light_scattered(tables, height_m, ray.z, sun.z, es_dot(ray, sun), 0));
}

static void columns_match_a_fine_march(void **state) {
    (void)state;
    enum { STEPS = 4096 };
    const es_medium medium = earth_air(NULL).medium;
    es_random random = {.seed = 1};
    for (int trial = 0; trial < 60; trial++) {
        const double height_m = 30e3 * pow(es_random_between(&random, 0, 1), 3);
        const double cosine =
            es_mix(es_horizon_cos(&medium, height_m), 1, pow(es_random_between(&random, 0, 1), 4));
        const double length_m =
            es_half_chord(&medium, es_tangent_height(&medium, height_m, cosine), medium.top_m) -
            (medium.radius_m + height_m) * cosine;
        double depth = 0;
        for (int step = 0; step < STEPS; step++) {
            const es_vec3 point =
                es_add_scaled((es_vec3){0, 0, medium.radius_m + height_m}, es_direction(0, asin(cosine)),
                              length_m * (step + 0.5) / STEPS);
            depth +=
                es_optical_depth(&medium, es_density(&medium, es_length(point) - medium.radius_m)).band[3];
        }
        expect_close(es_optical_depth(&medium, es_columns_along(&medium, height_m, cosine)).band[3],
                     depth * length_m / STEPS, 0.005);
    }
}

static void every_table_mapping_has_its_inverse(void **state) {
    (void)state;
    const es_medium medium = earth_air(NULL).medium;
    const es_sun_scale scale = es_sun_scale_of(&medium);
    for (int step = 0; step <= 20; step++) {
        const double place = step / 20.0, height_m = es_height_at(&medium, place);
        expect_near(es_height_place(&medium, height_m), place, 1e-9);
        expect_near(es_beam_place(&medium, height_m, es_beam_cos_at(&medium, height_m, place)), place, 1e-7);
        expect_near(es_sun_place(&scale, es_sun_cos_at(&scale, place)), place, 1e-9);
    }
}

/* Bennett's (1982) formula, which is for 10 C: our refractivity is that of 15 C. */
static void refraction_follows_the_almanac(void **state) {
    (void)state;
    const es_air air = earth_air(NULL);
    const double altitudes[] = {0, 0.5, 1, 2, 5, 10, 20, 45};
    for (int i = 0; i < ES_COUNT(altitudes); i++) {
        const double h = altitudes[i], bennett = ARCMIN / tan((h + 7.31 / (h + 4.4)) * ES_DEGREE);
        const double drop = es_air_drop(&air, 0, h * ES_DEGREE);
        expect_close(drop, bennett * 283 / 288, 0.05);
        expect_near(es_air_lift(&air, 0, h * ES_DEGREE - drop), drop, 1e-8);
    }
    /* A Sun with its lower limb on the horizon is about 27 arcmin tall. */
    const double lower = -es_air_drop(&air, 0, 0), upper = lower + 32 * ARCMIN;
    expect_near((upper + es_air_lift(&air, 0, upper)) / ARCMIN, 27, 1);
    expect_near(es_air_lift(&air, 0, ES_PI / 2), 0, 1e-12);
}

/* ASTM G173 gives 97,140 of 133,100 lx at air mass 1.5. */
static void a_clear_day_dims_the_sun_as_measured(void **state) {
    (void)state;
    const es_air air = earth_air(NULL);
    expect_close(es_luminance(es_air_transmittance(&air, 0, 1 / 1.5)), 97140 / 133100.0, 0.03);
    const es_rgb setting = es_air_transmittance(&air, 0, 0);
    assert_true(setting.r > 5 * setting.g && setting.g >= setting.b);
}

static photon_view photon_earth(double height_m, es_vec3 ray, es_vec3 sun) {
    const es_body earth = world_of(ES_AIR_EARTH, 6371e3);
    return (photon_view){es_profile_of(&earth).is, 6371e3, height_m, ray, sun};
}

static void eight_bands_give_the_colour_of_a_whole_spectrum(void **state) {
    (void)state;
    const es_air air = earth_air(NULL);
    const double altitudes[] = {90, 30, 10, 3};
    for (int i = 0; i < ES_COUNT(altitudes); i++) {
        const photon_view view = photon_earth(0.01, toward(0, altitudes[i]), toward(0, 90));
        const es_rgb wanted = photon_transmittance(&view), got = es_air_transmittance(&air, 0, view.ray.z);
        const double tolerance = 0.02 * es_luminance(wanted);
        expect_near(got.r, wanted.r, tolerance);
        expect_near(got.g, wanted.g, tolerance);
        expect_near(got.b, wanted.b, tolerance);
    }
}

/* Three moments of diffuse light fall shortest toward the horizon and under a low Sun. */
static void the_sky_matches_photons(void **state) {
    (void)state;
    static const struct {
        double height_m, sun, azimuth, altitude, tolerance;
    } views[] = {{2, 50, 0, 90, 0.02},      {2, 50, 180, 20, 0.02}, {2, 50, 90, 3, 0.04},
                 {2, 10, 0, 30, 0.03},      {2, 10, 120, 15, 0.04}, {9e3, 30, 60, 5, 0.02},
                 {4e5, 40, 0, -18.9, 0.02}, {2, -3, 0, 30, 0.08}};
    es_environment straight = es_settings_defaults().environment;
    straight.air.refractivity = 0;
    const es_air air = earth_air(&straight);
    es_air_tables *tables = es_air_tables_create(&air);
    for (int i = 0; i < ES_COUNT(views); i++) {
        const photon_view view = photon_earth(views[i].height_m, toward(views[i].azimuth, views[i].altitude),
                                              toward(0, views[i].sun));
        const es_rgb wanted = photon_radiance(&view, 40000),
                     got = scattered(tables, view.height_m, view.ray, view.sun);
        expect_close(es_luminance(got), es_luminance(wanted), views[i].tolerance);
        expect_close(got.b / got.g, wanted.b / wanted.g, 3 * views[i].tolerance);
    }
    free(tables);
}

static void mars_sets_blue_in_a_butterscotch_sky(void **state) {
    (void)state;
    const es_air air = air_of(world_of(ES_AIR_MARS, 3390e3), NULL);
    es_air_tables *tables = es_air_tables_create(&air);
    const es_rgb glow = scattered(tables, 2, toward(0, 7), toward(0, 3));
    const es_rgb noon = scattered(tables, 2, toward(180, 20), toward(0, 60));
    assert_true(glow.b > 1.1 * glow.r);
    assert_true(noon.r > noon.g && noon.g > 1.3 * noon.b);
    free(tables);
}

/* Venera 9 to 14 found a few hundredths of the sunlight on the ground, and Huygens about a tenth. */
static void veiled_worlds_are_dim_and_orange_below(void **state) {
    (void)state;
    const es_body worlds[] = {world_of(ES_AIR_VENUS, 6052e3), world_of(ES_AIR_TITAN, 2575e3)};
    for (int i = 0; i < ES_COUNT(worlds); i++) {
        const es_air air = air_of(worlds[i], NULL);
        es_air_tables *tables = es_air_tables_create(&air);
        const es_rgb level = es_tabled_level(tables, 0, es_sun_column(tables, 0.8));
        expect_between(es_luminance(level), 0.01, 0.15);
        assert_true(level.r > 2 * level.b);
        expect_between(es_luminance(es_air_transmittance(&air, 0, 1)), 0, 1e-3);
        free(tables);
    }
}

static void a_projected_air_follows_pressure_and_temperature(void **state) {
    (void)state;
    es_body twin = world_of(ES_AIR_DERIVED, 6371e3);
    twin.surface = ES_SURFACE_TEMPERATE;
    twin.gm_m3_s2 = 3.986e14, twin.pressure_pa = 101325, twin.temperature_k = 288;
    const es_air_settings like_earth = es_profile_of(&twin).is;
    expect_close(like_earth.rayleigh, 0.097, 0.01);
    expect_close(like_earth.scale_height_m, 8430, 0.01); /* RT / Mg */
    twin.pressure_pa *= 2, twin.temperature_k *= 1.5;
    const es_air_settings thicker = es_profile_of(&twin).is;
    expect_close(thicker.rayleigh, 2 * like_earth.rayleigh, 1e-9);
    expect_close(thicker.scale_height_m, 1.5 * like_earth.scale_height_m, 1e-9);
    expect_close(thicker.refractivity, like_earth.refractivity * 2 / 1.5, 1e-9);
}

/* A hot giant's air is so deep that its twilight reaches the point opposite the star. */
static void the_deepest_air_has_finite_tables(void **state) {
    (void)state;
    for (int size = 0; size < 4; size++) {
        es_body giant = world_of(ES_AIR_DERIVED, 18725e3 + 1e6 * size);
        giant.surface = ES_SURFACE_GAS;
        giant.gm_m3_s2 = 4e15, giant.pressure_pa = 1e5, giant.temperature_k = 1500;
        const es_air air = air_of(giant, NULL);
        es_air_tables *tables = es_air_tables_create(&air);
        expect_between(es_luminance(scattered(tables, 0, toward(0, 20), toward(0, -89))), 0, 1e-6);
        expect_between(es_luminance(scattered(tables, 0, toward(0, 20), toward(180, 45))), 0.01, 0.5);
        free(tables);
    }
}

/* Koschmieder: 2% of the contrast is left at the visibility. */
static void fog_has_its_visibility_and_scales_with_its_density(void **state) {
    (void)state;
    es_environment foggy = es_settings_defaults().environment;
    for (int density = 1; density <= 2; density++) {
        foggy.fog = (es_fog){density, 500, 60, 0};
        const es_medium medium = earth_air(&foggy).medium;
        expect_close(exp(-500 * es_density(&medium, 0).of[ES_FOG]), pow(0.02, density), 0.001);
        expect_close(es_density(&medium, 60).of[ES_FOG], es_density(&medium, 0).of[ES_FOG] / exp(1), 1e-9);
    }
}

/* Air that only bends loses nothing: the shadow lacks just the light that the solid globe stops. */
static void a_clear_air_only_moves_light_into_the_shadow(void **state) {
    (void)state;
    es_environment lens = es_settings_defaults().environment;
    lens.air.rayleigh = lens.air.aerosol = lens.air.haze = lens.air.ozone_du = 0;
    const es_air air = earth_air(&lens);
    const es_umbra umbra = es_umbra_of(&air, 6371e3, 384e6, 0.00465);
    const double step_m = 5e3;
    double missing_m2 = 0;
    for (int ring = 0; ring < 2000; ring++)
        missing_m2 +=
            (1 - es_umbra_share(&umbra, (ring + 0.5) * step_m).g) * ES_TAU * (ring + 0.5) * step_m * step_m;
    expect_close(missing_m2, ES_PI * es_square(6371e3), 0.001);
    const es_umbra bare = es_umbra_of(NULL, 6371e3, 384e6, 0.00465);
    expect_near(es_umbra_share(&bare, 1000e3).g, 0, 0);
    expect_near(es_umbra_share(&bare, 9000e3).g, 1, 0);
}

/* Deep in a slab that absorbs nothing, over white ground, the light on a level is the incident light times
 * the escape function: 1.259 under the zenith and 0.871 at 60 degrees (van de Hulst 1980), at every
 * wavelength. */
static void air_that_absorbs_nothing_loses_nothing(void **state) {
    (void)state;
    static const struct {
        double rayleigh, aerosol, haze, fog;
    } depths[] = {{10, 0, 0, 0}, {0, 10, 0, 0}, {0, 0, 30, 0}, {0, 0, 0, 40}, {20, 10, 30, 0}};
    es_body earth = world_of(ES_AIR_EARTH, 6371e3);
    earth.surface = ES_SURFACE_TEMPERATE;
    for (int i = 0; i < ES_COUNT(depths); i++) {
        es_environment white = es_settings_defaults().environment;
        white.air.rayleigh = depths[i].rayleigh, white.air.aerosol = depths[i].aerosol;
        white.air.haze = depths[i].haze, white.fog.density = depths[i].fog;
        white.air.ozone_du = 0, white.air.aerosol_albedo = white.air.ground_albedo = 1;
        const es_air air = air_of(earth, &white);
        es_air_tables *tables = es_air_tables_create(&air);
        const es_rgb high = es_tabled_level(tables, 0, es_sun_column(tables, 1)),
                     low = es_tabled_level(tables, 0, es_sun_column(tables, 0.5));
        expect_close(high.g, 1.259, 0.04);
        expect_close(low.g, 0.5 * 0.871, 0.04);
        expect_close(high.b, high.r, 0.02);
        free(tables);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(columns_match_a_fine_march),
        cmocka_unit_test(every_table_mapping_has_its_inverse),
        cmocka_unit_test(refraction_follows_the_almanac),
        cmocka_unit_test(a_clear_day_dims_the_sun_as_measured),
        cmocka_unit_test(eight_bands_give_the_colour_of_a_whole_spectrum),
        cmocka_unit_test(the_sky_matches_photons),
        cmocka_unit_test(mars_sets_blue_in_a_butterscotch_sky),
        cmocka_unit_test(veiled_worlds_are_dim_and_orange_below),
        cmocka_unit_test(a_projected_air_follows_pressure_and_temperature),
        cmocka_unit_test(the_deepest_air_has_finite_tables),
        cmocka_unit_test(fog_has_its_visibility_and_scales_with_its_density),
        cmocka_unit_test(a_clear_air_only_moves_light_into_the_shadow),
        cmocka_unit_test(air_that_absorbs_nothing_loses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
