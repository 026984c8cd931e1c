/* The public sky and its day transport, with no GL and no pack. */
#include "earthshine/sky.h"

#include "base/colour.h"
#include "base/units.h"
#include "base/vector.h"
#include "earthshine/status.h"
#include "support/expect.h"

static es_sky *sky;

static int open_sky(void **state) {
    (void)state;
    return es_sky_open(&sky, NULL);
}

static int close_sky(void **state) {
    (void)state;
    es_sky_close(sky);
    return 0;
}

static es_sky_clock clock_at(double latitude, double longitude, int year, int day, double hour,
                             double offset) {
    return (es_sky_clock){sizeof(es_sky_clock), hour, day, year, latitude, longitude, offset, 0, 0};
}

static es_daylight now(void) {
    es_daylight daylight = {.size = sizeof daylight};
    expect_ok(es_sky_daylight(sky, &daylight, &error));
    return daylight;
}

static es_daylight at(es_sky_clock clock) {
    expect_ok(es_sky_set_clock(sky, &clock, &error));
    return now();
}

/* On the equator at an equinox the Sun sinks 15 degrees an hour. The Moon is new. */
static es_daylight with_sun_at(double degrees) {
    return at(clock_at(0, 0, 2023, 80, 18.119 - degrees / 15, 0));
}

static es_transport_state transport_state(void) {
    es_transport_state state = {.size = sizeof state};
    es_transport_read(es_sky_transport(sky), &state);
    return state;
}

/* The positions are Skyfield's, with DE421. */
static void the_sun_and_moon_are_where_the_almanac_has_them(void **state) {
    (void)state;
    expect_near(at(clock_at(34.05, -118.24, 2023, 231, 1, -7)).sun.airless_altitude_deg, -43.1, 0.1);
    expect_near(at(clock_at(60.188, 24.915, 2023, 31, 17 + 11 / 60.0, 2)).moon.azimuth_deg, 111.917, 0.02);
    expect_near(at(clock_at(-90, 77, 2024, 10, 0, 0)).moon.airless_altitude_deg, 27.222, 0.02);
}

static void north_turns_the_directions_about_y(void **state) {
    (void)state;
    es_sky_clock clock = clock_at(0, 0, 2023, 80, 17, 0);
    const es_vec3 west = at(clock).sun.direction;
    assert_true(west.x > 0.9 && west.y > 0.2);
    clock.north_deg = 90;
    const es_vec3 turned = at(clock).sun.direction;
    expect_near(es_angle(turned, es_turn(west, (es_vec3){0, 1, 0}, ES_PI / 2)), 0, 1e-12);
    assert_string_equal(es_sky_get(sky, "north"), "90");
    expect_ok(es_sky_set(sky, "north", "-30", &error));
    es_sky_get_clock(sky, &clock);
    expect_near(clock.north_deg, -30, 0);
    assert_true(at(clock_at(-50, 0, 2023, 80, 12, 0)).sun.direction.z > 0.7);
}

/* Brown's (1952) Natural Illumination Charts, which are good to a factor of two in twilight. */
static void illuminance_spans_eight_decades(void **state) {
    (void)state;
    static const double rows[][3] = {{60, 102000, 1.25}, {30, 46900, 1.25}, {5, 4760, 1.5},    {0, 757, 2},
                                     {-6, 3.47, 2},      {-12, 0.00843, 2}, {-18, 0.000655, 2}};
    for (int i = 0; i < ES_COUNT(rows); i++)
        expect_between(with_sun_at(rows[i][0]).illuminance_lx / rows[i][1], 1 / rows[i][2], rows[i][2]);
}

static void the_sun_is_reddened_by_the_column_that_dims_the_stars(void **state) {
    (void)state;
    const es_rgb white = with_sun_at(80).sun.colour;
    const es_sky_light low = with_sun_at(8).sun;
    es_rgb low_share, high_share, under;
    expect_ok(es_sky_transmittance(sky, low.direction, &low_share, &error));
    expect_ok(es_sky_transmittance(sky, es_direction(80 * ES_DEGREE, 0), &high_share, &error));
    expect_close(low.colour.r / white.r, low_share.r / high_share.r, 0.02);
    expect_close(low.colour.b / white.b, low_share.b / high_share.b, 0.02);
    expect_close(low.lux, es_luminance(low.colour) * low.lux_above_air, 1e-9);
    expect_ok(es_sky_transmittance(sky, (es_vec3){1, -0.1, 0}, &under, &error));
    expect_near(es_luminance(under), 0, 0);
    expect_near(es_luminance(with_sun_at(-1.5).sun.colour), 0, 0);
}

