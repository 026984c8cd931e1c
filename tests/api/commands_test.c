#include "base/number.h"
#include "support/expect.h"

#include <stdlib.h>
#include <string.h>

#include "api/view.h"
#include "earthshine/commands.h"
#include "earthshine/files.h"
#include "settings/fields.h"
#include "support/json.h"
#include "support/picture.h"
#include "support/program.h"

static es_view *view;
static const cJSON *last;

static const cJSON *call(const char *verb, const char *arguments) {
    const char *result = NULL;
    expect_ok(es_view_call(view, verb, quoted(arguments), &result, &error));
    return last = parsed(result);
}

static void start(const char *fields) {
    es_view_close(view);
    view = open_view("--time 2025-06-21T12:00Z --size 1280x720 %s", fields);
}

static void the_edit_schema_holds_every_field_but_the_hosts(void **state) {
    start("");
    const cJSON *edit = listed(last = parsed(es_view_verbs(view)), "name", "scene_edit");
    char *keys = cJSON_Print(json_at(edit, "inputSchema/properties/operations/items/properties/field/enum"));
    for (const es_field *field = es_fields; field < es_fields + es_field_count; field++) {
        char key[128];
        es_format(key, sizeof key, "\"%s\"", field->key);
        if (field->scope == ES_SCOPE_PICTURE) expect_contains(keys, key);
        if (field->scope == ES_SCOPE_HOST) assert_null(strstr(keys, key));
    }
    free(keys);
    const cJSON *fov = json_at(listed(last, "name", "frame"), "inputSchema/properties/fov");
    expect_near(json_number(fov, "maximum"), es_field_named("fov")->high, 0);
}

static void a_move_tells_what_is_on_screen_only_when_it_has_arrived(void **state) {
    start("");
    assert_true(
        cJSON_IsTrue(json_at(call("go_to", "{'name': 'Saturn', 'phase': 'half', 'fill': 0.3}"), "moving")));
    assert_null(json_at(last, "on_screen"));
    es_view_advance(view, 0.01);
    assert_string_equal(json_text(json_at(call("describe_view", ""), "on_screen/0"), "name"), "Earth");
    es_view_advance(view, 6);
    const cJSON *saturn = json_at(call("describe_view", "{}"), "on_screen/0");
    assert_string_equal(json_text(saturn, "name"), "Saturn");
    assert_true(json_number(saturn, "from_left") == 0.5 && json_number(saturn, "lit_share") == 0.5 &&
                json_number(saturn, "share_of_frame_height") == 0.3);
}

static void a_description_leaves_out_what_the_camera_cannot_see(void **state) {
    start("--site 0,0,0 --time 2025-01-01T23:00Z --aim Alnilam");
    assert_string_equal(json_text(call("describe_view", ""), "toward_constellation"), "Orion");
    assert_true(listed(json_at(last, "on_screen"), "name", "Rigel") &&
                !listed(json_at(last, "on_screen"), "name", "Polaris"));
    call("scene_edit",
         "{'operations': [{'field': 'mode', 'value': 'manual'}, {'field': 'fstop', 'value': 16}]}");
    assert_null(listed(json_at(call("describe_view", ""), "on_screen"), "name", "Rigel"));
    start("--site 0,0,0 --time 2025-07-01T11:00Z --aim Alnilam");
    assert_string_equal(json_text(json_at(call("describe_view", ""), "ground"), "light"), "day");
    assert_true(listed(json_at(last, "on_screen"), "name", "Sun") &&
                !listed(json_at(last, "on_screen"), "name", "Rigel"));
}

static void an_eclipsed_moon_is_described_as_dim_as_it_is(void **state) {
    /* A full Moon is of magnitude -12.7, and a totally eclipsed one some ten magnitudes fainter. */
    start("--site 30,-100,0 --terrain off --time 2025-03-14T06:59Z --aim Moon");
    expect_between(
        json_number(listed(json_at(call("describe_view", ""), "on_screen"), "name", "Moon"), "vmag"), -5, 3);
}

