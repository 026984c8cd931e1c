#include "support/expect.h"
#include "support/program.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "native/output_file.h"

#define HEADER "utc,lat_deg,lon_deg,height_m,body\n"

static program_run batch(const char *text, const char *flags) {
    return run_program("where --batch %s %s", scratch_file("rows.csv", text), flags);
}

/* Skyfield with DE421 has the Moon at azimuth 111.917 there. */
static void a_file_is_read_however_it_was_saved(void **state) {
    static const char *const files[] = {
        HEADER "2023-01-31T15:11Z,60.188,24.915,12.5,Moon\n",
        "\xef\xbb\xbfUTC,Lat_Deg,LON_DEG,Height_m,Body\r\n\r\n2023-01-31 "
        "15:11,60.188,24.915,12.5,moon\r\n,,,,\r\n",
        "Observing list, January\n\nutc;lat_deg;lon_deg;height_m;body\n31.01.2023 "
        "15:11;60,188;24,915;12,5;Moon",
        "sep=;\rutc;lat_deg;lon_deg;height_m;body;\r2023-01-31T15:11Z;60.188;24.915;12.5;Moon;\r",
        "Object\tLatitude\tLongitude\tElevation (m)\tDate\tTime\tZone\nMOON\t60.188° N\t24.915° E\t12.5 "
        "m\t31 "
        "Jan 2023\t5:11 PM\tEurope/Helsinki\n",
        "# made by hand\n\"note\",\"utc\",\"lat_deg\",\"lon_deg\",\"height_m\",\"body\"\n\"two\nlines, "
        "\"\"quoted\"\"\", 2023-01-31T15:11Z ,\"60,188\",24.915,12.5, Moon \n"};
    char *plain = strdup(batch(files[0], "").out);
    expect_contains(plain, "\n2023-01-31T15:11:00Z,60.188000,24.915000,12.5,Moon,");
    expect_contains(plain, ",111.91");
    for (int i = 1; i < ES_COUNT(files); i++) {
        const program_run run = batch(files[i], "");
        assert_string_equal(run.err, "");
        assert_string_equal(run.out, plain);
    }
    free(plain);
}

static void flags_stand_in_for_columns(void **state) {
    const char *rows = scratch_file("times.csv", "time\n2023-08-19 01:00\n");
    const cJSON *row = ask_program("where Sun --site 'Los Angeles' --batch %s", rows)->child;
    assert_string_equal(json_text(row, "utc"), "2023-08-19T08:00:00Z");
    expect_near(json_number(row, "alt_deg"), -43.1, 0.3);
    expect_contains(batch("date,time,body,center\n2023-08-19,7 pm,Sun,Earth\n", "").out,
                    "2023-08-19T19:00:00Z");
    expect_contains(batch("utc,site,body\n2023-08-19 01:00,Los Angeles,Sun\n", "").out,
                    "2023-08-19T01:00:00Z");
}

/* JPL Horizons has Titan at x = -946,803 km from Saturn. */
static void a_centre_gives_vectors(void **state) {
    const cJSON *row =
        ask_program("where --batch %s",
                    scratch_file("vectors.csv", "utc,body,center\nJD 2451545.0 TT,titan,saturn\n"))
            ->child;
    expect_near(json_number(row, "x_km"), -946803, 200);
    assert_string_equal(json_text(row, "utc"), "2000-01-01T11:58:55.816Z");
}

static void a_bad_row_is_reported_by_its_line_and_keeps_its_place(void **state) {
    static const char rows[] =
        "Title\n" HEADER "\n2023-01-31,0,0,0,Marz\n03/04/2025,0,0,0,Mars\n2023-01-31,(9),0,0,Mars\n"
        "2023-01-31,60,188,24,915,0,Mars\n2023-01-31,0,0,\"1,316\",Mars\n15:11,0,0,0,Mars\n2023-01-31,0,0,0,"
        "Mars\n";
    const program_run run = batch(rows, "");
    assert_int_equal(run.exit_code, 2);
    static const char *const reports[] = {"line 4: body:",
                                          "line 5: utc: '03/04/2025'",
                                          "line 6: '(9)' is not a usable latitude",
                                          "line 7: it has more cells",
                                          "line 8: height_m: \"1,316\" is ambiguous",
                                          "line 9: utc: '15:11' has no date",
                                          "6 of its 7 rows"};
    for (int i = 0; i < ES_COUNT(reports); i++) expect_contains(run.err, reports[i]);
    expect_contains(run.out, ",,,\n2023-01-31T00:00:00Z,0.000000,0.000000,0.0,Mars,");
    expect_contains(batch("date,time,body,center\n03/04/2025,19:30 +0100,Sun,Earth\n", "").err,
                    "3 April or 4 March");
    const char *output = scratch_path("answers.csv");
    assert_int_equal(run_program("where --batch %s -o %s", scratch_file("rows.csv", rows), output).exit_code,
                     2);
    assert_int_not_equal(access(output, F_OK), 0);
}

