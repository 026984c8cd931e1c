#include "support/data.h"
#include "support/expect.h"
#include "support/program.h"

#include <stdlib.h>
#include <string.h>

#include "astro/address.h"
#include "astro/motion/ephemeris.h"
#include "astro/solar/solar.h"
#include "native/output_file.h"

enum { BLOCK = 1024, FIRST_WORD = 3 * BLOCK / 8 + 1 };

typedef struct spk_file {
    _Alignas(8) uint8_t bytes[4 * BLOCK];
    bool big_endian;
} spk_file;

static void put(spk_file *file, size_t at, const void *value, size_t size) {
    for (size_t i = 0; i < size; i++)
        file->bytes[at + i] = ((const uint8_t *)value)[file->big_endian ? size - 1 - i : i];
}

/* One day of a body about J2000: x = 2e8 + 1000 T1 + 10 T2 km, with y as given, and z = 0. */
static spk_file body_for_a_day(int naif_id, double y_km, bool big_endian, int type, int axes) {
    spk_file file = {.big_endian = big_endian};
    const int words = type == 3 ? 20 : 11;
    const double record[20] = {0, 43200, 2e8, 1000, 10, y_km}, directory[] = {-43200, 86400, words, 1};
    const double summaries[] = {0, 0, 1, -43200, 43200};
    const int32_t shape[] = {2, 6}, integers[] = {naif_id, 0, axes, type, FIRST_WORD, FIRST_WORD + words + 3};
    memcpy(file.bytes, "DAF/SPK ", 9);
    for (size_t i = 0; i < 2; i++) put(&file, 8 + 4 * i, &shape[i], 4);
    put(&file, 76, &(int32_t){2}, 4);
    for (size_t i = 0; i < 5; i++) put(&file, BLOCK + 8 * i, &summaries[i], 8);
    for (size_t i = 0; i < 6; i++) put(&file, BLOCK + 40 + 4 * i, &integers[i], 4);
    for (int i = 0; i < words + 4; i++)
        put(&file, 3 * BLOCK + 8 * i, i < words ? &record[i] : &directory[i - words], 8);
    return file;
}

static spk_file mars_for_a_day(bool big_endian, int type, int axes) {
    return body_for_a_day(4, 1e8, big_endian, type, axes);
}

static es_state state_in(const spk_file *file, double days) {
    const es_instant at = es_instant_of_jd(ES_J2000_JD, days);
    es_spk spk;
    es_state state;
    expect_ok(es_spk_open((es_bytes){file->bytes, sizeof file->bytes}, &spk, &error));
    assert_null(es_spk_find(&spk, 4, (es_instant){ES_J2000_JD + 1, 0}));
    assert_true(es_spk_state(&spk, es_spk_find(&spk, 4, at), at, &state));
    es_spk_close(&spk);
    return state;
}

static void both_chebyshev_types_are_read_in_either_byte_order(void **state) {
    for (int form = 0; form < 4; form++) {
        const spk_file file = mars_for_a_day(form % 2, 2 + form / 2, 1);
        const es_state found = state_in(&file, 0.25);
        expect_near(found.position_m.x, 1e3 * (2e8 + 1000 * 0.5 + 10 * (2 * 0.25 - 1)), 1e-3);
        expect_near(found.velocity_m_s.x, 1e3 * (1000 + 10 * 4 * 0.5) / 43200, 1e-9);
    }
    const spk_file on_ecliptic = mars_for_a_day(false, 2, 17);
    expect_close(state_in(&on_ecliptic, 0).position_m.z, 1e11 * sin(23.4392911 * ES_DEGREE), 1e-8);
}

static void a_damaged_file_is_refused_or_read_within_its_bytes(void **state) {
    const spk_file whole = mars_for_a_day(false, 2, 1), other_type = mars_for_a_day(false, 21, 1);
    es_error error;
    es_spk spk;
    assert_int_equal(es_spk_open((es_bytes){whole.bytes, 3 * BLOCK}, &spk, &error), ES_BAD_INPUT);
    expect_contains(error.message, "cut short");
    assert_int_equal(es_spk_open((es_bytes){other_type.bytes, 4 * BLOCK}, &spk, &error), ES_BAD_INPUT);
    expect_contains(error.message, "type 21");
    for (size_t at = 0; at < sizeof whole.bytes; at++) {
        spk_file file = whole;
        es_state found;
        file.bytes[at] ^= 0x7f;
        if (es_spk_open((es_bytes){file.bytes, sizeof file.bytes}, &spk, NULL) != ES_OK) continue;
        if (es_spk_state(&spk, &spk.segments[0], (es_instant){ES_J2000_JD, 0}, &found))
            assert_true(isfinite(es_length(found.position_m)));
        es_spk_close(&spk);
    }
}

