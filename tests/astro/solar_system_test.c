#include "support/data.h"
#include "support/expect.h"

#include <string.h>

#include "astro/address.h"
#include "astro/brightness.h"
#include "astro/motion/orbit.h"
#include "base/random.h"
#include "earthshine/almanac.h"
#include "query/almanac/watch.h"
#include "time/scales.h"
#include "time/text.h"

static es_system sol;

static int body_named(const char *name) {
    es_object object;
    expect_ok(es_resolve(test_world(), name, &object, &error));
    assert_int_equal(object.system, ES_SOL);
    return object.body;
}

static const es_body *record_of(const char *name) {
    return es_system_body(&sol, body_named(name));
}

static es_instant instant(const char *text) {
    es_instant at;
    expect_ok(es_time_parse(NULL, text, NULL, &at, &error));
    return at;
}

static es_sight from_earth(const char *name, es_instant at) {
    const es_observer centre = es_geocentre(&sol, at);
    return es_see(&centre, body_named(name));
}

static double arcsec_apart(double longitude, double latitude, double other_longitude, double other_latitude) {
    return es_angle(es_direction(longitude * ES_DEGREE, latitude * ES_DEGREE),
                    es_direction(other_longitude * ES_DEGREE, other_latitude * ES_DEGREE)) /
           ES_ARCSEC;
}

static void every_body_has_an_address_and_a_name_of_its_own(void **state) {
    int of_kind[ES_COMET + 1] = {0}, open_orbits = 0, near_parabolic = 0;
    for (int body = 0; body < sol.body_count; body++) {
        const es_body *record = es_system_body(&sol, body);
        char address[ES_ADDRESS_TEXT];
        assert_int_equal(body_named(es_address_format(&sol, body, address)), body);
        assert_int_equal(body_named(record->designation[0] ? record->designation : record->name), body);
        of_kind[record->kind]++;
        open_orbits += record->orbit.eccentricity > 1.1;
        near_parabolic += fabs(record->orbit.eccentricity - 1) < 1e-3;
    }
    assert_true(sol.body_count >= 130 && of_kind[ES_PLANET] == 8 && of_kind[ES_MOON] >= 25 &&
                of_kind[ES_DWARF] >= 5);
    assert_true(open_orbits >= 2 && near_parabolic >= 5);
    assert_int_equal(body_named("433"), body_named("(433) Eros"));
}

/* Computed with Skyfield from JPL's DE421. */
static void the_sun_moon_and_planets_are_where_jpl_has_them(void **state) {
    static const struct {
        const char *name, *utc;
        es_location site;
        double ra, dec, az, alt, km, vmag;
    } rows[] = {{"Sun",
                 "2005-04-02T21:03:56Z",
                 {-61.0235, 62.4449, 20},
                 12.0965711,
                 5.1928668,
                 159.0797345,
                 -32.6501563,
                 149572099,
                 -26.740},
                {"Moon",
                 "2005-05-05T11:07:31Z",
                 {-0.3894, 126.9159, 256},
                 8.5365706,
                 2.5469930,
                 274.2996410,
                 -58.5511981,
                 383707.13,
                 -7.264},
                {"Venus",
                 "2006-03-24T12:39:12Z",
                 {45.5699, 128.0665, 12},
                 319.0183851,
                 -13.9260389,
                 1.1406261,
                 -58.3288308,
                 100706437,
                 -4.495},
                {"Saturn",
                 "2007-11-22T21:07:46Z",
                 {-32.7129, 160.8737, 335},
                 160.0502260,
                 10.0559965,
                 333.5629335,
                 43.5368232,
                 1396765592,
                 0.669}};
    for (int i = 0; i < ES_COUNT(rows); i++) {
        es_position found = {.size = sizeof found};
        expect_ok(es_where(test_world(), rows[i].name, rows[i].site, es_unix_of(instant(rows[i].utc)), &found,
                           &error));
        expect_between(arcsec_apart(found.ra_icrs_deg, found.dec_icrs_deg, rows[i].ra, rows[i].dec), 0, 0.3);
        expect_between(arcsec_apart(found.az_deg, found.alt_deg, rows[i].az, rows[i].alt), 0, 2);
        expect_close(found.distance_km, rows[i].km, 1e-6);
        expect_near(found.vmag, rows[i].vmag, 0.03);
    }
}