static void a_file_that_cannot_be_used_says_why(void **state) {
    expect_refused("no column lon_deg", "where --batch %s", scratch_file("a.csv", "utc,lat_deg,body\n"));
    expect_refused("no header", "where --batch %s", scratch_file("a.csv", "2023-01-31,0,0,0,Mars\n"));
    expect_refused("two columns", "where --batch %s", scratch_file("a.csv", "utc,body,body,center\n"));
    expect_contains(batch(HEADER "2023-01-31,0,0,0,\"Mars\n2023-01-31,0,0,0,Mars\n", "").err,
                    "line 2: a quotation mark");
    const char *wide = scratch_path("wide.csv");
    expect_ok(es_output_write(wide, "\xff\xfeu\0t\0c\0", 8, &error));
    expect_refused("UTF-8", "where --batch %s", wide);
}

static void a_mark_between_thousands_is_never_taken_for_a_decimal_one(void **state) {
    static const char *const cases[][2] = {{"48,85;2,29;1.200", NULL},
                                           {"48,85;2,29;1.200 m", NULL},
                                           {"48.85;2.29;1,200", NULL},
                                           {"48;2;1.200", NULL},
                                           {"48;2;-1,200", NULL},
                                           {"48,85;2,29;1.200,5", "1200.5"},
                                           {"48.85;2.29;1,200.5", "1200.5"},
                                           {"48,85;2,29;1\u202f200", "1200.0"},
                                           {"48.85;2.29;1'200 m", "1200.0"},
                                           {"48;2;1.200.000", "1200000.0"},
                                           {"48,85;2,29;35,500", "35.5"},
                                           {"48.85;2.29;35.500", "35.5"},
                                           {"48,85;2,29;0.500", "0.5"},
                                           {"48,85;2,29;1 000 ft", "304.8"}};
    for (int i = 0; i < ES_COUNT(cases); i++) {
        char text[256];
        snprintf(text, sizeof text, "utc;body;lat;lon;height\n2025-03-08;Mars;%s\n", cases[i][0]);
        const program_run run = batch(text, "");
        snprintf(text, sizeof text, ",%s,Mars,", cases[i][1] ? cases[i][1] : "");
        assert_int_equal(run.exit_code, cases[i][1] ? 0 : 2);
        expect_contains(cases[i][1] ? run.out : run.err, cases[i][1] ? text : "is ambiguous");
    }
    expect_contains(batch("utc,body,lat,lon,Elevation (ft)\n2025-03-08,Mars,0,0,1000\n", "").out,
                    ",304.8,Mars,");
}

/* A file with `titles` lines over a header of `cells`, and one row of `bytes`. */
static program_run batch_of_size(int titles, int cells, int bytes) {
    char *text = NULL;
    FILE *out = open_memstream(&text, &(size_t){0});
    for (int i = 0; i < titles; i++) fputs("Observing list\n", out);
    fputs("utc,body,center", out);
    for (int i = 3; i < cells; i++) fprintf(out, ",note %d", i);
    fprintf(out, "\n%-*s\n", bytes, "2025-03-08,Mars,Sun");
    fclose(out);
    const program_run run = batch(text, "");
    free(text);
    return run;
}

static void a_file_may_reach_each_limit_and_not_pass_it(void **state) {
    assert_int_equal(batch_of_size(100, 256, 16383).exit_code, 0);
    expect_contains(batch_of_size(101, 3, 20).err, "at most 100 title lines");
    expect_contains(batch_of_size(0, 257, 20).err, "at most 256 cells");
    expect_contains(batch_of_size(0, 3, 16384).err, "16383 bytes");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_is_read_however_it_was_saved),
        cmocka_unit_test(flags_stand_in_for_columns),
        cmocka_unit_test(a_centre_gives_vectors),
        cmocka_unit_test(a_bad_row_is_reported_by_its_line_and_keeps_its_place),
        cmocka_unit_test(a_file_that_cannot_be_used_says_why),
        cmocka_unit_test(a_mark_between_thousands_is_never_taken_for_a_decimal_one),
        cmocka_unit_test(a_file_may_reach_each_limit_and_not_pass_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
