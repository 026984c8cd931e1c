#include "support/expect.h"

#include <stdlib.h>
#include <string.h>

#include <erfa.h>

#include "astro/catalogue/deep_sky_light.h"
#include "astro/catalogue/diffuse_sky.h"
#include "astro/catalogue/id.h"
#include "base/colour.h"
#include "base/units.h"
#include "base/vector.h"
#include "support/data.h"

static es_vec3 icrs(double right_ascension_deg, double declination_deg) {
    return es_direction(right_ascension_deg * ES_DEGREE, declination_deg * ES_DEGREE);
}

static es_vec3 galactic(double l_deg, double b_deg) {
    double right_ascension, declination;
    eraG2icrs(l_deg * ES_DEGREE, b_deg * ES_DEGREE, &right_ascension, &declination);
    return es_direction(right_ascension, declination);
}

/* The mean over a disc, in cd/m2. */
static es_rgb milky_way(int level, es_vec3 centre, double radius_deg) {
    static float row[2048][4];
    es_milky_way map;
    expect_ok(es_milky_way_open(test_pack(), level, &map, &error));
    es_rgb sum = {0};
    int count = 0;
    for (int y = 0; y < map.height; y++) {
        const double declination_deg = 90 - 180 * (y + 0.5) / map.height;
        if (fabs(declination_deg - es_latitude(centre) / ES_DEGREE) > radius_deg) continue;
        es_milky_way_rows(&map, y, 1, 1, row[0]);
        for (int x = 0; x < map.width; x++) {
            if (es_angle(icrs(360 * (x + 0.5) / map.width - 180, declination_deg), centre) >
                radius_deg * ES_DEGREE)
                continue;
            sum = es_rgb_add(sum, (es_rgb){row[x][0], row[x][1], row[x][2]});
            count++;
        }
    }
    return es_rgb_scale(sum, 1.0 / count);
}

static double star_glow(es_vec3 toward) {
    const es_star_glow *glow;
    expect_ok(es_star_glow_open(test_pack(), &glow, &error));
    const float *bands = glow->cd_m2[(int)((0.5 - es_latitude(toward) / ES_PI) * ES_STAR_GLOW_HEIGHT)]
                                    [(int)((0.5 + es_longitude(toward) / ES_TAU) * ES_STAR_GLOW_WIDTH)];
    return bands[0] + bands[1] + bands[2] + bands[3];
}

/* Leinert et al. 1998, in V per square arcsecond, without stars brighter than 6.5. */
static void the_map_and_the_faint_stars_add_up_to_what_pioneer_saw(void **state) {
    static const struct {
        double l_deg, b_deg, vmag;
    } rows[] = {{0, -4, 20.40},  {30, 0, 22.21},  {180, 0, 22.02},
                {290, 0, 20.67}, {90, 30, 23.13}, {90, 80, 23.91}};
    for (int index = 0; index < ES_COUNT(rows); index++) {
        const es_vec3 toward = galactic(rows[index].l_deg, rows[index].b_deg);
        const double cd_m2 = es_luminance(milky_way(2, toward, 1.3)) + star_glow(toward);
        expect_near(es_vmag_of_lux(cd_m2 * es_square(ES_ARCSEC)), rows[index].vmag, 0.3);
    }
}

/* Most of the Clouds' light is in their pictures. */
static void clouds_and_dark_nebulae_are_in_place(void **state) {
    const double large_cloud = milky_way(2, icrs(80.9, -69.8), 0.5).g,
                 small_cloud = milky_way(2, icrs(13.2, -72.8), 0.5).g;
    expect_between(large_cloud / milky_way(2, icrs(80.9, -76), 0.5).g, 1.5, 60);
    expect_between(small_cloud / milky_way(2, icrs(13.2, -69.5), 0.5).g, 1.5, 60);
    expect_between(milky_way(2, icrs(192.5, -62.5), 1).g / milky_way(2, icrs(203, -62.5), 1).g, 0.1,
                   0.7); /* Coalsack */
}

