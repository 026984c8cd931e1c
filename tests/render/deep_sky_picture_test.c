/* The deep sky as it is drawn, against photometry. */
#include "support/expect.h"
#include "support/picture.h"

#include "base/units.h"
#include "base/vector.h"

enum { SIDE = 96 };

/* Of the light within a radius, over that of the frame's corner. The frame is four radii high. */
static double vmag_within(const char *name, double latitude_deg, const char *time, double radius_arcsec) {
    test_picture picture = take_picture(
        "--site %g,0 --time %s --air off --terrain off --aim '%s' --fov %g --size %dx%d --faintest 5",
        latitude_deg, time, name, 4 * radius_arcsec / 3600, SIDE, SIDE);
    double sum = 0;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            if (hypot(x + 0.5 - SIDE / 2.0, y + 0.5 - SIDE / 2.0) < SIDE / 4.0)
                sum += picture_luminance(&picture, x, y) - picture_luminance(&picture, 0, 0);
    release_picture(&picture);
    return es_vmag_of_lux(sum * es_square(4 * radius_arcsec * ES_ARCSEC / SIDE));
}

/* Half of the light is 0.75 magnitudes less than all of it. The figures are Harris's (2010) and the RC3's.
 * M87 has no picture. */
static void half_of_the_light_is_within_the_published_radius(void **state) {
    expect_near(vmag_within("M3", 28, "2026-04-17T00:00Z", 139), 6.19 + 0.75, 0.4);
    expect_near(vmag_within("M81", 69, "2026-02-17T00:00Z", 145), 6.94 + 0.75, 0.5);
    expect_near(vmag_within("M87", 12, "2026-03-19T00:00Z", 90), 8.63 + 0.75, 0.5);
}

static void cores_are_far_brighter_than_their_outskirts(void **state) {
    /* A tenth of the radius has a hundredth of the area, which an even glow would make 5 magnitudes. */
    expect_between(vmag_within("M31", 41, "2026-10-10T23:00Z", 100) -
                       vmag_within("M31", 41, "2026-10-10T23:00Z", 1000),
                   1.5, 3);
    expect_between(vmag_within("M42", -5, "2026-12-09T00:00Z", 200) -
                       vmag_within("M42", -5, "2026-12-09T00:00Z", 2000),
                   0, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(half_of_the_light_is_within_the_published_radius),
                                       cmocka_unit_test(cores_are_far_brighter_than_their_outskirts)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
