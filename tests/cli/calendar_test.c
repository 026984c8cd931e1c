/* The calendars and tables that the program writes, as libical and Python's csv module read them. */
#include "support/expect.h"
#include "support/program.h"

#include <stdlib.h>
#include <string.h>

#include <libical/ical.h>

#include "text/cell.h"
#include "text/icalendar.h"

#define REYKJAVIK "almanac --site 64.15,-21.95 --zone Atlantic/Reykjavik --date 2024-06-28"

static icalcomponent *read_calendar(const char *text) {
    icalcomponent *calendar = icalparser_parse_string(text);
    assert_non_null(calendar);
    assert_true(icalrestriction_check(calendar));
    assert_int_equal(icalcomponent_count_errors(calendar), 0);
    assert_true(icalcomponent_count_components(calendar, ICAL_ANY_COMPONENT) > 0);
    return calendar;
}

/* The `nth` entry with that summary, from 1; or NULL. */
static icalcomponent *entry_named(icalcomponent *calendar, const char *summary, int nth) {
    icalcomponent *entry = icalcomponent_get_first_component(calendar, ICAL_VEVENT_COMPONENT);
    while (entry && (strcmp(icalcomponent_get_summary(entry), summary) != 0 || --nth > 0))
        entry = icalcomponent_get_next_component(calendar, ICAL_VEVENT_COMPONENT);
    return entry;
}

static const char *start_of(icalcomponent *entry) {
    assert_non_null(entry);
    return icaltime_as_ical_string(icalcomponent_get_dtstart(entry));
}

static void a_calendar_with_no_event_still_has_a_component(void **state) {
    icalcomponent *calendar =
        read_calendar(run_program("events --date 2026-05 --kind transit --format ics").out);
    assert_int_equal(icalcomponent_count_components(calendar, ICAL_VEVENT_COMPONENT), 0);
    icalcomponent_free(calendar);
}

/* NASA has Dallas's eclipse from 17:23 to 20:02 UT. */
static void an_eclipse_runs_from_first_contact_to_last(void **state) {
    icalcomponent *calendar = read_calendar(
        run_program("events --site 32.78,-96.80 --zone America/Chicago --date 2024 --format ics").out);
    icalcomponent *eclipse = entry_named(calendar, "Total solar eclipse", 1);
    expect_contains(start_of(eclipse), "20240408T1723");
    expect_contains(icaltime_as_ical_string(icalcomponent_get_dtend(eclipse)), "20240408T2002");
    icalcomponent_free(calendar);
}

static void a_days_calendar_has_both_sunsets_and_an_hour_that_passes_midnight(void **state) {
    icalcomponent *calendar = read_calendar(run_program(REYKJAVIK " --format ics").out);
    icalcomponent *first = entry_named(calendar, "Sunset", 1), *second = entry_named(calendar, "Sunset", 2);
    expect_contains(start_of(first), "20240628T0000");
    expect_contains(start_of(second), "20240628T2359");
    assert_string_not_equal(icalcomponent_get_uid(first), icalcomponent_get_uid(second));
    expect_contains(icalcomponent_get_description(second), "time=2024-06-28T23");
    expect_contains(icaltime_as_ical_string(icalcomponent_get_dtend(entry_named(calendar, "Golden hour", 1))),
                    "20240629T04");
    icalcomponent_free(calendar);
}

static void text_stays_text_in_a_calendar(void **state) {
    char written[1024] = "";
    FILE *out = fmemopen(written, sizeof written, "w");
    icalendar calendar = icalendar_begin(out);
    icalendar_entry entry = {
        .summary = "a,b;c\\\nEND:VEVENT",
        .start = "1840-03-08T23:59:00-00:01:15",
        .description = "°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°°"};
    expect_ok(icalendar_add(&calendar, &entry, &error));
    icalendar_end(&calendar);
    fclose(out);
    icalcomponent *read = read_calendar(written), *event = entry_named(read, entry.summary, 1);
    assert_string_equal(start_of(event), "18400309T000015Z");
    assert_string_equal(icalcomponent_get_description(event), entry.description);
    icalcomponent_free(read);
    for (const char *line = written; *line; line = strchr(line, '\n') + 1) {
        assert_in_range(strcspn(line, "\r"), 1, 75);
        assert_int_not_equal((unsigned char)line[1] & 0xc0, 0x80);
    }
}

