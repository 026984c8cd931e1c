#include "support/data.h"
#include "support/expect.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/random.h"
#include "time/calendar.h"
#include "time/text.h"
#include "time/zone.h"

static es_instant instant(const char *text, const char *zone) {
    es_instant at;
    expect_ok(es_time_parse(test_host(), text, zone, &at, &error));
    return at;
}

static void expect_read_as(const char *text, const char *zone, const char *wanted) {
    char printed[ES_TIME_TEXT];
    if (strcmp(es_time_text(instant(text, zone), printed), wanted) != 0)
        fail_msg("'%s' is %s, and not %s", text, printed, wanted);
}

static void expect_refusal(const char *text, const char *zone, const char *reason) {
    es_instant at;
    es_error error;
    if (es_time_parse(test_host(), text, zone, &at, &error) != ES_BAD_INPUT)
        fail_msg("'%s' is accepted", text);
    expect_contains(error.message, reason);
}

/* TT - TAI is 32.184 s, and the IERS gives TAI - UTC as 10 s in 1972, 32 s in 2000 and 37 s from 2017. */
static void terrestrial_time_follows_the_leap_seconds(void **state) {
    expect_near(es_seconds_between(instant("2000-01-01 12:00 TT", NULL), instant("2000-01-01T12:00Z", NULL)),
                64.184, 1e-6);
    expect_near(es_seconds_between(instant("1972-01-01 00:00 TT", NULL), instant("1972-01-01T00:00Z", NULL)),
                42.184, 1e-6);
    expect_near(es_seconds_between(instant("2300-06-01 00:00 TT", NULL), instant("2300-06-01T00:00Z", NULL)),
                69.184, 1e-6);
    expect_near(es_days_since_j2000(instant("JD 2451545.0 TT", NULL)), 0, 0);
}

/* Delta-T as JPL and the US Naval Observatory tabulate it. */
static void a_stamp_before_1972_is_the_earths_rotation(void **state) {
    expect_near(es_seconds_between(instant("1950-01-01 00:00 TT", NULL), instant("1950-01-01T00:00Z", NULL)),
                29.1, 0.2);
    expect_near(es_delta_t(instant("1900-01-01", NULL)), -2.7, 1);
    expect_near(es_delta_t(instant("2000-01-01", NULL)), 63.83, 0.02);
    /* The knots of Stephenson, Morrison and Hohenkerk 2016, from either side. */
    static const double knots[][2] = {
        {-720, 20550.6}, {400, 6604.4}, {1000, 1467.7}, {1500, 292.6}, {1650, 43.7}};
    for (int i = 0; i < ES_COUNT(knots); i++)
        for (int side = -1; side <= 1; side += 2)
            expect_near(es_delta_t(es_instant_of_jd(ES_J2000_JD, (knots[i][0] - 2000) * 365.2425 + side)),
                        knots[i][1], 0.2);
}

static void a_leap_second_is_a_second(void **state) {
    expect_read_as("2016-12-31T23:59:60Z", NULL, "2016-12-31T23:59:60Z");
    expect_read_as("2017-01-01 00:59:60.5", "Europe/Paris", "2016-12-31T23:59:60.500Z");
    expect_near(es_seconds_between(instant("2016-12-31T23:59:59Z", NULL), instant("2017-01-01T00:00Z", NULL)),
                2, 1e-6);
    expect_refusal("2017-12-31T23:59:60Z", NULL, "no leap second");
}

static void years_before_christ_are_shown_both_ways(void **state) {
    char note[ES_TIME_NOTE];
    es_instant at;
    expect_ok(es_time_read(NULL, "763-06-15 BC", NULL, &at, note, &error));
    assert_int_equal(es_civil_of(es_instant_after(at, 1)).day, 1442903);
    expect_contains(note, "15 June 763 BC (astronomical year -762) Julian");
    expect_contains(note, "1442903");
    expect_read_as("June 15, 763 B.C. 12:00", NULL, "-000762-06-07T12:00:00Z");
    expect_refusal("0 BC", NULL, "no year 0");
}

static void an_old_date_names_its_calendar(void **state) {
    char note[ES_TIME_NOTE], text[ES_TIME_TEXT];
    es_instant at;
    es_days days;
    expect_ok(es_days_parse(NULL, "1500-02-29 Julian", NULL, &days, &error));
    assert_int_equal(days.first, 2268992);
    expect_ok(es_days_parse(NULL, "1582-10-04 Julian", NULL, &days, &error));
    assert_string_equal(es_date_text(days.first + 1, text), "1582-10-15");
    expect_ok(es_time_read(NULL, "1500-03-10T12:00Z", NULL, &at, note, &error));
    expect_contains(note, "29 February 1500 Julian, 1500-03-10 Gregorian");
    expect_refusal("1500-02-29", NULL, "add Julian");
    expect_refusal("10 October 1582", NULL, "Julian or Gregorian");
}

