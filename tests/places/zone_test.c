#include "support/expect.h"
#include "support/picture.h"
#include "support/program.h"

static void expect_zone(es_view *view, const char *zone) {
    assert_string_equal(es_view_get(view, "zone"), zone);
}

static void expect_noon_at(es_view *view, const char *utc) {
    expect_ok(es_view_set(view, "time", "2025-01-10 12:00", &error));
    expect_contains(es_view_link(view), utc);
}

static void bare_coordinates_show_their_zone_and_read_times_as_utc(void **state) {
    es_view *view = open_view("--site 27.7,85.3");
    expect_zone(view, "Asia/Kathmandu");
    expect_noon_at(view, "T12:00");
    expect_ok(es_view_set(view, "zone", "auto", &error));
    expect_noon_at(view, "T06:15");
    expect_ok(es_view_set(view, "site", "-31.9,115.9", &error));
    expect_noon_at(view, "T04:00");
    expect_ok(es_view_set_json(view, "{\"at\": \"Mars\", \"site\": \"27.7,85.3\"}", &error));
    expect_zone(view, "");
    es_view_close(view);
}

static void a_zone_goes_with_the_place_unless_it_was_chosen(void **state) {
    const char *moab = "?shot=2&framing.surface.latitude=38.57&framing.surface.longitude=-109.55";
    es_view *view = open_view("--site Tokyo");
    expect_ok(es_view_open_picture(view, moab, &error));
    expect_zone(view, "America/Denver");
    expect_ok(es_view_set(view, "zone", "Europe/Paris", &error));
    expect_ok(es_view_open_picture(view, moab, &error));
    expect_zone(view, "Europe/Paris");
    es_view_close(view);
}

static void auto_gives_each_row_of_a_batch_its_own_clock(void **state) {
    const char *rows =
        scratch_file("rows.csv", "time,lat,lon\n2025-01-10 12:00,27.7,85.3\n2025-01-10 12:00,0,-30\n");
    const cJSON *row = ask_program("where Sun --zone auto --batch %s", rows)->child;
    assert_string_equal(json_text(row, "utc"), "2025-01-10T06:15:00Z");
    assert_string_equal(json_text(row->next, "utc"), "2025-01-10T14:00:00Z");
    row = ask_program("where Sun --site 27.7,85.3 --batch %s", rows)->child;
    assert_string_equal(json_text(row, "utc"), "2025-01-10T12:00:00Z");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bare_coordinates_show_their_zone_and_read_times_as_utc),
        cmocka_unit_test(a_zone_goes_with_the_place_unless_it_was_chosen),
        cmocka_unit_test(auto_gives_each_row_of_a_batch_its_own_clock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
