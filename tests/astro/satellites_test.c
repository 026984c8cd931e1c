/* Earth satellites: SGP4, their files, and what is said of them. */
#include "support/expect.h"

#include <string.h>

#include "astro/satellites/flight.h"
#include "base/random.h"
#include "earthshine/files.h"
#include "support/data.h"
#include "support/json.h"
#include "support/orbits.h"
#include "support/program.h"

#define VANGUARD_1 "1 00005U 58002B   00179.78495062  .00000023  00000-0  28098-4 0  4753"
#define VANGUARD_2 "2 00005  34.2682 348.7242 1859667 331.7664  19.3264 10.82419157413667"
#define OMM_KEYS                                                                                             \
    "OBJECT_NAME,EPOCH,MEAN_MOTION,ECCENTRICITY,INCLINATION,RA_OF_ASC_NODE,ARG_OF_PERICENTER,MEAN_ANOMALY,"  \
    "NORAD_CAT_ID,BSTAR\n"

/* A made-up station on the ISS's orbit, and under its number. */
#define STATION OMM_KEYS "ISS (ZARYA),2025-06-01T00:00:00,15.5,0.0003,51.64,20,90,10,25544,0.0002\n"

static es_status read_text(es_world *world, const char *text, es_error *error) {
    return es_world_read_satellites(world, "sets.txt", (es_bytes){(const uint8_t *)text, strlen(text)},
                                    error);
}

static es_vec3 place_km(const char *text, double minutes) {
    es_world *world = world_with_orbits(NULL);
    es_sgp4_result result;
    expect_ok(read_text(world, text, &error));
    assert_true(es_sgp4_at(&es_world_fleet(world)->sets[0].model, minutes, &result));
    es_world_close(world);
    return es_scale(result.state.position_m, 1e-3);
}

/* Six of the verification cases of Vallado, Crawford, Hujsak and Kelso (2006), each at its last time: near
 * orbits with light and heavy drag, both resonances, and a low inclination. */
static void vallados_cases_agree_within_a_metre(void **state) {
    static const struct {
        const char *lines;
        double minutes;
        es_vec3 km;
    } cases[] = {
        {"1 00005U 58002B   00179.78495062  .00000023  00000-0  28098-4 0  4753\n"
         "2 00005  34.2682 348.7242 1859667 331.7664  19.3264 10.82419157413667\n",
         4320,
         {-9060.47374, 4658.70953, 813.68673}},
        {"1 06251U 62025E   06176.82412014  .00008885  00000-0  12808-3 0  3985\n"
         "2 06251  58.0579  54.0425 0030035 139.1568 221.1854 15.56387291  6774\n",
         2880,
         {1159.27803, 5056.60175, 4353.49419}},
        {"1 08195U 75081A   06176.33215444  .00000099  00000-0  11873-3 0   813\n"
         "2 08195  64.1586 279.0717 6877146 264.7651  20.2257  2.00491383225656\n",
         2880,
         {3417.20932, -16038.79511, 1894.74934}},
        {"1 28626U 05008A   06176.46683397 -.00000205  00000-0  10000-3 0  2190\n"
         "2 28626   0.0019 286.9433 0000335  13.7918  55.6504  1.00270176  4891\n",
         1440,
         {42119.96263, -1925.77567, -0.19827}},
        {"1 04632U 70093B   04031.91070959 -.00000084  00000-0  10000-3 0  9955\n"
         "2 04632  11.4628 273.1101 1450506 207.6000 143.9350  1.20231981 44145\n",
         -4896,
         {-15129.94695, -36907.74526, -3487.56257}},
        {"1 28350U 04020A   06167.21788666  .16154492  76267-5  18678-3 0  8894\n"
         "2 28350  64.9977 345.6130 0024870 260.7578  99.9590 16.47856722116490\n",
         1440,
         {-4527.90872, -723.29199, -4527.44608}},
    };
    for (int i = 0; i < ES_COUNT(cases); i++)
        expect_between(es_length(es_sub(place_km(cases[i].lines, cases[i].minutes), cases[i].km)), 0, 0.001);
}

static void every_format_gives_the_same_place(void **state) {
    static const char *const files[] = {
        "\xef\xbb\xbf"
        "VANGUARD 1   \r\n" VANGUARD_1 "\r\n" VANGUARD_2 "  \r\n\r\n",
        "0 VANGUARD 1\n" VANGUARD_1 "\n" VANGUARD_2,
        OMM_KEYS
        "VANGUARD "
        "1,2000-06-27T18:50:19.733568,10.82419157,.1859667,34.2682,348.7242,331.7664,19.3264,5,.28098E-4\n",
        "[{\"EPOCH\": \"2000-06-27T18:50:19.733568\", \"MEAN_MOTION\": \"10.82419157\", \"ECCENTRICITY\": "
        "0.1859667, "
        "\"INCLINATION\": 34.2682, \"RA_OF_ASC_NODE\": 348.7242, \"ARG_OF_PERICENTER\": 331.7664, "
        "\"MEAN_ANOMALY\": 19.3264, \"NORAD_CAT_ID\": 5, \"BSTAR\": 2.8098e-5}]",
        "<ndm><omm><body><segment><data><meanElements><EPOCH>2000-06-27T18:50:19.733568</EPOCH>"
        "<MEAN_MOTION>10.82419157</MEAN_MOTION><ECCENTRICITY>.1859667</ECCENTRICITY>"
        "<INCLINATION>34.2682</INCLINATION><RA_OF_ASC_NODE>348.7242</RA_OF_ASC_NODE>"
        "<ARG_OF_PERICENTER>331.7664</ARG_OF_PERICENTER><MEAN_ANOMALY>19.3264</MEAN_ANOMALY></meanElements>"
        "<tleParameters><NORAD_CAT_ID>5</NORAD_CAT_ID><BSTAR>.28098E-4</BSTAR></tleParameters></data></"
        "segment>"
        "</body></omm></ndm>"};
    const es_vec3 clean = place_km(VANGUARD_1 "\n" VANGUARD_2 "\n", 3000);
    for (int i = 0; i < ES_COUNT(files); i++)
        expect_between(es_length(es_sub(place_km(files[i], 3000), clean)), 0, 0.001);
}