static void skylight_is_the_integral_of_the_radiance(void **state) {
    (void)state;
    enum { RINGS = 24, SECTORS = 24 };
    const double suns[] = {40, 2, -4, -30};
    for (int i = 0; i < ES_COUNT(suns); i++) {
        const es_daylight daylight = with_sun_at(suns[i]);
        double lux = 0;
        for (int cell = 0; cell < RINGS * SECTORS; cell++) {
            const int ring = cell / SECTORS;
            const double altitude = (ring + 0.5) / RINGS * ES_PI / 2;
            const es_vec3 z_up = es_direction((cell + 0.5) * ES_TAU / SECTORS, altitude);
            es_rgb radiance;
            expect_ok(es_sky_radiance(sky, (es_vec3){z_up.x, z_up.z, z_up.y}, &radiance, &error));
            lux += es_luminance(radiance) * z_up.z * cos(altitude) * ES_PI * ES_PI / (RINGS * SECTORS);
        }
        expect_close(es_luminance(daylight.skylight_lx), lux, 0.02);
    }
}

/* A high full Moon gives 0.2 to 0.32 lx (Kyba et al. 2017), and a quarter Moon an eleventh of a full one. */
static void the_moon_lights_the_ground_by_its_phase(void **state) {
    (void)state;
    const es_daylight full = at(clock_at(25, 0, 2025, 13, 23.9, 0));
    expect_between(full.illuminance_lx, 0.2, 0.36);
    expect_between(full.moon_lit, 0.99, 1);
    expect_between(-2.5 * log10(full.zenith_cd_m2 / 1.08e5), 15.5, 19); /* in the Moon's aureole */
    const es_daylight quarter = at(clock_at(25, 0, 2025, 6, 21, 0));
    expect_between(full.moon.lux_above_air / quarter.moon.lux_above_air, 8, 15);
}

static void skyglow_sets_the_zenith(void **state) {
    (void)state;
    expect_near(-2.5 * log10(with_sun_at(-60).zenith_cd_m2 / 1.08e5), 21.7, 0.3);
    expect_ok(es_sky_set(sky, "skyglow", "18.5", &error));
    expect_near(-2.5 * log10(now().zenith_cd_m2 / 1.08e5), 18.5, 0.05);
    expect_ok(es_sky_set(sky, "skyglow", "none", &error));
}

static void phases_and_factors_follow_the_day(void **state) {
    (void)state;
    es_daylight before = at(clock_at(45, 0, 2025, 80, 0, 0));
    assert_true(before.phase == ES_DAY_NIGHT && before.night == 1 && before.deep_night == 1);
    int changes = 0;
    for (int step = 1; step <= 480; step++) {
        expect_ok(es_sky_set_hour(sky, step / 20.0, &error));
        const es_daylight is = now();
        if (is.phase != before.phase) assert_int_equal(is.phase, ++changes % 7);
        const double steps[] = {is.daylight - before.daylight, is.night - before.night,
                                is.horizon - before.horizon, is.deep_night - before.deep_night,
                                is.morning - before.morning};
        for (int i = 0; i < ES_COUNT(steps); i++) expect_near(steps[i], 0, 0.11);
        if (step > 240) expect_near(is.morning, 0, 0);
        if (step == 130) assert_true(is.morning == 1 && is.horizon > 0.5);
        if (step == 240) assert_true(is.daylight == 1 && is.night == 0 && is.horizon == 0);
        before = is;
    }
    assert_int_equal(changes, 7);
    assert_string_equal(es_day_phase_name(ES_DAY_DUSK), "Dusk");
}

static void bad_input_changes_nothing(void **state) {
    (void)state;
    const double lux = with_sun_at(20).illuminance_lx;
    es_error why;
    es_rgb colour;
    assert_int_equal(es_sky_set(sky, "air.aerosol", "-1", &why), ES_BAD_INPUT);
    expect_contains(why.message, "air.aerosol");
    assert_int_equal(es_sky_set(sky, "air.ozone", "nan", &why), ES_BAD_INPUT);
    assert_int_equal(es_sky_set(sky, "lens.focal", "50", &why), ES_BAD_INPUT);
    assert_int_equal(es_sky_set_hour(sky, NAN, &why), ES_BAD_INPUT);
    const es_sky_clock off_the_globe = clock_at(91, 0, 2025, 1, 3, 0);
    assert_int_equal(es_sky_set_clock(sky, &off_the_globe, &why), ES_BAD_INPUT);
    expect_contains(why.message, "latitude_deg");
    assert_int_equal(es_sky_radiance(sky, (es_vec3){0, 0, 0}, &colour, &why), ES_BAD_INPUT);
    assert_string_equal(es_sky_get(sky, "air.aerosol"), "auto");
    expect_near(now().illuminance_lx, lux, 0);
}

static void an_older_host_gets_only_the_members_it_knows(void **state) {
    (void)state;
    es_daylight old = {.size = offsetof(es_daylight, moon_lit), .moon_lit = -7};
    expect_ok(es_sky_daylight(sky, &old, &error));
    assert_true(old.size == offsetof(es_daylight, moon_lit) && old.moon_lit == -7 &&
                old.sun.lux_above_air > 1e5);
}

