/* What towns do to the night: their domes, their light on clouds, and their lamps. */
#include "support/data.h"
#include "support/expect.h"
#include "support/picture.h"
#include "support/program.h"

#include <stdlib.h>

#include "places/lamps.h"

#define MOONLESS "--time 2027-01-07T23:30Z --starlight 0 --quality medium "
/* 45 km south of Paris. */
#define NEAR_PARIS MOONLESS "--site 48.45,2.35 --terrain off --size 16x16 --fov 4 "

static double mean_of(const char *fields) {
    test_picture picture = take_picture("%s", fields);
    const double mean = picture_total(&picture) / (picture.width * picture.height);
    release_picture(&picture);
    return mean;
}

/* Falchi and others (2016) map central London at about 17.5, and the Atacama as natural. */
static void a_site_has_its_own_sky(void **state) {
    expect_near(json_number(ask_program("site London"), "skyglow_mag_arcsec2"), 17.5, 0.7);
    expect_between(json_number(ask_program("site -24.6,-70.4"), "skyglow_mag_arcsec2"), 21.5, 22);
    expect_between(json_number(ask_program("site London --time 1850-01-01"), "skyglow_mag_arcsec2"), 21.5,
                   22);
    expect_near(json_number(ask_program("site London --skyglow 20"), "skyglow_mag_arcsec2"), 20, 0.05);
    expect_between(json_number(ask_program("site London --bortle 2"), "skyglow_mag_arcsec2"), 21.4, 22);
}

static void a_dome_stands_toward_its_town_and_lights_the_clouds(void **state) {
    const double toward = mean_of(NEAR_PARIS "--heading 0 --pitch 8"),
                 zenith = mean_of(NEAR_PARIS "--pitch 90");
    expect_between(toward / mean_of(NEAR_PARIS "--heading 180 --pitch 8"), 3, 30);
    expect_between(toward / zenith, 4, 40);
    /* Kyba and others (2011) found an overcast to brighten a suburb's sky about three times, and a city's
     * ten. */
    expect_between(mean_of(NEAR_PARIS "--pitch 90 --clouds.coverage 1") / zenith, 1.5, 15);
}

static void add_lumens(void *context, const es_lit_town *town) {
    *(double *)context += town->lumens;
}

static void lamps_have_their_towns_light(void **state) {
    const double latitude = 40.4 * ES_DEGREE, longitude = -3.7 * ES_DEGREE;
    es_lamps lamps = {0};
    double of_towns = 0, of_lamps = 0;
    expect_ok(es_lit_towns_visit(test_pack(), latitude, longitude, 500e3, add_lumens, &of_towns, &error));
    /* From so high no house screens any. */
    expect_ok(es_lamps_gather(&lamps, test_pack(), latitude, longitude, 60e3, &error));
    for (int i = 0; i < lamps.count; i++) of_lamps += lamps.items[i].lumens;
    expect_close(of_lamps, of_towns, 0.05);
    free(lamps.items);
}

/* Over Chicago's shore, with the lake to the east. */
static void lamps_stand_on_land_and_only_by_night(void **state) {
#define CHICAGO                                                                                              \
    "--site 41.88,-87.6 --height 3000 --pitch -45 --fov 30 --size 48x48 --quality medium --time "            \
    "2027-01-08T06:00Z "
    const double city = mean_of(CHICAGO "--heading 270");
    expect_between(city / mean_of(CHICAGO "--heading 70"), 4, 1e4);
    expect_between(city / mean_of(CHICAGO "--heading 270 --skyglow none"), 100, 1e7);
    expect_close(mean_of(CHICAGO "--heading 270 --time 2027-01-08T18:00Z"),
                 mean_of(CHICAGO "--heading 270 --time 2027-01-08T18:00Z --skyglow none"), 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_site_has_its_own_sky),
                                       cmocka_unit_test(a_dome_stands_toward_its_town_and_lights_the_clouds),
                                       cmocka_unit_test(lamps_have_their_towns_light),
                                       cmocka_unit_test(lamps_stand_on_land_and_only_by_night)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