static void a_bad_set_is_named_by_its_line(void **state) {
    es_world *world = world_with_orbits(NULL);
    es_error refusal = {0};
    take_warnings();
    expect_ok(read_text(world, STATION "BROKEN,2025-06-01T00:00:00,15.5,1.4,51.64,20,90,10,7,0\n", &error));
    const char *warnings = take_warnings();
    expect_contains(warnings, "line 3");
    expect_contains(warnings, "eccentricity");
    assert_int_equal(read_text(world, VANGUARD_1 "\n2 00005  34.2682 348.72\n", &refusal), ES_BAD_INPUT);
    expect_contains(refusal.message, "line 2");
    es_world_close(world);
}

static void elements_that_do_not_serve_are_refused_with_the_reason(void **state) {
    const char *station = scratch_file("station.csv", STATION);
    expect_refused("too old", "where ISS --site 0,0 --time 2025-08-01 --satellites %s", station);
    expect_refused("fetch satellites", "where ISS --site 0,0");
    /* Vallado's case of a last orbit. */
    const char *falling = scratch_file(
        "falling.tle", "1 28872U 05037B   05333.02012661  .25992681  00000-0  24476-3 0  1534\n"
                       "2 28872  96.4736 157.9986 0303955 244.0492 110.6523 16.46015938 10708\n");
    expect_refused("decayed", "where 'NORAD 28872' --site 0,0 --time 2005-11-30 --satellites %s", falling);
}

/* With the Sun along x, a place 400 km up is lit until about 20 degrees past the terminator. */
static void the_earths_shadow_reddens_and_then_hides_it(void **state) {
    const es_vec3 sun = {1, 0, 0}, pole = {0, 0, 1};
    const double edge = ES_PI / 2 + acos(6378.0 / 6778);
    expect_near(
        es_luminance(es_sunlight_past_earth(es_scale(es_direction(edge - 0.1, 0), 6778e3), sun, pole)), 1,
        0.01);
    expect_near(
        es_luminance(es_sunlight_past_earth(es_scale(es_direction(edge + 0.05, 0), 6778e3), sun, pole)), 0,
        1e-6);
    const es_rgb grazing = es_sunlight_past_earth(es_scale(es_direction(edge - 0.003, 0), 6778e3), sun, pole);
    expect_between(grazing.b / grazing.r, 0, 0.8);
}

static void a_listed_pass_is_a_peak_in_a_dark_sky(void **state) {
    const char *station = scratch_file("station.csv", STATION);
    cJSON *passes = cJSON_Duplicate(
        ask_program("events --object ISS --site -45,170 --from 2025-05-25 --days 14 --satellites %s",
                    station),
        true);
    assert_true(cJSON_GetArraySize(passes) >= 3);
    for (int i = 0; i < 3; i++) {
        const cJSON *pass = cJSON_GetArrayItem(passes, i);
        const cJSON *seen = ask_program("where ISS --site -45,170 --time %s --satellites %s",
                                        json_text(pass, "peak"), station);
        expect_near(json_number(seen, "alt_deg"), json_number(pass, "alt_deg"), 0.1);
        expect_between(json_number(seen, "distance_km"), 400, 1600);
        expect_between(json_number(pass, "vmag"), -4.5, 5);
        expect_between(json_number(ask_program("where Sun --site -45,170 --time %s", json_text(pass, "best")),
                                   "alt_deg"),
                       -40, -2);
    }
    cJSON_Delete(passes);
}

static void a_rough_place_is_within_its_slack(void **state) {
    es_random random = {.seed = 4};
    for (int trial = 0; trial < 2000; trial++) {
        es_sgp4_elements elements = {.epoch_days = 27000, .drag = 1e-4};
        elements.orbit = (es_mean_orbit){.motion = es_random_between(&random, 12, 15) * ES_TAU / 1440,
                                         .eccentricity = es_random_between(&random, 1e-4, 0.02),
                                         .inclination = es_random_between(&random, 0, 2.5),
                                         .node = es_random_between(&random, 0, ES_TAU),
                                         .perigee = es_random_between(&random, 0, ES_TAU),
                                         .anomaly = es_random_between(&random, 0, ES_TAU)};
        const double minutes = es_random_between(&random, -1e4, 1e4);
        es_sgp4 model;
        es_sgp4_result exact;
        es_vec3 rough_m;
        double slack_m = NAN;
        es_sgp4_begin(&model, &elements);
        assert_true(es_sgp4_at(&model, minutes, &exact));
        assert_true(es_sgp4_roughly(&model, minutes, &rough_m, &slack_m));
        expect_between(es_length(es_sub(rough_m, exact.state.position_m)), 0, slack_m);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vallados_cases_agree_within_a_metre),
        cmocka_unit_test(a_rough_place_is_within_its_slack),
        cmocka_unit_test(every_format_gives_the_same_place),
        cmocka_unit_test(a_bad_set_is_named_by_its_line),
        cmocka_unit_test(elements_that_do_not_serve_are_refused_with_the_reason),
        cmocka_unit_test(the_earths_shadow_reddens_and_then_hides_it),
        cmocka_unit_test(a_listed_pass_is_a_peak_in_a_dark_sky),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