/* JPL Horizons, from each planet's centre. */
static void the_moons_are_where_jpl_has_them(void **state) {
    static const struct {
        const char *name;
        double jd;
        es_vec3 km;
    } rows[] = {
        {"Io", 2455005, {140966, -359425, -168924}},      {"Titan", 2451545, {-946803, 824098, 27082}},
        {"Phobos", 2451545, {-1989.5, -8743.0, -3182.0}}, {"Miranda", 2451545, {-104301, 34893, -68893}},
        {"Triton", 2451545, {-205673, 10024, 288878}},    {"Charon", 2451545, {-6837.9, -8796.6, -16123.7}}};
    for (int i = 0; i < ES_COUNT(rows); i++) {
        const es_state found =
            es_body_state_from_parent(&sol, body_named(rows[i].name), (es_instant){rows[i].jd, 0});
        expect_between(
            es_length(es_sub(es_scale(found.position_m, 1e-3), rows[i].km)) / es_length(rows[i].km), 0, 3e-3);
    }
}

/* The tables of poles and the fitted orbits come from different sources, and the tides tie them together. */
static void a_locked_moon_faces_its_planet_and_spins_in_its_orbit(void **state) {
    for (int body = ES_LUNA; es_system_body(&sol, body)->kind == ES_MOON; body++) {
        const es_body *moon = es_system_body(&sol, body);
        for (int year = -40; year <= 40 && !(moon->assumed & ES_ASSUMED_POLE); year += 13) {
            const es_instant at = {ES_J2000_JD + 365 * year, 0.3};
            const es_state orbit = es_body_state_from_parent(&sol, body, at);
            const es_mat3 axes = es_body_orientation(&sol, body, at);
            const double turned = es_angle(axes.row[0], es_scale(orbit.position_m, -1)) / ES_DEGREE;
            const double tilted =
                acos(fabs(es_dot(axes.row[2], es_unit(es_cross(orbit.position_m, orbit.velocity_m_s))))) /
                ES_DEGREE;
            if (!(turned < 13 && tilted < (body == ES_LUNA ? 7 : 2)))
                fail_msg("%s is turned %.1f and tilted %.1f degrees in %d", moon->name, turned, tilted,
                         2000 + year);
        }
    }
}

/* The obliquities and flattenings of NASA's planetary fact sheets. */
static void the_planets_lean_and_bulge_as_measured(void **state) {
    static const double rows[][3] = {{ES_EARTH, 23.44, 0.00335},  {ES_MARS, 25.19, 0.00589},
                                     {ES_JUPITER, 3.13, 0.06487}, {ES_SATURN, 26.73, 0.09796},
                                     {ES_URANUS, 82.23, 0.02293}, {ES_NEPTUNE, 28.32, 0.01708}};
    for (int i = 0; i < ES_COUNT(rows); i++) {
        const es_body *planet = es_system_body(&sol, (int)rows[i][0]);
        const es_vec3 pole = es_body_orientation(&sol, (int)rows[i][0], (es_instant){ES_J2000_JD, 0}).row[2];
        expect_near(es_angle(pole, planet->orbit.icrf_to_plane.row[2]) / ES_DEGREE, rows[i][1],
                    planet->naif_id == 899 ? 0.6 : 0.05);
        expect_near(1 - planet->radii_m.z / planet->radii_m.x, rows[i][2], 2e-5);
    }
}

/* The point under the Earth, from the worked examples of Meeus's Astronomical Algorithms. His Martian
 * longitudes run west, from an older meridian. */
static void the_moon_and_mars_turn_the_right_face_to_us(void **state) {
    static const struct {
        const char *name, *time;
        double longitude, latitude, tolerance;
    } rows[] = {{"Moon", "1992-04-12 00:00 TT", -1.23, 4.20, 0.05},
                {"Mars", "1992-11-09T00:00Z", -111.55, 12.44, 0.4}};
    for (int i = 0; i < ES_COUNT(rows); i++) {
        const es_sight sight = from_earth(rows[i].name, instant(rows[i].time));
        const es_vec3 under = es_apply(es_body_orientation(&sol, body_named(rows[i].name), sight.emitted),
                                       es_scale(sight.astrometric, -1));
        expect_near(es_longitude(under) / ES_DEGREE, rows[i].longitude, rows[i].tolerance);
        expect_near(es_latitude(under) / ES_DEGREE, rows[i].latitude, rows[i].tolerance);
    }
}