static void gentle_moves_end_where_they_said(void **state) {
    start("--at Mars --azimuth 350 --distance 10r");
    const es_orbit_arm *arm = &view->picture.settings.framing.orbit;
    const double distance_m = arm->distance_m;
    call("orbit", "{'degrees': 40, 'seconds': null}");
    call("pull_back", "{'factor': '6'}");
    call("approach", "{}");
    es_view_advance(view, 120);
    assert_false(cJSON_IsTrue(json_at(call("describe_view", ""), "moving")));
    expect_near(arm->azimuth, 30, 1e-9);
    expect_close(arm->distance_m, 3 * distance_m, 1e-12);
    assert_string_equal(json_text(call("stand_on", "{'name': 'Moon', 'seconds': 0}"), "arm"), "ground");
    assert_string_equal(json_text(json_at(last, "ground"), "light"), "day");
    assert_string_equal(
        json_text(json_at(call("frame", "{'aim': 'Earth', 'fov': 4, 'seconds': 0}"), "subject"), "name"),
        "Moon");
    call("frame", "{'target': 'Earth', 'seconds': 0}");
    assert_true(listed(json_at(last, "on_screen"), "name", "Earth") &&
                listed(json_at(last, "on_screen"), "name", "Moon"));
}

static void an_edit_is_one_step_of_undo(void **state) {
    start("");
    es_view_advance(view, 1);
    call("scene_edit", "{'operations': [{'field': 'lens.focal', 'value': 50}]}");
    call("scene_edit", "{'operations': [{'field': 'lens.focal', 'value': '85mm'}, {'field': 'air.enabled', "
                       "'value': false}]}");
    assert_int_equal(cJSON_GetArraySize(json_at(last, "changed")), 2);
    expect_near(json_number(json_at(call("scene_get", "{'group': 'lens'}"), "lens.focal"), "value"), 85, 0);
    call("scene_undo", "");
    expect_near(json_number(call("scene_get", ""), "lens.focal"), 50, 0);
    assert_true(cJSON_IsTrue(json_at(last, "air.enabled")));
    expect_near(json_number(json_at(call("scene_undo", "{'redo': true}"), "changed"), "lens.focal"), 85, 0);
}

static void looking_things_up_changes_neither_the_view_nor_the_world(void **state) {
    start("--site 32.78,-96.80");
    const uint64_t hash = es_world_hash(view->world);
    char *link = strdup(es_view_link(view));
    assert_string_equal(json_text(json_at(call("find", "{'text': 'satrun'}"), "matches/0"), "name"),
                        "Saturn");
    const cJSON *row = json_at(call("read_record", "{'name': 'Eris'}"), "groups/0/rows/1");
    assert_true(json_at(row, "key") && json_at(row, "basis") && !json_at(row, "label") &&
                json_number(last, "no_data") > 0);
    assert_int_equal(cJSON_GetArraySize(json_at(
                         call("survey", "{'radius': 12, 'rings': true, 'star': '', 'limit': 2}"), "nearest")),
                     2);
    /* Solar noon in Graz on the day before the clocks change, from Skyfield with DE421. */
    expect_contains(
        json_text(
            json_at(call("almanac", "{'site': '47.07,15.44', 'zone': 'Europe/Vienna', 'date': '2021-03-27'}"),
                    "days/0"),
            "solar_noon"),
        "T12:03:3");
    const cJSON *eclipse =
        json_at(call("events", "{'from': '2024-01-01', 'days': 200, 'kind': 'solar_eclipse'}"), "events/0");
    assert_string_equal(json_text(eclipse, "type"), "total");
    assert_string_equal(es_view_link(view), link);
    free(link);

    char arguments[1024];
    es_format(arguments, sizeof arguments, "{'link': '%s'}", json_text(eclipse, "link"));
    expect_contains(json_text(call("open_picture", arguments), "utc"), "2024-04-08T18:4");
    call("set_time", "{'time': '1066-10-14', 'rate': 100}");
    assert_true(view->clock_rate == 100 && es_world_hash(view->world) == hash);
}