/* Solar noon at Graz on 2021-03-27 is at 12:03:33. */
static void the_transport_jumps_and_restores(void **state) {
    (void)state;
    es_transport *transport = es_sky_transport(sky);
    const es_daylight found = at(clock_at(47.07, 15.44, 2021, 86, 9.25, 1));
    assert_false(transport_state().armed);
    expect_near(transport_state().hour, 9.25, 1e-6);
    expect_ok(es_transport_jump(transport, ES_TO_NOON, &error));
    expect_near(transport_state().hour, 12 + 213 / 3600.0, 3 / 3600.0);
    expect_ok(es_transport_jump(transport, ES_TO_SUNSET, &error));
    expect_near(now().sun.airless_altitude_deg, -50 / 60.0, 0.001);
    assert_true(transport_state().armed && transport_state().phase == ES_DAY_SUNSET);
    expect_ok(es_transport_jump(transport, ES_TO_SUNRISE, &error));
    assert_true(transport_state().phase == ES_DAY_DAWN);
    expect_ok(es_transport_jump(transport, ES_TO_MIDNIGHT, &error));
    expect_near(remainder(now().sun.azimuth_deg, 360), 0, 0.01);
    es_sky_clock clock = {.size = sizeof clock};
    es_sky_get_clock(sky, &clock);
    expect_near(clock.hour, 9.25, 0);
    assert_true(es_transport_release(transport));
    expect_near(now().illuminance_lx, found.illuminance_lx, 0);
    assert_false(es_transport_release(transport));
}

static void the_transport_plays_loops_and_stops(void **state) {
    (void)state;
    es_transport *transport = es_sky_transport(sky);
    at(clock_at(45, 0, 2025, 80, 9, 0));
    expect_ok(es_transport_set_speed(transport, 4, &error));
    assert_true(transport_state().armed);
    assert_int_equal(es_transport_set_speed(transport, 17, NULL), ES_BAD_INPUT);
    es_transport_advance(transport, 1);
    expect_near(transport_state().hour, 9, 1e-6);
    expect_ok(es_transport_restart(transport, &error));
    es_transport_advance(transport, 3);
    assert_true(transport_state().hour == 12 && now().phase == ES_DAY_MIDDAY);
    es_transport_advance(transport, 10);
    assert_true(transport_state().hour == 24 && !transport_state().playing);
    expect_ok(es_transport_set_loop(transport, true, &error));
    expect_ok(es_transport_play(transport, true, &error));
    es_transport_advance(transport, 6.5);
    assert_true(transport_state().hour == 2 && transport_state().playing);
}

static void another_writer_drops_the_transport(void **state) {
    (void)state;
    es_transport *transport = es_sky_transport(sky);
    const es_daylight evening = at(clock_at(45, 0, 2025, 80, 17, 0));
    expect_ok(es_sky_set_hour(sky, 9, &error));
    expect_ok(es_transport_scrub(transport, 2, &error));
    expect_ok(es_sky_set_hour(sky, 17, &error));
    assert_false(es_transport_release(transport));
    expect_near(now().illuminance_lx, evening.illuminance_lx, 0);

    expect_ok(es_transport_scrub(transport, 2, &error));
    expect_ok(es_sky_set(sky, "air.airglow", "1", &error));
    assert_false(transport_state().armed);
    expect_near(now().illuminance_lx, evening.illuminance_lx, 0);
}

static void a_polar_night_has_no_sunrise(void **state) {
    (void)state;
    es_error why;
    at(clock_at(67.856, 20.225, 2018, 352, 8, 1));
    assert_int_equal(es_transport_jump(es_sky_transport(sky), ES_TO_SUNRISE, &why), ES_BAD_INPUT);
    expect_contains(why.message, "no sunrise");
    assert_false(transport_state().armed);
    expect_ok(es_transport_jump(es_sky_transport(sky), ES_TO_NOON, &error));
    expect_near(now().sun.airless_altitude_deg, -1.25, 0.02);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sun_and_moon_are_where_the_almanac_has_them),
        cmocka_unit_test(north_turns_the_directions_about_y),
        cmocka_unit_test(illuminance_spans_eight_decades),
        cmocka_unit_test(the_sun_is_reddened_by_the_column_that_dims_the_stars),
        cmocka_unit_test(skylight_is_the_integral_of_the_radiance),
        cmocka_unit_test(the_moon_lights_the_ground_by_its_phase),
        cmocka_unit_test(skyglow_sets_the_zenith),
        cmocka_unit_test(phases_and_factors_follow_the_day),
        cmocka_unit_test(bad_input_changes_nothing),
        cmocka_unit_test(an_older_host_gets_only_the_members_it_knows),
        cmocka_unit_test(the_transport_jumps_and_restores),
        cmocka_unit_test(the_transport_plays_loops_and_stops),
        cmocka_unit_test(another_writer_drops_the_transport),
        cmocka_unit_test(a_polar_night_has_no_sunrise),
    };
    return cmocka_run_group_tests(tests, open_sky, close_sky);
}