/* Their published closest approaches to the Earth, in au. */
static void comets_pass_the_earth_as_they_did(void **state) {
    static const struct {
        const char *name, *utc;
        double au;
    } rows[] = {{"Halley", "1910-05-20T12:00Z", 0.151},    {"Halley", "1986-04-11", 0.417},
                {"Hyakutake", "1996-03-25T07:00Z", 0.102}, {"Hale-Bopp", "1997-03-22", 1.315},
                {"2I/Borisov", "2019-12-28", 1.937},       {"NEOWISE", "2020-07-23", 0.692}};
    for (int i = 0; i < ES_COUNT(rows); i++)
        expect_near(from_earth(rows[i].name, instant(rows[i].utc)).distance_m / ES_AU_M, rows[i].au, 0.003);
    expect_near(from_earth("Hale-Bopp", instant("1997-04-01")).vmag, -0.8, 0.7);
}

static void every_conic_keeps_its_energy_and_obeys_newton(void **state) {
    static const double eccentricities[] = {0, 0.3, 0.97, 0.999999, 1, 1.000001, 1.2, 6.1};
    for (uint64_t i = 0; i < 800; i++) {
        const double e = eccentricities[i % ES_COUNT(eccentricities)], gm = 1.327e20, q = 0.4 * ES_AU_M;
        const double days = sinh(((double)(es_hash(3, i) % 2001) - 1000) / 100);
        const es_orbit orbit = {q, e, gm, {ES_J2000_JD, 0}, es_orbit_plane(es_identity(), 1, 2, 3)};
        const es_instant at = es_instant_of_jd(ES_J2000_JD, days);
        const es_state now = es_orbit_state(&orbit, at),
                       before = es_orbit_state(&orbit, es_instant_after(at, -600)),
                       after = es_orbit_state(&orbit, es_instant_after(at, 600));
        const double r = es_length(now.position_m), speed = es_length(now.velocity_m_s);
        expect_near((speed * speed / 2 - gm / r) * 2 * q / gm, e - 1, 1e-9);
        expect_between(es_length(es_add_scaled(now.velocity_m_s, es_sub(after.position_m, before.position_m),
                                               -1 / 1200.0)) /
                           speed,
                       0, 1e-6);
        const es_orbit again = es_orbit_of_state(now, gm, at);
        expect_between(es_length(es_sub(es_orbit_state(&again, at).position_m, now.position_m)) / r, 0, 1e-7);
    }
}

static void each_magnitude_agrees_with_its_size_and_albedo(void **state) {
    for (int body = ES_MERCURY; body < sol.body_count; body++) {
        const es_body *b = es_system_body(&sol, body);
        const double implied =
            es_absolute_vmag_of_size(cbrt(b->radii_m.x * b->radii_m.y * b->radii_m.z), b->geometric_albedo);
        if (!(fabs(implied - b->absolute_vmag) < (b->kind == ES_PLANET ? 0.1 : 0.75)))
            fail_msg("%s has H %.2f, and its size gives %.2f", b->name, b->absolute_vmag, implied);
    }
}

static void every_phase_law_fades_without_a_step(void **state) {
    for (int body = ES_MERCURY; body < sol.body_count; body++) {
        const es_body *b = es_system_body(&sol, body);
        expect_near(es_body_phase_law(b, 0), 1, 1e-9);
        expect_between(es_body_phase_law(b, ES_PI), 0, 0.02);
        for (int tenth = 10; tenth < 1700; tenth++)
            expect_close(es_body_phase_law(b, (tenth + 1) * ES_DEGREE / 10),
                         es_body_phase_law(b, tenth * ES_DEGREE / 10), 0.04);
    }
}

/* The Earth sends back 0.29 to 0.30 of the sunlight, by the satellites' radiation budget. */
static void the_earths_phase_law_adds_up_to_its_measured_albedo(void **state) {
    const es_body *earth = record_of("Earth");
    double integral = 0;
    for (int degree = 0; degree < 180; degree++)
        integral += 2 * es_body_phase_law(earth, (degree + 0.5) * ES_DEGREE) *
                    sin((degree + 0.5) * ES_DEGREE) * ES_DEGREE;
    expect_near(earth->geometric_albedo * integral, 0.295, 0.03);
}