static void a_bad_call_names_its_fault_and_changes_nothing(void **state) {
    static const char *const cases[][3] = {
        {"launch", "{}", "no such verb"},
        {"go_to", "{'name': 'Io'", "not JSON"},
        {"go_to", "[]", "object"},
        {"go_to", "{}", "name"},
        {"go_to", "{'name': 'Jupitr'}", "Jupiter"},
        {"go_to", "{'name': 'Io', 'speed': 9}", "name, phase, fill, seconds"},
        {"go_to", "{'name': ['Io']}", "one value"},
        {"orbit", "{'seconds': 1e9}", "0 to 120"},
        {"survey", "{'radius': 501}", "500"},
        {"scene_get", "{'group': 'lense'}", "no such field"},
        {"scene_undo", "{}", "nothing"},
        {"scene_edit", "{'operations': []}", "1 to 64"},
        {"scene_edit", "{'operations': [{'field': 'zoom', 'value': 2}, {'field': 'iso', 'value': -1}]}",
         "lens.iso"},
        {"scene_edit", "{'operations': [{'field': 'ephemeris', 'value': 'a.bsp'}]}", "only the host"},
        {"scene_edit", "{'operations': [{'field': 'curve', 'value': 'a.cube'}]}", "processing.curve"},
        {"open_picture", "{'link': 'picture.json'}", "no picture"},
        {"almanac", "{'site': 'Paris', 'days': 32}", "31"},
        {"almanac", "{'site': 'Paris', 'date': '2026'}", "31"},
        {"almanac", "{'site': 'Paris', 'date': 2026}", "31"},
        {"almanac", "{'site': 'Paris', 'days': 1, 'days': 3000}", "once"},
        {"almanac", "{'site': 'Paris', 'most_days': 3000}", "no such argument"},
        {"events", "{'site': 'Paris', 'days': 36526}", "36525"},
        {"drag", "{'x': 1, 'y': 1}", "no such verb"},
        {"take_picture", "{}", "no such verb"}};
    start("");
    char *before = strdup(es_view_values(view));
    for (int i = 0; i < ES_COUNT(cases); i++) {
        es_error error;
        const char *result = NULL;
        assert_int_equal(es_view_call(view, cases[i][0], quoted(cases[i][1]), &result, &error), ES_BAD_INPUT);
        expect_contains(error.message, cases[i][2]);
        assert_string_equal(es_view_values(view), before);
    }
    free(before);
}

static void a_skybox_is_named_and_hides_the_scene(void **state) {
    const float rgb[4 * 2 * 3] = {1};
    start("");
    assert_true(cJSON_IsNull(json_at(call("scene_get", ""), "skybox.primary")));
    const es_skybox_pixels pixels = {sizeof pixels,
                                     4,
                                     2,
                                     rgb,
                                     .name = "/home/me/skies/dusk.hdr",
                                     .file = {(const uint8_t *)rgb, sizeof rgb}};
    expect_ok(es_view_set_skybox_pixels(view, 0, &pixels, &error));
    assert_string_equal(json_text(call("scene_get", ""), "skybox.primary"), "dusk.hdr");
    assert_string_equal(
        json_text(json_at(call("scene_get", "{'group': 'skybox'}"), "skybox.primary"), "value"), "dusk.hdr");
    assert_null(json_at(call("describe_view", ""), "on_screen/0"));
    assert_true(cJSON_IsTrue(json_at(last, "hidden_by_skybox")));
    call("scene_edit",
         "{'operations': [{'field': 'source', 'value': 'atmosphere'}, {'field': 'north', 'value': 30}]}");
    assert_string_equal(json_text(json_at(call("describe_view", ""), "on_screen/0"), "name"), "Earth");
    expect_contains(json_text(last, "link"), "north=30");
}

static es_status run_as(es_caller caller, const char *name, const char *arguments) {
    const es_command_call command = {sizeof command, caller, name, .arguments = quoted(arguments)};
    char *result = NULL;
    const es_status status = es_view_command(view, &command, &result, NULL);
    es_answer_free(result);
    return status;
}