static void the_bulge_is_warm_and_every_level_agrees(void **state) {
    const es_rgb bulge = milky_way(2, galactic(0, -4), 4);
    expect_between(bulge.r / bulge.b, 1.4, 3);
    for (int level = 0; level < 2; level++)
        expect_close(milky_way(level, galactic(0, -4), 4).g, bulge.g, 0.03);
}

/* The light of a square of pixels in lux, and where its brightest part lies. */
static double picture_lux(const es_deep_sky_object *object, const uint8_t *pixels, int side, int stride,
                          es_light_coding coding, es_vec3 *core) {
    float linear[256];
    double sum = 0;
    es_light_coding_table(coding, linear);
    *core = (es_vec3){0};
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++) {
            const uint8_t *codes = pixels + 4 * (y * stride + x);
            const double light = es_luminance((es_rgb){linear[codes[0]], linear[codes[1]], linear[codes[2]]});
            const es_vec3 across = es_add_scaled(object->centre, object->right, (2.0 * x + 1) / side - 1);
            *core = es_add_scaled(*core, es_add_scaled(across, object->up, 1 - (2.0 * y + 1) / side),
                                  light * light * light);
            sum += light;
        }
    return sum * coding.white_cd_m2 * 4 * es_length(es_cross(object->right, object->up)) / (side * side);
}

static void deep_sky_pictures_have_their_published_place_and_light(void **state) {
    static const struct {
        const char *designation;
        double right_ascension_deg, declination_deg, vmag, within_arcmin;
    } known[] = {{"M 31", 10.685, 41.269, 3.44, 4},
                 {"NGC 5139", 201.697, -47.479, 3.68, 2},
                 {"M 42", 83.82, -5.39, 4, 9}};
    static uint8_t picture[1024 * 1024 * 4], atlas[ES_DEEP_SKY_ATLAS_SIDE][ES_DEEP_SKY_ATLAS_SIDE][4];
    es_deep_sky sky;
    expect_ok(es_deep_sky_open(test_pack(), &sky, &error));
    expect_ok(es_deep_sky_atlas(test_pack(), 0, atlas[0][0], &error));
    for (int row = 0; row < ES_COUNT(known); row++) {
        int index = 0;
        while (sky.objects[index].id != es_id_of_deep_sky(known[row].designation)) assert_true(++index < 32);
        const es_deep_sky_object *object = &sky.objects[index];
        expect_ok(es_deep_sky_picture(test_pack(), index, object->size, picture, &error));
        es_vec3 core;
        const double small_lux =
            picture_lux(object,
                        atlas[index / ES_ATLAS_COLUMNS * ES_DEEP_SKY_THUMBNAIL]
                             [index % ES_ATLAS_COLUMNS * ES_DEEP_SKY_THUMBNAIL],
                        ES_DEEP_SKY_THUMBNAIL, ES_DEEP_SKY_ATLAS_SIDE, object->thumbnail_coding, &core);
        const double lux =
            picture_lux(object, picture, (int)object->size, (int)object->size, object->coding, &core);
        expect_near(es_vmag_of_lux(lux), known[row].vmag, 0.15);
        expect_close(small_lux, lux, 0.05);
        expect_between(es_angle(core, icrs(known[row].right_ascension_deg, known[row].declination_deg)) /
                           ES_DEGREE * 60,
                       0, known[row].within_arcmin);
    }
}

static void andromeda_is_not_in_the_milky_way_as_well(void **state) {
    expect_between(milky_way(2, icrs(10.685, 41.269), 0.4).g / milky_way(2, icrs(13, 41.269), 0.4).g, 0.7,
                   1.5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_map_and_the_faint_stars_add_up_to_what_pioneer_saw),
        cmocka_unit_test(clouds_and_dark_nebulae_are_in_place),
        cmocka_unit_test(the_bulge_is_warm_and_every_level_agrees),
        cmocka_unit_test(deep_sky_pictures_have_their_published_place_and_light),
        cmocka_unit_test(andromeda_is_not_in_the_milky_way_as_well),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