static void a_users_file_wins_where_it_has_the_body(void **state) {
    const spk_file file = mars_for_a_day(true, 2, 1);
    const char *path = scratch_path("mars.bsp");
    expect_ok(es_output_write(path, file.bytes, sizeof file.bytes, &error));
    const char *rows =
        scratch_file("rows.csv", "utc,body,center\nJD 2451545.0 TDB,Mars,SSB\nJD 2451600.0 TDB,Mars,SSB\n");
    const program_run run =
        run_program("where --batch %s --ephemeris %s --time 2000-01-01T12:00Z", rows, path);
    assert_int_equal(run.exit_code, 0);
    expect_contains(run.out, "Mars,SSB,199999990.000,100000000.000,0.000,");
    expect_contains(run.err, "does not cover 2000-02-25");
    expect_refused("not a binary SPK", "where Mars --ephemeris %s", rows);
}

static double y_km_of(const es_world *world, const char *name) {
    es_object object;
    es_system sol;
    expect_ok(es_resolve(world, name, &object, &error));
    expect_ok(es_system_open(world, ES_SOL, &sol, &error));
    return es_body_state(&sol, object.body, (es_instant){ES_J2000_JD, 0}).position_m.y / 1e3;
}

static void files_stack_and_asteroids_answer_to_either_numbering(void **state) {
    static const int ids[] = {4, 5, 2000433, 20099942, 20000001, 5};
    static spk_file files[ES_COUNT(ids)];
    es_world *world;
    expect_ok(es_world_open(test_host(), &world, &error));
    for (int i = 0; i < ES_COUNT(ids); i++) {
        files[i] = body_for_a_day(ids[i], 1e8 * (i + 1), false, 2, 1);
        expect_ok(es_world_use_ephemeris(world, (es_bytes){files[i].bytes, sizeof files[i].bytes}, &error));
    }
    expect_near(y_km_of(world, "Mars"), 1e8, 1e-3);
    expect_near(y_km_of(world, "Eros"), 3e8, 1e-3);
    expect_near(y_km_of(world, "Apophis"), 4e8, 1e-3);
    expect_near(y_km_of(world, "Ceres"), 5e8, 1e-3);
    expect_near(y_km_of(world, "Jupiter"), 6e8, 1e-3);
    es_world_close(world);
}

/* Each file of the pack is fitted by itself, and ERFA's theories are independent of them all. */
static void the_packs_files_meet_each_other_and_the_fallback(void **state) {
    es_system sol;
    expect_ok(es_system_open(test_world(), ES_SOL, &sol, &error));
    for (int file = 0; file <= ES_EPHEMERIS_FILES; file++) {
        const es_instant joint = es_instant_of_jd(ES_EPHEMERIS_FIRST_JD, file * ES_EPHEMERIS_FILE_DAYS);
        const bool is_end = file == 0 || file == ES_EPHEMERIS_FILES;
        for (int body = ES_MERCURY; body <= ES_LUNA; body++) {
            const es_state before = es_body_state_from_parent(&sol, body, es_instant_after(joint, -1));
            const es_vec3 after_m =
                es_body_state_from_parent(&sol, body, es_instant_after(joint, 1)).position_m;
            const double step =
                es_length(es_sub(es_add_scaled(before.position_m, before.velocity_m_s, 2), after_m)) /
                es_length(after_m);
            expect_between(step / ES_ARCSEC, 0, !is_end ? 0.1 : body == ES_PLUTO ? 7200 : 200);
        }
    }
}

static void outside_the_pack_there_is_an_answer_and_a_warning(void **state) {
    static const char *const times[] = {"-000762-06-15T12:00Z", "+012000-01-01T00:00Z", "1799-06-01T00:00Z"};
    for (int i = 0; i < ES_COUNT(times); i++) {
        const program_run run = run_program("where Sun --site 36,43,0 --time %s --json", times[i]);
        assert_int_equal(run.exit_code, 0);
        expect_contains(run.err, "extrapolated");
        assert_non_null(strstr(run.out, "\"alt_deg\""));
        assert_null(strstr(run.out, "\"alt_deg\":\tnull"));
    }
    expect_contains(run_program("link --picture '?shot=2&time=%%2B012000-01-01T00:00Z'").out,
                    "time=%2B012000-01-01T00:00:00Z&");
    expect_contains(run_program("link --picture '?shot=2&time=-000762-06-15T12:00Z'").out,
                    "time=-000762-06-15T12:00:00Z&");
    assert_null(strstr(run_program("where Sun --time 2399-12-31").err, "extrapolated"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_chebyshev_types_are_read_in_either_byte_order),
        cmocka_unit_test(a_damaged_file_is_refused_or_read_within_its_bytes),
        cmocka_unit_test(a_users_file_wins_where_it_has_the_body),
        cmocka_unit_test(files_stack_and_asteroids_answer_to_either_numbering),
        cmocka_unit_test(the_packs_files_meet_each_other_and_the_fallback),
        cmocka_unit_test(outside_the_pack_there_is_an_answer_and_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