static void a_calendar_holds_the_years_1_to_9999(void **state) {
    static const char days[] = "almanac --site 0,0 --format ics --date";
    assert_int_equal(run_program("%s 0001-01-02", days).exit_code, 0);
    assert_int_equal(run_program("%s 9999-12-30", days).exit_code, 0);
    expect_refused("1 to 9999", "%s 0000-12-31", days);
    expect_refused("1 to 9999", "%s +010000-01-01", days);
}

/* A list of rows, each an object by the header's names. The caller deletes it. */
static cJSON *read_csv(const char *text) {
    static const char script[] = "import csv, json, sys; print(json.dumps(list(csv.DictReader("
                                 "open(sys.argv[1], newline='', encoding='utf-8'), strict=True))))";
    char command[1024];
    const char *read = scratch_path("read.json");
    snprintf(command, sizeof command, "python3 -c \"%s\" %s >%s", script, scratch_file("table.csv", text),
             read);
    assert_int_equal(system(command), 0);
    char *json = file_contents(read, NULL);
    cJSON *rows = cJSON_Parse(json);
    free(json);
    return rows;
}

/* Each cell that the JSON has too holds the same, and no row is longer or shorter than the header. */
static void expect_csv_as_json(const char *command) {
    cJSON *rows = read_csv(run_program("%s --format csv", command).out);
    const cJSON *list = ask_program("%s", command), *row = rows->child;
    assert_int_equal(cJSON_GetArraySize(rows), cJSON_GetArraySize(list));
    assert_non_null(row);
    for (const cJSON *answer = list->child; answer; answer = answer->next, row = row->next)
        for (const cJSON *cell = row->child; cell; cell = cell->next) {
            const cJSON *value = cJSON_GetObjectItem(answer, cell->string);
            assert_true(cJSON_IsString(cell));
            if (cJSON_IsString(value)) assert_string_equal(cell->valuestring, value->valuestring);
            if (cJSON_IsNumber(value)) expect_near(strtod(cell->valuestring, NULL), value->valuedouble, 0);
            if (cJSON_IsNull(value)) assert_string_equal(cell->valuestring, "");
        }
    cJSON_Delete(rows);
}

static void a_table_reads_back_as_its_json(void **state) {
    expect_csv_as_json(REYKJAVIK " --days 3 M31");
    expect_csv_as_json("almanac --site Rome --date 1582-12-30 --days 4");
    expect_csv_as_json("events --site Graz --date 2026");
}

static void a_second_sunset_has_its_own_column(void **state) {
    cJSON *rows = read_csv(run_program(REYKJAVIK " --days 2 --format csv").out);
    expect_contains(json_text(rows->child, "sunset_2"), "2024-06-28T23:59:");
    expect_contains(json_text(rows->child, "sunset_2_az_deg"), "33");
    assert_string_equal(json_text(rows->child->next, "sunset_2"), "");
    cJSON_Delete(rows);
}

static void text_stays_text_in_a_spreadsheet(void **state) {
    static const char *const cases[][2] = {
        {"=1+1", "'=1+1"},   {"@SUM(A1)", "'@SUM(A1)"},
        {"-2+A1", "'-2+A1"}, {"a,\"b\"\n", "a,\"b\"\n"},
        {"a;=b", "a;=b"},    {"-000762-06-15T12:00:00Z", "-000762-06-15T12:00:00Z"}};
    char written[256] = "";
    FILE *out = fmemopen(written, sizeof written, "w");
    fputs("text\n", out);
    for (int i = 0; i < ES_COUNT(cases); i++) cell_write_text(out, cases[i][0]), fputc('\n', out);
    fclose(out);
    expect_contains(written, "\"a;=b\""); /* for a spreadsheet that splits at semicolons */
    cJSON *rows = read_csv(written);
    for (int i = 0; i < ES_COUNT(cases); i++)
        assert_string_equal(json_text(cJSON_GetArrayItem(rows, i), "text"), cases[i][1]);
    cJSON_Delete(rows);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_calendar_with_no_event_still_has_a_component),
        cmocka_unit_test(an_eclipse_runs_from_first_contact_to_last),
        cmocka_unit_test(a_days_calendar_has_both_sunsets_and_an_hour_that_passes_midnight),
        cmocka_unit_test(text_stays_text_in_a_calendar),
        cmocka_unit_test(a_calendar_holds_the_years_1_to_9999),
        cmocka_unit_test(a_table_reads_back_as_its_json),
        cmocka_unit_test(a_second_sunset_has_its_own_column),
        cmocka_unit_test(text_stays_text_in_a_spreadsheet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