/* From V 10.2 west of Saturn to 11.9 east of it. */
static void iapetus_is_brightest_west_of_saturn(void **state) {
    double west = NAN, east = NAN, widest_west = 0, widest_east = 0;
    for (int day = -40; day <= 40; day++) {
        const es_instant at = es_instant_after(instant("2019-07-09"), day * ES_DAY_S);
        const es_sight moon = from_earth("Iapetus", at);
        const double eastward = es_cross(from_earth("Saturn", at).astrometric, moon.astrometric).z;
        if (eastward > widest_east) widest_east = eastward, east = moon.vmag;
        if (eastward < widest_west) widest_west = eastward, west = moon.vmag;
    }
    expect_near(west, 10.5, 0.5);
    expect_near(east - west, 1.7, 0.35);
}

static void saturns_rings_add_light_at_any_phase(void **state) {
    const es_body *saturn = record_of("Saturn");
    const es_mat3 axes = es_axes_of_pole(saturn->spin.pole, 0);
    const es_vec3 to_sun = es_scale(es_unapply(axes, es_direction(0, 0.4)), 9.5 * ES_AU_M);
    double before = NAN;
    for (int degree = 0; degree <= 180; degree++) {
        const es_vec3 lit = es_unapply(axes, es_direction(degree * ES_DEGREE, 0.4)),
                      unlit = es_unapply(axes, es_direction(degree * ES_DEGREE, -0.4));
        const es_brightness above =
            es_body_brightness(saturn, (es_instant){ES_J2000_JD, 0}, to_sun, es_scale(lit, ES_AU_M));
        const es_brightness below =
            es_body_brightness(saturn, (es_instant){ES_J2000_JD, 0}, to_sun, es_scale(unlit, ES_AU_M));
        expect_between(above.globe_vmag - above.vmag, 0.4, 1.5);
        assert_true(below.vmag < below.globe_vmag && below.vmag > above.vmag);
        if (degree > 1) expect_between(above.vmag - before, -0.001, 0.08);
        before = above.vmag;
    }
}

static void every_body_has_a_place_in_every_year(void **state) {
    for (int year = -12999; year < 17000; year += 2999) {
        const es_observer observer = es_observer_on(&sol, ES_EARTH, (es_place){0.7, 0.1, 0},
                                                    (es_instant){ES_J2000_JD + 365 * (year - 2000), 0});
        for (int body = 0; body < sol.body_count; body++) {
            const es_sight sight = es_see(&observer, body);
            const es_body *b = es_system_body(&sol, body);
            expect_near(es_length(sight.apparent), 1, 1e-9);
            if (body != ES_EARTH) expect_between(sight.vmag, -28, 120);
            if (b->kind != ES_PLANET && b->kind != ES_MOON) continue;
            const double axis_m = b->orbit.periapsis_m / (1 - b->orbit.eccentricity);
            expect_close(es_length(es_body_state_from_parent(&sol, body, observer.at).position_m), axis_m,
                         b->orbit.eccentricity + 0.25);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_body_has_an_address_and_a_name_of_its_own),
        cmocka_unit_test(the_sun_moon_and_planets_are_where_jpl_has_them),
        cmocka_unit_test(the_moons_are_where_jpl_has_them),
        cmocka_unit_test(a_locked_moon_faces_its_planet_and_spins_in_its_orbit),
        cmocka_unit_test(the_planets_lean_and_bulge_as_measured),
        cmocka_unit_test(the_moon_and_mars_turn_the_right_face_to_us),
        cmocka_unit_test(comets_pass_the_earth_as_they_did),
        cmocka_unit_test(every_conic_keeps_its_energy_and_obeys_newton),
        cmocka_unit_test(each_magnitude_agrees_with_its_size_and_albedo),
        cmocka_unit_test(every_phase_law_fades_without_a_step),
        cmocka_unit_test(the_earths_phase_law_adds_up_to_its_measured_albedo),
        cmocka_unit_test(iapetus_is_brightest_west_of_saturn),
        cmocka_unit_test(saturns_rings_add_light_at_any_phase),
        cmocka_unit_test(every_body_has_a_place_in_every_year),
    };
    if (es_system_open(test_world(), ES_SOL, &sol, NULL) != ES_OK) return 1;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