static void long_years_survive_printing(void **state) {
    expect_read_as("-000762-06-15T12:00Z", NULL, "-000762-06-15T12:00:00Z");
    expect_read_as("+012000-01-01T00:00Z", NULL, "+012000-01-01T00:00:00Z");
    expect_refusal("+099000-01-01T00:00Z", NULL, "years run from");
}

static void a_time_is_read_however_it_is_written(void **state) {
    static const char *const spellings[] = {
        "2025-03-08T19:30Z",
        "2025-03-08 19:30",
        "20250308T193000Z",
        "2025/03/08 19:30",
        "2025:03:08 19:30:00",
        "2025-03-08 20:30 +01:00",
        "2025-03-08T11:30:00-0800",
        "2025-03-09 01:15 UTC+5:45",
        "8 March 2025 19:30 UTC",
        "March 8th, 2025 at 7:30 PM",
        "Sat, 08 Mar 2025 19:30:00 GMT",
        "8 mar 2025 7.30 p.m.",
        "08.03.2025 19:30",
        "7:30\u202fPM 8 March 2025",
        "2025-03-08 14:30 EST",
        "2025-03-08 20:30 Europe/Paris",
        "2025-03-08 19h30",
        "Sat Mar 08 2025 20:30:00 GMT+0100 (Central European Standard Time)",
        "  2025\u201103\u201108\u00a019:30\n",
        "2025-03-08T20:30+01:00[Europe/Paris]",
        "JD 2460743.3125",
        "MJD 60742.8125",
        "@1741462200",
        "2025 03 08.8125",
        "2025 Mar. 8.8125",
        "2025-03-08 2:30 pm ET"};
    for (int i = 0; i < ES_COUNT(spellings); i++) expect_read_as(spellings[i], NULL, "2025-03-08T19:30:00Z");
    expect_read_as("25/12/2025 12:00 am", NULL, "2025-12-25T00:00:00Z");
    expect_read_as("12/25/2025 12:00 pm", NULL, "2025-12-25T12:00:00Z");
    expect_read_as("2025-03-12 noon", NULL, "2025-03-12T12:00:00Z");
    expect_read_as("12 noon 8 March 2025", NULL, "2025-03-08T12:00:00Z");
    expect_read_as("2025-07-08 14:30 ET", NULL, "2025-07-08T18:30:00Z");
    expect_read_as("2025-03-08 24:00", NULL, "2025-03-09T00:00:00Z");
}

static void what_is_ambiguous_or_impossible_is_refused_with_the_reason(void **state) {
    static const char *const cases[][2] = {{"03/04/2025", "3 April or 4 March"},
                                           {"8/3/25", "year in full"},
                                           {"2025-02-30T00:00Z", "28 days"},
                                           {"2025-13-01", "no month 13"},
                                           {"2025-03-08 19:30 IST", "more than one"},
                                           {"2025-03-08 25:00", "24:00"},
                                           {"2025-03-08 19:61", "no minute 61"},
                                           {"Monday 8 March 2025", "Saturday"},
                                           {"2025-03-08 14:00 am", "12-hour"},
                                           {"8 March", "no year"},
                                           {"", "no date"},
                                           {"soon", "not part of a date"},
                                           {"2025-03-08 midnight", "two midnights"},
                                           {"2025.5", "fraction of the year"},
                                           {"2460743.3125", "put JD"},
                                           {"45724.81", "usable time"}};
    for (int i = 0; i < ES_COUNT(cases); i++) expect_refusal(cases[i][0], NULL, cases[i][1]);
}

static void a_local_time_follows_its_zones_clocks(void **state) {
    expect_read_as("2023-08-19 01:00", "America/Los_Angeles", "2023-08-19T08:00:00Z");
    expect_read_as("2023-08-19 01:00", "america/los angeles", "2023-08-19T08:00:00Z");
    expect_read_as("2023-08-19 01:00Z", "America/Los_Angeles", "2023-08-19T01:00:00Z");
    expect_read_as("2021-03-28 03:30", "Europe/Vienna", "2021-03-28T01:30:00Z");
    expect_read_as("2021-10-31 02:30 +01:00", "Europe/Vienna", "2021-10-31T01:30:00Z");
    expect_refusal("2021-03-28 02:30", "Europe/Vienna", "02:30 does not exist");
    expect_refusal("2021-10-31 02:30", "Europe/Vienna", "happens twice");
    expect_refusal("2021-10-31 12:00", "Europe/Atlantis", "no time zone");
}