static const cJSON *offered_to(es_caller caller) {
    char *list = NULL;
    expect_ok(es_commands_describe(caller, &list, &error));
    last = parsed(list);
    es_answer_free(list);
    return last;
}

static bool is_spared_a_small_model(const char *name) {
    static const char *const SPARED[] = {"tonight",         "read_site",  "where_to_stand", "find_equipment",
                                         "advise_exposure", "take_after", "lens_of"};
    for (int index = 0; index < ES_COUNT(SPARED); index++)
        if (strcmp(name, SPARED[index]) == 0) return true;
    return false;
}

static void no_agent_is_offered_a_hosts_command(void **state) {
    start("");
    cJSON *agents = cJSON_Parse(es_view_verbs(view)),
          *hosts = cJSON_Duplicate(offered_to(ES_CALLER_HOST), true);
    assert_non_null(listed(hosts, "name", "read_file"));
    for (es_caller caller = ES_CALLER_AGENT; caller <= ES_CALLER_MCP; caller++) {
        offered_to(caller);
        assert_int_equal(listed(last, "name", "linger") != NULL, caller == ES_CALLER_GUIDE);
        assert_int_equal(listed(last, "name", "take_picture") != NULL, caller == ES_CALLER_MCP);
        for (const cJSON *command = hosts->child; command; command = command->next) {
            const char *name = json_text(command, "name");
            assert_ptr_equal(listed(hosts, "name", name), command);
            const bool is_spared = caller == ES_CALLER_GUIDE && is_spared_a_small_model(name);
            assert_int_equal(listed(last, "name", name) != NULL, listed(agents, "name", name) && !is_spared);
        }
        assert_null(listed(last, "name", "read_file"));
        assert_int_equal(run_as(caller, "set", "{'fields': {'size': '8x8'}}"), ES_BAD_INPUT);
    }
    assert_int_equal(run_as(ES_CALLER_HOST, "set", "{'fields': {'size': '8x8'}}"), ES_OK);
    assert_int_equal(run_as(ES_CALLER_HOST, "photograph", ""), ES_BAD_INPUT); /* with no room */
    cJSON_Delete(agents);
    cJSON_Delete(hosts);
}

static void expect_fields(const char *focal, const char *fog) {
    assert_string_equal(es_view_get(view, "focal"), focal);
    assert_string_equal(es_view_get(view, "fog"), fog);
}

static void the_environment_is_undone_alone_from_the_one_history(void **state) {
    start("--focal 20");
    expect_ok(es_view_set_json(view, quoted("{'focal': 30, 'fog': 1}"), &error));
    expect_ok(es_view_set(view, "focal", "40", &error));
    assert_int_equal(run_as(ES_CALLER_HOST, "step_environment", "{'forward': false}"), ES_OK);
    expect_fields("40", "0");
    assert_int_equal(run_as(ES_CALLER_HOST, "step_environment", "{'forward': true}"), ES_OK);
    expect_fields("40", "1");
    assert_int_equal(run_as(ES_CALLER_HOST, "step_environment", "{'forward': false}"), ES_OK);
    assert_true(es_view_undo(view) && es_view_undo(view) && !es_view_undo(view));
    expect_fields("20", "0");
    assert_true(es_view_redo(view));
    expect_fields("30", "1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_edit_schema_holds_every_field_but_the_hosts),
        cmocka_unit_test(a_move_tells_what_is_on_screen_only_when_it_has_arrived),
        cmocka_unit_test(a_description_leaves_out_what_the_camera_cannot_see),
        cmocka_unit_test(an_eclipsed_moon_is_described_as_dim_as_it_is),
        cmocka_unit_test(gentle_moves_end_where_they_said),
        cmocka_unit_test(an_edit_is_one_step_of_undo),
        cmocka_unit_test(looking_things_up_changes_neither_the_view_nor_the_world),
        cmocka_unit_test(a_bad_call_names_its_fault_and_changes_nothing),
        cmocka_unit_test(a_skybox_is_named_and_hides_the_scene),
        cmocka_unit_test(no_agent_is_offered_a_hosts_command),
        cmocka_unit_test(the_environment_is_undone_alone_from_the_one_history),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
