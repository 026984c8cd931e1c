#include "support/expect.h"

#include "base/random.h"
#include "base/units.h"
#include "camera/projection.h"

static const es_projection_kind kinds[] = {ES_RECTILINEAR, ES_FISHEYE, ES_EQUIRECT, ES_STEREOGRAPHIC};

static void pixels_round_trip_and_know_their_solid_angle(void **state) {
    es_random random = {.seed = 1};
    for (int trial = 0; trial < 600; trial++) {
        const es_projection lens = es_projection_of(kinds[trial % 3], 800, 400, 300);
        const double x = es_random_between(&random, 1, 799), y = es_random_between(&random, 1, 399);
        const es_vec3 ray = es_unproject(&lens, x, y);
        es_image_point point;
        assert_true(es_project(&lens, ray, &point));
        expect_near(point.x, x, 1e-8);
        expect_near(point.y, y, 1e-8);
        const es_vec3 across = es_sub(es_unproject(&lens, x + 1e-4, y), ray);
        const es_vec3 upward = es_sub(es_unproject(&lens, x, y + 1e-4), ray);
        expect_close(point.solid_angle, es_length(es_cross(across, upward)) * 1e8, 1e-3);
    }
}

static void a_tile_lies_within_its_cone(void **state) {
    es_random random = {.seed = 2};
    for (int trial = 0; trial < 600; trial++) {
        const es_projection tile =
            es_projection_tile(es_projection_of(kinds[trial % 3], 800, 400, 300), 500, 250, 200, 150);
        const es_cone cone = es_projection_cone(&tile, 0);
        const es_vec3 ray =
            es_unproject(&tile, es_random_between(&random, 0, 200), es_random_between(&random, 0, 150));
        expect_between(es_angle(ray, cone.axis), 0, cone.half_angle);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pixels_round_trip_and_know_their_solid_angle),
        cmocka_unit_test(a_tile_lies_within_its_cone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