static void rounding_gives_a_short_stamp(void **state) {
    char text[ES_TIME_TEXT];
    assert_string_equal(es_time_text(es_instant_rounded(es_instant_of_unix(1741462200.4519), 1000), text),
                        "2025-03-08T19:30:00.452Z");
    assert_string_equal(es_time_text(es_instant_rounded(instant("2016-12-31T23:59:59.7Z", NULL), 1), text),
                        "2016-12-31T23:59:60Z");
}

static void tonight_runs_on_into_the_morning(void **state) {
    expect_near(es_seconds_between(instant("tonight 11pm", NULL), instant("tonight 1am", NULL)), 7200, 1e-3);
}

static void a_month_or_a_year_is_all_of_its_days(void **state) {
    es_days days;
    expect_ok(es_days_parse(NULL, "February 2024", NULL, &days, &error));
    assert_int_equal(days.last - days.first + 1, 29);
    expect_ok(es_days_parse(NULL, "2100", NULL, &days, &error));
    assert_int_equal(days.last - days.first + 1, 365);
}

static void any_instant_reads_back_exactly(void **state) {
    for (uint64_t i = 0; i < 3000; i++) {
        const double years = i % 2 ? 100 : 14000, share = (double)(es_hash(7, i) >> 11) / 0x1p53;
        const es_instant at = es_instant_of_jd(ES_J2000_JD, (2 * share - 1) * 365 * years);
        char text[ES_TIME_TEXT];
        const es_instant back = instant(es_time_text(at, text), NULL);
        if (back.day != at.day || back.fraction != at.fraction) fail_msg("%s does not read back", text);
        for (es_calendar calendar = ES_GREGORIAN; calendar <= ES_JULIAN; calendar++)
            assert_int_equal(es_day_number(es_date_of((int)at.day, calendar), calendar), (int)at.day);
    }
}

/* The offsets are the IANA database's, and its standing rules carried on. */
static void zones_hold_in_any_year_and_leave_the_process_alone(void **state) {
    static const char *const cases[][3] = {{"1840-07-01T12:00Z", "Europe/London", "11:58:45-00:01:15"},
                                           {"-005000-07-01T12:00Z", "asia/tokyo", "21:18:59+09:18:59"},
                                           {"2025-07-01T12:00Z", "Asia/Almaty", "17:00:00+05:00"},
                                           {"2038-07-01T12:00Z", "America/New York", "08:00:00-04:00"},
                                           {"2100-07-01T12:00Z", "Europe/Dublin", "13:00:00+01:00"},
                                           {"2100-01-01T12:00Z", "Europe/Dublin", "12:00:00+00:00"},
                                           {"9000-01-01T12:00Z", "Australia/Sydney", "23:00:00+11:00"}};
    setenv("TZ", "HST10", 1);
    tzset();
    for (int i = 0; i < ES_COUNT(cases); i++) {
        char local[ES_TIME_TEXT];
        expect_ok(es_time_local(test_host(), cases[i][1], instant(cases[i][0], NULL), local, &error));
        assert_string_equal(strchr(local, 'T') + 1, cases[i][2]);
    }
    assert_string_equal(getenv("TZ"), "HST10");
    assert_int_equal(localtime(&(time_t){0})->tm_gmtoff, -10 * 3600);
    expect_refusal("2021-10-31 12:00", "Europe", "no time zone");
    expect_refusal("2021-10-31 12:00", "zone.tab", "no time zone");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(terrestrial_time_follows_the_leap_seconds),
        cmocka_unit_test(a_stamp_before_1972_is_the_earths_rotation),
        cmocka_unit_test(a_leap_second_is_a_second),
        cmocka_unit_test(years_before_christ_are_shown_both_ways),
        cmocka_unit_test(an_old_date_names_its_calendar),
        cmocka_unit_test(long_years_survive_printing),
        cmocka_unit_test(a_time_is_read_however_it_is_written),
        cmocka_unit_test(what_is_ambiguous_or_impossible_is_refused_with_the_reason),
        cmocka_unit_test(a_local_time_follows_its_zones_clocks),
        cmocka_unit_test(rounding_gives_a_short_stamp),
        cmocka_unit_test(tonight_runs_on_into_the_morning),
        cmocka_unit_test(a_month_or_a_year_is_all_of_its_days),
        cmocka_unit_test(any_instant_reads_back_exactly),
        cmocka_unit_test(zones_hold_in_any_year_and_leave_the_process_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
