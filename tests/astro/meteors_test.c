/* Single meteors, against their showers' published rates and radiants. */
#include "astro/meteors/meteors.h"
#include "support/data.h"
#include "support/expect.h"
#include "support/picture.h"

#include <string.h>

#include "rig/observatory.h"

/* The peak of the Perseids of 2026, with the radiant about 60 degrees up. */
#define PEAK "--site 50,0 --time 2026-08-13T02:30Z"

typedef struct tally {
    es_vec3 up;
    int perseids, seen_by_eye, astray;
    double begins_sum_s;
} tally;

/* The IMO's radiant is at 48 and +58 degrees, and its speed 59 km/s. */
static void count(void *user, const es_meteor *meteor) {
    tally *t = user;
    if (!meteor->shower || !strstr(meteor->shower->name, "Perseid")) return;
    const es_vec3 peak_m = es_add_scaled(meteor->start_m, meteor->run_m, meteor->peak);
    t->perseids++;
    t->begins_sum_s += meteor->begins_s;
    t->astray += !(es_angle(es_scale(meteor->run_m, -1), es_direction(48 * ES_DEGREE, 58 * ES_DEGREE)) <
                   5 * ES_DEGREE) ||
                 !(fabs(meteor->speed_m_s - 59e3) < 2e3);
    t->seen_by_eye += meteor->absolute_vmag + 5 * log10(es_length(peak_m) / 100e3) < 3 &&
                      es_dot(es_unit(peak_m), t->up) > 0.3;
}

static tally tally_of(double from_s, double to_s) {
    const es_observatory *observatory = observatory_of(PEAK);
    const es_pose pose = es_observatory_pose(observatory, observatory->settings.time);
    es_showers showers;
    tally t = {.up = pose.observer.icrf_to_horizon.row[2]};
    expect_ok(es_showers_open(test_pack(), &showers, &error));
    es_meteors_visit(&showers, &(es_meteor_query){&pose.observer, 0, from_s, to_s, 4, count, &t});
    return t;
}

/* One watcher, who sees about half of the sky, counts some 80 an hour, and half of them are brighter than 3.
 */
static void an_hour_has_its_rate_and_its_radiant(void **state) {
    const tally hour = tally_of(0, 3600);
    expect_between(hour.seen_by_eye, 40, 200);
    assert_int_equal(hour.astray, 0);
}

static void a_meteor_is_the_same_in_every_exposure(void **state) {
    const tally whole = tally_of(0, 600), first = tally_of(0, 305), second = tally_of(305, 600),
                between = tally_of(305, 305);
    assert_int_equal(first.perseids + second.perseids - between.perseids, whole.perseids);
    expect_close(first.begins_sum_s + second.begins_sum_s - between.begins_sum_s, whole.begins_sum_s, 1e-9);
}

static void a_picture_gathers_them_only_when_asked(void **state) {
#define FRAME                                                                                                \
    PEAK " --skyglow none --pitch 60 --fov 90 --size 96x96 --terrain off --starlight 0 --mode manual "       \
         "--shutter 2 "
    test_picture none = take_picture(FRAME "--meteors none"),
                 gathered = take_picture(FRAME "--meteors 30min");
    int lit = 0;
    for (int at = 0; at < 96 * 96; at++) {
        const double ratio =
            picture_luminance(&gathered, at % 96, at / 96) / picture_luminance(&none, at % 96, at / 96);
        expect_between(ratio, 0.999, 1e6);
        lit += ratio > 1.02;
    }
    expect_between(lit, 50, 96 * 48);
    release_picture(&none), release_picture(&gathered);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(an_hour_has_its_rate_and_its_radiant),
                                       cmocka_unit_test(a_meteor_is_the_same_in_every_exposure),
                                       cmocka_unit_test(a_picture_gathers_them_only_when_asked)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
